"""Putting a record together from what a site says happened. It knows no wording and no rules."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import Any

from sevenstud.cards import Cards, known
from sevenstud.engine.faces import BOARD, LAST, dealt_on, face_up, with_down_cards
from sevenstud.errors import StudError, quote
from sevenstud.history.record import (
    FORCED,
    NO_BOARDS,
    STAKES_GUESSED,
    TOURNAMENT,
    CashOut,
    Record,
    Source,
    Step,
    StepKind,
    check_steps,
)
from sevenstud.history.sites.ledger import ZERO, Ledger
from sevenstud.history.sites.stakes import likely_stakes
from sevenstud.money import MAX_TEXT, SYMBOLS, Amount, Unit, parse_amount
from sevenstud.rules import MAX_PLAYERS, MIN_PLAYERS, Seat, VariantName

MAX_LISTED = 10  # seats, dealt in or not

Names = tuple[str, ...]  # of the players, longest first, as one can be the start of another

_CURRENCY_IN_LETTERS = re.compile(r"[^\W\d_]{2,3}\.?(?=\s?\d)|(?<=[\d\s])[^\W\d_]{2,3}\.?$")


@dataclass(frozen=True, slots=True)
class Header:
    """Amounts are as written, and empty where the site does not give them."""

    variant: VariantName
    small_bet: str = ""
    big_bet: str = ""
    ante: str = ""
    currency: str = ""  # its code, as several share a symbol
    is_tournament: bool = False


@lru_cache(maxsize=4096)
def _amount(text: str) -> Amount:
    text = text.lower().replace("rs.", "₹").strip()
    letters = _CURRENCY_IN_LETTERS.search(text[:MAX_TEXT])  # such as kr or RSD
    amount = parse_amount(text.replace(letters[0], "", 1) if letters else text)
    symbol = amount.symbol
    if letters and not symbol:
        code = letters[0].rstrip(".").upper()
        symbol = SYMBOLS.get(code, f"{code} ")
    return Amount(amount.value, symbol, amount.value != int(amount.value))


class HandBuilder:
    """A reader sets `ledger.line`, and tells it each thing in the order that it happened."""

    def __init__(self, header: Header, details: dict[str, Any]) -> None:
        self.header, self.details = header, details
        self.ledger = Ledger()
        self.names: Names = ()
        self.common: Cards = ()
        self.held: dict[str, Cards] = {}
        self.timed_out: set[str] = set()  # The site makes their next moves for them.
        self._symbol: str | None = None
        self._has_cents = self._owes_last_cards = False
        self._listed: dict[str, Seat] = {}  # Some may turn out not to be dealt in.
        self._steps: list[Step] = []  # by those seats
        self._gone: set[str] = set()
        self._moves_made = 0
        self._limits = None
        if header.small_bet:
            self._limits = self.value(header.small_bet), self.value(header.big_bet)

    @property
    def still_in(self) -> list[str]:
        return [name for name in self.held if name not in self._gone]

    def value(self, text: str) -> Decimal:
        amount = _amount(text)
        if self._symbol is None:
            self._symbol = amount.symbol
        elif amount.symbol not in ("", self._symbol):
            raise StudError("mixed_currency", f"{quote(text)} is not in the header's currency.")
        self._has_cents |= amount.has_decimals
        return amount.value

    def seat(self, name: str, stack: Decimal) -> None:
        if name in self.ledger.stacks or len(self.ledger.stacks) == MAX_LISTED:
            raise StudError("bad_history", "A seat is listed twice, or there are too many.")
        self.ledger.stacks[name] = stack
        self._listed[name] = len(self._listed)
        self.names = tuple(sorted(self._listed, key=len, reverse=True))

    def start(self, street: int) -> None:
        """A site that deals everyone's cards need not say this, as they show the street."""
        self.deal_last_cards()
        self.ledger.start(street)
        self._owes_last_cards = street == 7

    def deal_last_cards(self) -> None:
        """Most sites give a line only to the writer's own seventh card."""
        if self._owes_last_cards:
            self._owes_last_cards = False
            for name in self.still_in:
                if not self.held[name][LAST]:
                    self.deal(name, (None,))

    def deal(self, name: str, new: Cards, *, is_secret: bool = False) -> None:
        """Down cards that are `is_secret` were not known to the writer when they came."""
        held = self.held.get(name, ())
        if not held and len(new) == 1:
            new = with_down_cards(3, new)
        held = self.held[name] = held + new
        if len(held) > 7:
            check_steps(len(held))  # The engine will refuse it, but this must not go on for long.
        elif is_secret:
            new = face_up(held)[len(held) - len(new) :]
        if self.ledger.street < len(held) <= 7:
            self.start(max(3, len(held)))
        self._add("deal", name, new)

    def deal_common(self, cards: Cards) -> None:
        self.start(7)
        self.common, self._owes_last_cards = cards, False
        self._add("common", "", cards)

    def move(self, kind: StepKind, name: str, to: Decimal | None = None) -> None:
        """Record a decision. The ledger is told of its chips afterwards."""
        if self._owes_last_cards:
            self.deal_last_cards()
        if name in self.timed_out:
            self.timed_out.remove(name)
            if kind in ("fold", "bring_in") or (kind == "stay" and not self.ledger.price):
                self.details.setdefault(FORCED, []).append(self._moves_made)
        if kind != "muck":
            self._moves_made += 1
        if kind in ("fold", "muck"):
            self._gone.add(name)
        self._add(kind, name, (), to)

    def show(self, name: str, cards: Cards) -> None:
        self.deal_last_cards()
        self._add("show", name, cards)

    def peek(self, name: str, cards: Cards) -> None:
        self._add("peek", name, cards)

    def muck_the_unseen(self) -> None:
        """For sites that say nothing of a loser whose cards they never give."""
        winners = {name for name, won in (self.ledger.awarded or self.ledger.won).items() if won}
        self.deal_last_cards()
        shown = {step.seat: step.cards for step in self._steps if step.kind == "show"}
        for name in self.still_in:
            seen = {*known(self.held[name]), *known(shown.get(self._listed[name], ()))}
            if name not in winners and len(seen) < len(self.held[name]):
                self.move("muck", name)

    def deal_blind(self) -> None:
        """For a history that has no deals. What is shown later fills in the boards."""
        self.details[NO_BOARDS], self._owes_last_cards = True, False
        for name in self.still_in if self.held else list(self.ledger.antes):
            self.deal(name, (None,) if name in self.held else (None,) * 3)

    def record(self, source: Source) -> Record:
        ledger = self.ledger
        check_steps(len(self._steps))
        ledger.close()
        players = self._dealt_in()
        if not MIN_PLAYERS <= len(players) <= MAX_PLAYERS:
            raise StudError("bad_history", f"The hand has {len(players)} players who are dealt in.")
        posted = max(ledger.antes.values(), default=ZERO)
        ante = self.value(self.header.ante) if self.header.ante else posted
        unit = self._unit()
        stacks = tuple([ledger.stacks[name] for name in players])
        limits = self._limits or self._likely_stakes(unit)
        if self.header.is_tournament:
            self.details[TOURNAMENT] = True
        is_cut_off = ledger.rake is None
        return Record(
            file=source.file,
            line=source.line,
            hand=source.hand,
            variant=self.header.variant,
            players=tuple(players),
            unit=unit,
            starting_stacks=stacks,
            antes=(ante,) * len(players),
            bring_in=ledger.bring_in(limits[0], unit.value(1), sorted(stacks)[-2] - ante),
            limits=limits,
            are_stakes_stated=bool(self._limits),
            steps=self._steps_of(players),
            finishing_stacks=None if is_cut_off else tuple(map(ledger.finishing_stack, players)),
            cash_outs=tuple(
                CashOut(seat, ledger.cashed_out[name], ledger.won[name])
                for seat, name in enumerate(players)
                if name in ledger.cashed_out
            ),
            rake=ledger.rake or ZERO,
            is_cut_off=is_cut_off,
            contradiction=ledger.contradiction,
            details=self.details,
            text=source.text,
        )

    def _add(self, kind: StepKind, name: str, cards: Cards = (), to: Decimal | None = None) -> None:
        seat = self._listed.get(name, 0)  # A common card is nobody's.
        self._steps.append(Step(kind, seat, cards, to, f"line {self.ledger.line}"))

    def _dealt_in(self) -> list[str]:
        ledger = self.ledger
        seats = {step.seat for step in self._steps if step.kind not in ("peek", "common")}
        return [
            name
            for name, seat in self._listed.items()
            if seat in seats or (name in ledger.antes and ledger.spent[name] > 0)
        ]

    def _steps_of(self, players: list[str]) -> tuple[Step, ...]:
        """Number the seats among these players, and leave out the peeks that tell nothing."""
        steps = _with_shown_boards(self._steps) if NO_BOARDS in self.details else self._steps
        seats = {self._listed[name]: seat for seat, name in enumerate(players)}
        shows = {(step.seat, frozenset(step.cards)) for step in steps if step.kind == "show"}
        steps = [
            step
            for step in steps
            if step.kind != "peek"
            or (step.seat in seats and (step.seat, frozenset(step.cards)) not in shows)
        ]
        if len(players) < len(self._listed):
            steps = [step._replace(seat=seats.get(step.seat, 0)) for step in steps]
        return tuple(steps)

    def _unit(self) -> Unit:
        symbol, code = self._symbol or "", self.header.currency.upper()
        if symbol and code and SYMBOLS.get(code) != symbol:
            symbol = f"{code} "
        return Unit(symbol, 2 if symbol or self._has_cents else 0)

    def _likely_stakes(self, unit: Unit) -> tuple[Decimal, Decimal]:
        ledger = self.ledger
        small, big, is_sure = likely_stakes(ledger.raises, ledger.opening, unit.value(1))
        if not is_sure:
            self.details[STAKES_GUESSED] = True
        return small, big


def _with_shown_boards(steps: list[Step]) -> list[Step]:
    """A show lists the cards as they were dealt."""
    boards = {step.seat: face_up(step.cards) for step in steps if step.kind == "show"}
    dealt, filled = dict.fromkeys(boards, 0), []
    for step in steps:
        if step.kind == "deal" and step.seat in boards:
            street = dealt[step.seat] = dealt[step.seat] + len(step.cards)
            if street <= min(BOARD.stop, len(boards[step.seat])):
                step = step._replace(cards=tuple(dealt_on(street, boards[step.seat])))
        filled.append(step)
    return filled
