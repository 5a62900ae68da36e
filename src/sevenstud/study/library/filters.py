"""The filters that choose among a library's hands, and parsing them from flags or an address."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from typing import Any, Literal, NamedTuple, get_args
from zoneinfo import ZoneInfo

from sevenstud.cards import RANKS
from sevenstud.engine.streets import STREETS
from sevenstud.errors import StudError, quote
from sevenstud.history.zones import iana_zone
from sevenstud.money import parse_amount
from sevenstud.rules import MAX_PLAYERS, MIN_PLAYERS, VARIANT_NAMES, Limit, VariantName
from sevenstud.stakes import parse_variant
from sevenstud.study.library.layout import SHOWDOWN, GameKind
from sevenstud.study.starting_hands import group_names

Shown = Literal["won", "lost", "showdown", "marked"]
Order = Literal["latest", "played", "worst", "best"]
Grouping = Literal["session", "month", "stakes", "variant", "site"]
ListedBy = Literal[Grouping, "opponent"]

_DAY_FORMS = "%Y-%m-%d", "%Y%m%d", "%d-%b-%Y", "%d-%B-%Y", "%b-%d-%Y", "%B-%d-%Y"
_STREETS = {
    word: street
    for street, name in STREETS.items()
    for word in (name, str(street), f"{street}{'rd' if street == 3 else 'th'}")
} | {"river": 7, "showdown": SHOWDOWN, str(SHOWDOWN): SHOWDOWN}
_OTHER_NAMES = {"acr": "wpn", "americascardroom": "wpn", "bodog": "bovada", "ignition": "bovada"}


class Listing(NamedTuple):
    """How the Review page lists what fits."""

    order: Order = "latest"
    by: ListedBy | None = None
    listed: int = 50


class TypedStakes(NamedTuple):
    amounts: tuple[Decimal, ...]
    symbol: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Filters:
    """Which seats are wanted. `start`, `street` and `show` apply to the player in the seat, and
    the rest to the whole hand. A pot is before rake, in big bets or, in no limit, bring-ins."""

    player: str | None = None
    since: date | None = None
    until: date | None = None
    variant: VariantName | None = None
    limit: Limit | None = None
    stakes: TypedStakes | None = None
    site: str | None = None
    currency: str | None = None
    tournament: bool | None = None
    players: range | None = None
    opponent: str | None = None
    start: str | None = None
    street: int | None = None
    min_pot: float | None = None
    max_pot: float | None = None
    show: Shown | None = None
    period: str | None = None  # the name of a session or a month
    leak: str | None = None  # It needs the grades, so `AccountHands` applies it and not `select`.
    zone: ZoneInfo | None = None  # of the days and hours; None is this computer's

    def allow(self, game: GameKind) -> bool:
        stakes = self.stakes
        return (
            self.variant in (None, game.variant)
            and self.limit in (None, game.limit)
            and self.tournament in (None, game.is_tournament)
            and self.currency in (None, game.currency)
            and (self.site is None or _site_key(game.site) == _site_key(self.site))
            and (not stakes or stakes.amounts == game.amounts)
            and (not stakes or stakes.symbol in ("", game.symbol.strip()))
        )


def parse_filters(**typed: str | None) -> Filters:
    """Arguments that name no filter are ignored."""
    values = {
        name: parse(text)
        for name, parse in _PARSERS.items()
        if (text := typed.get(name)) is not None
    }
    if "no_limit" in values:  # as the page's addresses spell it
        values["limit"] = Limit.of(no_limit=values.pop("no_limit"))
    return Filters(**values)


def _refusal(text: str, why: str) -> StudError:
    return StudError("bad_filter", f"{quote(text)} {why}")


def _site_key(name: str) -> str:
    key = re.sub(r"\W|poker", "", name.casefold()) or name
    return _OTHER_NAMES.get(key, key)


def _day(text: str) -> date:
    plain = "-".join(re.split(r"[\s/.,-]+", text.strip()[:40]))
    days = set()
    for form in (*_DAY_FORMS, "%d-%m-%Y", "%m-%d-%Y"):
        with suppress(ValueError):
            days.add(datetime.strptime(plain, form).date())
    if len(days) > 1:
        choices = " or ".join(sorted(map(str, days)))
        raise _refusal(text, f"may be {choices}. Write the one that you mean.")
    if not days or not 1970 < min(days).year < 3000:
        raise _refusal(text, "is not a day. Write it like 2026-03-31.")
    return days.pop()


def _stakes(text: str) -> TypedStakes:
    code = re.match(r"\s*([A-Z]{3}) ", text)
    parts = (text.replace(code[0].strip(), "") if code else text).split("/")
    if len(parts) != 2:
        raise _refusal(text, "are not stakes. Write them like 1/2 or $1/$2.")
    small, big = map(parse_amount, parts)
    return TypedStakes((small.value, big.value), code[1] if code else small.symbol or big.symbol)


def _pot(text: str) -> float:
    with suppress(StudError):
        if not (size := parse_amount(text.lower().removesuffix("bb").strip())).symbol:
            return float(size.value)
    raise _refusal(text, "is not a number of big bets. Write it like 7.5.")


def _players(text: str) -> range:
    counts = [int(each) for each in re.findall(r"\d{1,3}", text[:20])]
    is_plain = re.fullmatch(r"\s*\d\s*(?:(?:-|–|to|\.\.)\s*\d\s*)?", text)
    if not is_plain or not MIN_PLAYERS <= counts[0] <= counts[-1] <= MAX_PLAYERS:
        raise _refusal(text, "is not a number of players. Write it like 2 or 5-8.")
    return range(counts[0], counts[-1] + 1)


def _street(text: str) -> int:
    word = text.strip().lower().removesuffix("street").strip()
    if word not in _STREETS:
        raise _refusal(text, "is not a street. Write 3 to 7, or showdown.")
    return _STREETS[word]


def _start(text: str) -> str:
    """Return a group's name, or up to three ranks that must be among the cards."""
    groups = list(dict.fromkeys([name for each in VARIANT_NAMES for name in group_names(each)]))
    if (name := re.sub(r"[\s-]+", "_", text.strip().lower())) in groups:
        return name
    ranks = re.sub(r"[\s,()-]", "", text.upper()).replace("10", "T")
    if not 1 <= len(ranks) <= 3 or not set(ranks) <= set(RANKS):
        advice = f"Write ranks, such as AA or A23, or one of {', '.join(groups)}."
        raise _refusal(text, f"is not a starting hand. {advice}")
    return ranks


def _limit(text: str) -> Limit:
    word = text.lower().replace("limit", "").strip(" -_")
    if word not in ("fixed", "fl", "no", "nl"):
        raise StudError("bad_filter", f"--limit takes fixed or no, not {quote(text)}.")
    return Limit.of(no_limit=word.startswith("n"))


def _is_true(text: str) -> bool:
    return _one_of(text.lower(), "true", "false") == "true"


def _one_of(word: str, *choices: str) -> str:
    if word not in choices:
        raise _refusal(word, f"is not one of {', '.join(choices)}.")
    return word


_PARSERS: dict[str, Callable[[str], Any]] = {
    **dict.fromkeys(("player", "opponent", "site", "currency", "period", "leak"), str),
    "since": _day,
    "until": _day,
    "zone": iana_zone,  # A device whose zone is unknown here must still get its hands.
    "variant": parse_variant,
    "limit": _limit,
    "no_limit": _is_true,
    "stakes": _stakes,
    "tournament": _is_true,
    "players": _players,
    "start": _start,
    "street": _street,
    "min_pot": _pot,
    "max_pot": _pot,
    "show": lambda text: _one_of(text, *get_args(Shown)),
}
