"""What a library answers to the Review page. Amounts are in chips of the `unit` beside them."""

from collections.abc import Sequence
from dataclasses import dataclass

from sevenstud.history.causes import Kind
from sevenstud.history.times import TimeKind
from sevenstud.rules import VariantName
from sevenstud.study.coach.advice import Grade
from sevenstud.study.coach.totals import Leak
from sevenstud.study.library.entries import Entry
from sevenstud.study.library.hands import LibraryHand
from sevenstud.study.library.updating import Updating
from sevenstud.study.rates import Rate

NAMES_LISTED = 200
GROUPS_LISTED = 500
PROBLEMS_LISTED = 100


@dataclass
class ChipUnit:
    currency: str
    decimals: int


@dataclass(frozen=True)
class PlayerAccount:
    player: str
    currency: str


@dataclass
class SiteTotal:
    site: str
    currency: str
    unit: ChipUnit
    hands: int
    net: int


@dataclass(kw_only=True)
class Choices:
    """`own_names` are those whose hole cards were dealt, and `joined` count as their first."""

    players: list[str]
    own_names: list[str]
    joined: list[str]
    has_several_names: bool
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
    ci95: Sequence[float] | None


@dataclass(kw_only=True)
class Curve:
    """Running totals, after so many `hands`."""

    hands: list[int]
    net: list[int]
    adjusted: list[int]
    showdown: list[int]


@dataclass(kw_only=True)
class HandRow:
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
class CostlyMove:
    id: str
    cards: list[str]
    move: int
    leak: str
    loss: float
    grade: Grade
    solved: bool


@dataclass(kw_only=True)
class Losses:
    no_limit: bool
    hands: int
    per_100: float
    ci95: Sequence[float] | None
    costliest: list[CostlyMove]
    leaks: list[Leak]


@dataclass
class HandToJudge:
    id: str
    seat: int


@dataclass(kw_only=True)
class CoachReport:
    """`next` has some of the hands that the coach has yet to see."""

    hands: int
    judged: int
    refused: int
    next: list[HandToJudge]
    limits: list[Losses]


@dataclass(kw_only=True)
class OpponentStats:
    """How an opponent plays one game, in all of the library's hands of it."""

    variant: VariantName
    no_limit: bool
    hands: int
    net: int
    rates: list[Rate]


@dataclass
class CauseModel:
    """A `reason` without its wording. `place` is like "line 28" or "action 6"."""

    kind: Kind
    place: str
    game: str


@dataclass
class Problem:
    file: str
    line: int
    status: str
    reason: str
    cause: CauseModel


def problem(hand: Entry | LibraryHand) -> Problem:
    assert hand.cause
    name = hand.file.replace("\\", "/").rpartition("/")[2]  # A browser has no need of our folders.
    return Problem(name, hand.line, hand.status, hand.reason or "", CauseModel(*hand.cause))


@dataclass(kw_only=True)
class FilteredHands:
    """`count` hands fit, of which the first are listed. The `sites` have all his hands, whatever
    the filters. An empty `player` is the owner, under all his names."""

    player: str
    currency: str
    unit: ChipUnit
    choices: Choices
    sites: list[SiteTotal]
    count: int
    hands: list[HandRow]
    winnings: Winnings | None
    curve: Curve | None
    groups: list[Winnings]
    opponent: list[OpponentStats]
    report: CoachReport


@dataclass(kw_only=True)
class Library:
    """While it is `updating` after an upgrade it gives no figures. Each request does more of it.
    One answer after an upgrade from version 0.2 says that it `may_lack_hands`."""

    is_owners: bool
    updating: Updating | None
    may_lack_hands: bool
    count: int
    problem_count: int
    problems: list[Problem]
    chosen: FilteredHands | None


@dataclass(kw_only=True)
class UploadResult:
    """`refused` has the faults that belong to no hand. `first` is the id of the file's first,
    and `account` is whose that is."""

    added: int
    known: int
    skipped: int
    unreadable: int
    refused: list[Problem]
    first: str | None
    account: PlayerAccount | None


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
