"""What a profile's page, a club's and the owner's are told. Times are Unix times."""

from dataclasses import dataclass

from sevenstud.rules import VariantName
from sevenstud.wire.stakes import StakesModel
from sevenstud.wire.views import Status


@dataclass(slots=True)
class DeviceRow:
    id: str
    label: str
    added: float
    is_this: bool


@dataclass(slots=True, kw_only=True)
class ScoreModel:
    """A cash game gives a `net`. A tournament gives a `place`, and at its end `points`.
    One who sat down and was never dealt in has not `played`."""

    member: str | None
    name: str
    net: int | None
    place: int | None
    points: int | None
    played: bool


@dataclass(slots=True, kw_only=True)
class ListedGame:
    """One is `current` until it ends, or until nothing has happened in it for half a day.
    Version 0.1 did not note when a game was `opened`."""

    table: str
    opened: float | None
    status: Status
    current: bool
    tournament: bool
    stakes: StakesModel
    mix: list[VariantName]
    hands: int
    players: int
    counts: bool
    scores: list[ScoreModel]


@dataclass(slots=True)
class ClubName:
    club: str
    name: str


@dataclass(slots=True, kw_only=True)
class Profile:
    """His `games` have his own score alone."""

    name: str | None
    is_owner: bool
    devices: list[DeviceRow]
    games: list[ListedGame]
    clubs: list[ClubName]


@dataclass(slots=True)
class RunningGame:
    game: ListedGame
    connected: int


@dataclass(slots=True)
class LoggedFault:
    time: float
    text: str


@dataclass(slots=True, kw_only=True)
class OwnersView:
    """The `games` are one of so many `pages`, with the latest change first. Those that are
    `damaged` cannot be read, in whole or in part."""

    version: str
    open_to_all: bool
    running: list[RunningGame]
    stored: int
    games: list[ListedGame]
    pages: int
    damaged: list[str]
    clubs: list[ClubName]
    faults: list[LoggedFault]


@dataclass(slots=True)
class Currency:
    currency: str
    decimals: int


@dataclass(slots=True)
class MergeModel:
    """`name` is the one that the `member` had, where that is known."""

    member: str
    into: str
    name: str | None


@dataclass(slots=True, kw_only=True)
class Member:
    """`nets` and `games_by_currency` have one for each of the season's `currencies`."""

    member: str
    name: str
    merged: bool
    merges: list[MergeModel]
    cash_games: int
    games_by_currency: list[int]
    nets: list[int]
    tournaments: int
    wins: int
    points: int


@dataclass(slots=True, kw_only=True)
class Namesake:
    """A newcomer, `member`, has taken the `name` of an earlier member, `into`, and may be the same
    person. `last_played` is when the earlier one's last game was opened."""

    member: str
    into: str
    name: str
    last_played: float


@dataclass(slots=True)
class SeasonName:
    number: int
    name: str | None
    began: float


@dataclass(slots=True, kw_only=True)
class ClubView:
    """The `games` and `members` are those of one `season`. What is `running` may be of any, and
    so may the `namesakes`, which only the organiser is given."""

    name: str
    is_organiser: bool
    you: str | None
    running: list[ListedGame]
    seasons: list[SeasonName]
    season: int
    games: list[ListedGame]
    currencies: list[Currency]
    members: list[Member]
    namesakes: list[Namesake]
