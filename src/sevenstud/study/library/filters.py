"""Which hands are wanted, and reading that as people type it."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from typing import Literal, NamedTuple

from sevenstud.cards import RANKS
from sevenstud.engine.streets import STREETS
from sevenstud.errors import StudError, quote
from sevenstud.money import parse_amount
from sevenstud.rules import MAX_PLAYERS, MIN_PLAYERS, VARIANT_NAMES, VariantName
from sevenstud.study.library.layout import SHOWDOWN, Game
from sevenstud.study.starting_hands import group_names

Result = Literal["won", "lost"]
Grouping = Literal["session", "month", "stakes", "variant", "site"]

_DAY_FORMS = "%Y-%m-%d", "%Y%m%d", "%d-%b-%Y", "%d-%B-%Y", "%b-%d-%Y", "%B-%d-%Y"
_STREETS = {
    word: street
    for street, name in STREETS.items()
    for word in (name, str(street), f"{street}{'rd' if street == 3 else 'th'}")
} | {"river": 7, "showdown": SHOWDOWN, str(SHOWDOWN): SHOWDOWN}
_OTHER_NAMES = {"acr": "wpn", "americascardroom": "wpn", "bodog": "bovada", "ignition": "bovada"}


class Stakes(NamedTuple):
    amounts: tuple[Decimal, ...]
    symbol: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Filters:
    """`start`, `street` and `result` are asked of each seat, and the rest of its hand. A pot is in
    big bets."""

    player: str | None = None
    since: date | None = None
    until: date | None = None
    variant: VariantName | None = None
    no_limit: bool | None = None
    stakes: Stakes | None = None
    site: str | None = None
    currency: str | None = None
    tournament: bool | None = None
    players: range | None = None
    opponent: str | None = None
    start: str | None = None
    street: int | None = None
    min_pot: float | None = None
    max_pot: float | None = None
    result: Result | None = None
    marked: bool = False

    def allow(self, game: Game) -> bool:
        stakes = self.stakes
        return (
            self.variant in (None, game.variant)
            and self.no_limit in (None, game.no_limit)
            and self.tournament in (None, game.is_tournament)
            and self.currency in (None, game.currency)
            and (self.site is None or _site_key(game.site) == _site_key(self.site))
            and (not stakes or stakes.amounts == game.amounts)
            and (not stakes or stakes.symbol in ("", game.symbol.strip()))
        )


def _site_key(name: str) -> str:
    key = re.sub(r"\W|poker", "", name.casefold()) or name
    return _OTHER_NAMES.get(key, key)


def parse_day(text: str) -> date:
    plain = "-".join(re.split(r"[\s/.,-]+", text.strip()[:40]))
    days = set()
    for form in (*_DAY_FORMS, "%d-%m-%Y", "%m-%d-%Y"):
        with suppress(ValueError):
            days.add(datetime.strptime(plain, form).date())
    if len(days) > 1:
        choices = " or ".join(sorted(map(str, days)))
        raise StudError("bad_filter", f"{quote(text)} may be {choices}. Write it in that way.")
    if not days or not 1970 < min(days).year < 3000:
        raise StudError("bad_filter", f"{quote(text)} is not a day. Write it like 2026-03-31.")
    return days.pop()


def parse_stakes(text: str) -> Stakes:
    code = re.match(r"\s*([A-Z]{3}) ", text)
    parts = (text.replace(code[0].strip(), "") if code else text).split("/")
    if len(parts) != 2:
        raise StudError(
            "bad_filter", f"{quote(text)} are not stakes. Write them like 1/2 or $1/$2."
        )
    small, big = map(parse_amount, parts)
    return Stakes((small.value, big.value), code[1] if code else small.symbol or big.symbol)


def parse_pot(text: str) -> float:
    with suppress(StudError):
        if not (size := parse_amount(text.lower().removesuffix("bb").strip())).symbol:
            return float(size.value)
    raise StudError("bad_filter", f"{quote(text)} is not a number of big bets. Write it like 7.5.")


def parse_players(text: str) -> range:
    counts = [int(each) for each in re.findall(r"\d{1,3}", text[:20])]
    is_plain = re.fullmatch(r"\s*\d\s*(?:(?:-|–|to|\.\.)\s*\d\s*)?", text)
    if not is_plain or not MIN_PLAYERS <= counts[0] <= counts[-1] <= MAX_PLAYERS:
        message = f"{quote(text)} is not a number of players. Write it like 2 or 5-8."
        raise StudError("bad_filter", message)
    return range(counts[0], counts[-1] + 1)


def parse_street(text: str) -> int:
    word = text.strip().lower().removesuffix("street").strip()
    if word not in _STREETS:
        message = f"{quote(text)} is not a street. Write 3 to 7, or showdown."
        raise StudError("bad_filter", message)
    return _STREETS[word]


def parse_start(text: str) -> str:
    """Return a group's name, or up to three ranks that must be among the cards."""
    groups = list(dict.fromkeys([name for each in VARIANT_NAMES for name in group_names(each)]))
    if (name := re.sub(r"[\s-]+", "_", text.strip().lower())) in groups:
        return name
    ranks = re.sub(r"[\s,()-]", "", text.upper()).replace("10", "T")
    if not 1 <= len(ranks) <= 3 or not set(ranks) <= set(RANKS):
        raise StudError(
            "bad_filter",
            f"{quote(text)} is not a starting hand. Write ranks, such as AA or A23, "
            f"or one of {', '.join(groups)}.",
        )
    return ranks
