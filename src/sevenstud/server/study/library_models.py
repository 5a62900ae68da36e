"""What the library's routes take and give. Amounts are in chips of the `unit` beside them."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from sevenstud.history.times import TimeKind
from sevenstud.rules import VariantName
from sevenstud.server import limits
from sevenstud.server.study.models import Cause, ListedHand
from sevenstud.study.coach.clauses import Grade

_Text = Annotated[str | None, Field(max_length=1000)]


class Question(BaseModel):
    """The filters are written as for `sevenstud stats`. With no `player` or `currency`, it takes
    the likeliest. A `leak` is one of the report's, and a `period` names a session or a month.
    Days and hours are in the IANA `zone`, or the server's own if it does not know that one."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    player: _Text = None
    currency: _Text = None
    since: _Text = None
    until: _Text = None
    variant: VariantName | None = None
    no_limit: bool | None = None
    stakes: _Text = None
    site: _Text = None
    tournament: bool | None = None
    players: _Text = None
    opponent: _Text = None
    start: _Text = None
    street: _Text = None
    min_pot: float | None = None
    max_pot: float | None = None
    show: Literal["won", "lost", "showdown", "marked"] | None = None
    leak: _Text = None
    period: _Text = None
    zone: _Text = None
    order: Literal["latest", "played", "worst", "best"] = "latest"
    by: Literal["session", "month", "stakes", "variant", "site", "opponent"] | None = None
    listed: int = Field(default=50, ge=0, le=limits.HANDS_LISTED)


@dataclass
class Unit:
    currency: str
    decimals: int


@dataclass(frozen=True)
class Account:
    player: str
    currency: str


@dataclass(kw_only=True)
class Choices:
    """`own_names` are those whose hole cards were dealt, and `joined` count as their first.
    `accounts` are his others that he has played latest."""

    players: list[str]
    own_names: list[str]
    joined: list[str]
    accounts: list[Account]
    currencies: list[str]
    variants: list[str]
    limits: list[bool]
    tournaments: list[bool]
    stakes: list[str]
    sites: list[str]
    starts: list[str]


@dataclass(kw_only=True)
class Winnings:
    """Of the verified hands. `per_100` is missing if both limits are there, as the units differ."""

    name: str
    hands: int
    net: int
    adjusted: int
    showdown: int
    no_showdown: int
    no_limit: bool
    per_100: float | None
    ci95: list[float] | None


@dataclass(kw_only=True)
class Curve:
    """Running totals, after so many `hands`."""

    hands: list[int]
    net: list[int]
    adjusted: list[int]
    showdown: list[int]


@dataclass(kw_only=True)
class Row:
    """`worst` is the coach's gravest grade, and `move` the number of the decision that got it.

    `clock` is its day and time as the filters take them, in ISO form with no offset.
    """

    id: str
    seat: int
    hand: int | str | None
    status: str
    clock: str | None
    time_kind: TimeKind
    variant: VariantName
    no_limit: bool
    stakes: str
    cards: list[str]
    net: int
    marked: bool
    note: str
    worst: Grade | None
    move: int | None


@dataclass(kw_only=True)
class Fault:
    id: str
    cards: list[str]
    move: int
    leak: str
    loss: float
    grade: Grade


@dataclass(kw_only=True)
class Leak:
    leak: str
    per_100: float
    faults: int


@dataclass(kw_only=True)
class Losses:
    no_limit: bool
    hands: int
    per_100: float
    ci95: list[float] | None
    costliest: list[Fault]
    leaks: list[Leak]


@dataclass
class Seated:
    id: str
    seat: int


@dataclass(kw_only=True)
class Report:
    """`next` has some of the hands that the coach has yet to see."""

    hands: int
    judged: int
    refused: int
    next: list[Seated]
    limits: list[Losses]


@dataclass
class Rate:
    name: str
    count: int
    of: int


@dataclass(kw_only=True)
class Habits:
    """How an opponent plays one game, in all of the library's hands of it."""

    variant: VariantName
    no_limit: bool
    hands: int
    net: int
    rates: list[Rate]


@dataclass(kw_only=True)
class Problem:
    file: str
    line: int
    status: str
    reason: str
    cause: Cause


@dataclass(kw_only=True)
class Chosen:
    """`count` hands fit, of which the first are listed."""

    player: str
    currency: str
    unit: Unit
    choices: Choices
    count: int
    hands: list[Row]
    winnings: Winnings | None
    curve: Curve | None
    groups: list[Winnings]
    opponent: list[Habits]
    report: Report


@dataclass
class Updating:
    done: int
    total: int


@dataclass(kw_only=True)
class Library:
    """While it is `updating` after an upgrade it gives no figures. Each request takes that on.
    One answer after an upgrade from version 0.2 says that it `may_lack_hands`."""

    is_owners: bool
    updating: Updating | None
    may_lack_hands: bool
    count: int
    problem_count: int
    problems: list[Problem]
    chosen: Chosen | None


@dataclass(kw_only=True)
class Added:
    """`refused` has the faults that belong to no hand. `first` is the id of the file's first,
    and `account` is whose that is."""

    added: int
    known: int
    skipped: int
    unreadable: int
    refused: list[Problem]
    first: str | None
    account: Account | None


@dataclass(kw_only=True)
class KeptHand:
    """`seat` is the player's who was asked for, or else the one's whose history it is."""

    hand: ListedHand
    seat: int
    marked: bool
    note: str


@dataclass(kw_only=True)
class Mistake:
    """As `/spots/recorded` takes it."""

    phh: str
    seat: int
    number: int


@dataclass
class Mistakes:
    mistakes: list[Mistake]


@dataclass
class Export:
    phhs: str


@dataclass
class Changed:
    hands: int
