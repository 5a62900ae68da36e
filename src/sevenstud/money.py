"""Amounts as people type and read them. It is all play money."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal

from sevenstud.errors import BadValue, quote
from sevenstud.rules import MAX_CHIPS, Chips

MAX_TEXT = 100
SYMBOLS = {"USD": "$", "EUR": "€", "GBP": "£", "ILS": "₪", "JPY": "¥", "INR": "₹"}
_CURRENCY_WORDS = {code.lower(): symbol for code, symbol in SYMBOLS.items()} | {
    "nis": "₪",
    "euro": "€",
    "euros": "€",
    "dollar": "$",
    "dollars": "$",
    'ש"ח': "₪",
    "ש״ח": "₪",
    "chips": "",
}


@dataclass(frozen=True, slots=True)
class Unit:
    """What one chip stands for: `10 ** -decimals` of the currency with this symbol, if any."""

    symbol: str = ""
    decimals: int = 0

    def value(self, chips: Chips) -> Decimal:
        return Decimal(chips).scaleb(-self.decimals)

    def chips(self, value: Decimal) -> Chips:
        chips = value.scaleb(self.decimals)
        if chips > MAX_CHIPS:
            message = f"An amount may be at most {self.show(MAX_CHIPS)}."
            raise BadValue("bad_amount", message, "too_large")
        if chips != int(chips):
            message = f"{value} cannot be paid: the smallest chip is {self.show(1)}."
            raise BadValue("bad_amount", message, "too_fine")
        return int(chips)

    def show(self, chips: Chips) -> str:
        return f"{'-' if chips < 0 else ''}{self.symbol}{self.value(abs(chips)):,f}"

    def signed(self, chips: Chips) -> str:
        return ("+" if chips > 0 else "") + self.show(chips)

    def parse(self, text: str) -> Chips:
        amount = parse_amount(text)
        if amount.symbol not in ("", self.symbol):
            message = f"This table does not play in {amount.symbol}."
            raise BadValue("mixed_currency", message, "mixed_currency")
        return self.chips(amount.value)


@dataclass(frozen=True, slots=True)
class Amount:
    """A number as it was typed, with its currency symbol if it had one."""

    value: Decimal
    symbol: str
    has_decimals: bool


_AMOUNT = re.compile(r"(?P<before>[^\d.,]*)(?P<number>[\d.,](?:[\d.,' ]*\d)?)(?P<after>\D*)")
# No chip is finer than 0.01, so three digits after a mark are thousands in any country.
_NUMBER = re.compile(
    r"(?P<whole>\d*|[1-9]\d{0,2}(?P<mark>[.,' ])\d{3}(?:(?P=mark)\d{3})*)"
    r"(?:(?!(?P=mark))[.,](?P<cents>\d{1,2}))?"
)


def parse_amount(text: str) -> Amount:
    """Read an amount such as `20`, `$0.10`, `1,50 €`, `1,000` or `2k`."""
    if len(text) > MAX_TEXT:
        raise BadValue("too_long", f"An amount may have at most {MAX_TEXT} characters.", "too_long")
    # Pasted amounts carry no-break spaces and, from Hebrew pages, direction marks.
    plain = unicodedata.normalize("NFKC", text).replace("\u2019", "'")
    plain = "".join(char for char in plain if unicodedata.category(char) != "Cf")
    parts = _AMOUNT.fullmatch(plain.strip().lower())
    number = _NUMBER.fullmatch(parts["number"]) if parts else None
    if not parts or not number:
        raise _not_an_amount(text)
    digits = number["whole"].replace(number["mark"] or " ", "")
    value = Decimal(f"{digits or 0}.{number['cents'] or 0}")
    before, after = parts["before"].strip(), parts["after"].strip()
    has_decimals = bool(number["cents"])
    if after.startswith("k"):
        value, after = value * 1000, after[1:].strip()
        has_decimals = False
    symbols = {_CURRENCY_WORDS.get(word, word) for word in (before, after)} - {""}
    if len(symbols) > 1 or not all(map(is_currency_symbol, symbols)):
        raise _not_an_amount(text)

    return Amount(value, "".join(symbols), has_decimals)


def is_currency_symbol(text: str) -> bool:
    return len(text) == 1 and unicodedata.category(text) == "Sc"


def _not_an_amount(text: str) -> BadValue:
    return BadValue(
        "bad_amount",
        f"{quote(text)} is not an amount. Write it like 20, 1,000, $0.10 or 1,50 €, "
        "with no sign and at most two decimals.",
        "not_an_amount",
    )


def unit_of(amounts: list[Amount]) -> Unit:
    """Chips are whole unless some amount has a currency or decimals; then a chip is 0.01."""
    symbols = sorted({amount.symbol for amount in amounts} - {""})
    if len(symbols) > 1:
        message = f"Use one currency, not {' and '.join(symbols)}."
        raise BadValue("mixed_currency", message, "mixed_currency")
    in_cents = symbols or any(amount.has_decimals for amount in amounts)
    return Unit("".join(symbols), 2 if in_cents else 0)
