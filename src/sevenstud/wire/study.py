"""What the routes for histories, reviews, odds and the library take and give."""

from dataclasses import dataclass

from pydantic import Field

from sevenstud.rules import VariantName
from sevenstud.study.library.page.answers import NAMES_LISTED, CauseModel
from sevenstud.wire.messages import Message, StrictMessage
from sevenstud.wire.stakes import StakesModel
from sevenstud.wire.views import EventModel, HandModel, SeatModel


class Annotation(StrictMessage):
    marked: bool | None = None
    note: str | None = None


class Removal(StrictMessage):
    count: int = Field(description="How many hands he was shown. If more or fewer fit, none goes.")
    problems: bool = Field(default=False, description="All that are not verified, whatever fits.")


class OwnNames(StrictMessage):
    names: list[str] = Field(max_length=NAMES_LISTED)


class OddsQuestion(Message):
    hands: list[str]
    dead: str = ""
    common: str = ""
    variant: VariantName = "high"


@dataclass(kw_only=True)
class PlayerOdds:
    hand: str
    holdings: int
    wins: int
    ties: int
    equity: float
    error: float
    categories: dict[str, float]
    scoops: float | None
    wins_high: float | None
    wins_low: float | None
    makes_low: float | None


@dataclass
class Odds:
    """If sampling was `cut_short`, the errors are larger than usual."""

    exact: bool
    deals: int
    common_card: bool
    players: list[PlayerOdds]
    variant: VariantName
    cut_short: bool


@dataclass(kw_only=True)
class Verdict:
    """All that is said of a hand that could not be dealt."""

    line: int
    hand: int | str | None
    status: str
    reason: str | None


@dataclass(kw_only=True)
class ListedHand(Verdict):
    """`phh` is what the routes that take one hand are sent."""

    id: str
    players: list[str]
    cards: list[list[str]]
    net: list[int] | None
    showdown: list[int]
    currency: str
    stakes: StakesModel
    phh: str


@dataclass
class HandList:
    hands: list[ListedHand | Verdict]


@dataclass(kw_only=True)
class KeptHand:
    """`seat` is the player's who was asked for, or else the one's whose history it is.
    `own_cards` are his, as far as the record knew them when they were dealt. The cards in
    `no_suits` were told by rank alone."""

    hand: ListedHand
    seat: int
    own_cards: list[str]
    no_suits: list[str]
    marked: bool
    note: str


@dataclass(kw_only=True)
class MomentModel:
    pot: int
    seats: list[SeatModel]
    hand: HandModel
    move: EventModel | None
    pot_odds: float | None
    equity: list[float | None]
    true_equity: list[float | None]


@dataclass
class CashOutModel:
    seat: int
    amount: int


@dataclass(kw_only=True)
class Review:
    """The awards are what was paid, after the `rake`. Unless it was `paid_by_the_rules`, to the
    chip, our rules do not explain the odd chips. `hand` is the whole of it, with its events."""

    moments: list[MomentModel]
    hand: HandModel
    status: str
    reason: str | None
    cause: CauseModel | None
    rake: int
    cash_outs: list[CashOutModel]
    paid_by_the_rules: bool
