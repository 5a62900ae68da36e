"""What the analysis board's routes take and give. Players go by their seats, from 0."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field, field_validator

from sevenstud.cards import RANKS
from sevenstud.engine.events import MoveKind
from sevenstud.rules import MAX_PLAYERS, MIN_PLAYERS, VariantName
from sevenstud.stakes import DEFAULT_STAKES
from sevenstud.study.board.answers import Picture, WhatIf
from sevenstud.study.board.following import Need
from sevenstud.study.board.starts import CardsOut, Situation
from sevenstud.study.board.told import MAX_MOVES
from sevenstud.wire.messages import Message, StrictMessage
from sevenstud.wire.stakes import HouseRuleSettings, StakesModel
from sevenstud.wire.study_advice import AdviceModel
from sevenstud.wire.views import HandModel, SeatModel

MAX_FACTOR = 100
_Text = Annotated[str, Field(max_length=100)]
_Seat = Annotated[int, Field(ge=0, lt=MAX_PLAYERS)]


class BoardPlayer(StrictMessage):
    name: _Text = ""
    stack: _Text = ""
    cards: _Text = ""


class BoardHand(HouseRuleSettings):
    """Amounts, cards and moves are written as in the board's address. `you` is whose hand it is."""

    variant: VariantName = "high"
    no_limit: bool = False
    stakes: _Text = DEFAULT_STAKES
    ante: _Text | None = None
    bring_in: _Text | None = None
    players: list[BoardPlayer] = Field(min_length=MIN_PLAYERS, max_length=MAX_PLAYERS)
    you: _Seat = 0
    common: _Text = ""
    first: _Seat | None = Field(
        default=None, description="Who brings it in, if the cards don't say."
    )
    moves: list[_Text] = Field(default=[], max_length=MAX_MOVES)


class BoardQuestion(Message):
    """`at` is how many of the moves have been made."""

    model_config = Message.model_config | {"strict": False}

    hand: BoardHand
    at: int = Field(ge=0)
    what_if: WhatIf = WhatIf()

    @field_validator("what_if")
    @classmethod
    def _within_bounds(cls, what_if: WhatIf) -> WhatIf:
        factors = [factor for edit in what_if.ranges for factor in edit.factors.values()]
        if len(what_if.ranges) > MAX_PLAYERS or not all(0 <= f <= MAX_FACTOR for f in factors):
            raise ValueError(f"Edit each range once, with factors from 0 to {MAX_FACTOR}")
        return what_if


class AnalysisQuestion(BoardQuestion):
    ticket: _Text | None = Field(
        default=None, description="Any random text, to ask for progress by."
    )


class HoldingQuestion(BoardQuestion):
    holding: _Text


class StartsQuestion(StrictMessage):
    variant: VariantName = "high"
    no_limit: bool = False
    players: int = Field(default=MAX_PLAYERS, ge=MIN_PLAYERS, le=MAX_PLAYERS)
    door: str = Field(default="K", pattern=f"^[{RANKS}]$")
    situation: Situation = "first"
    out: CardsOut = "none"


@dataclass(kw_only=True)
class BoardMove:
    kind: MoveKind
    amount: int
    all_in: bool
    code: str


@dataclass(kw_only=True)
class BoardStep:
    """The table before a move, or after the last. `any_bet` has no limit's least and most.
    The decision `can_be_studied` unless the door card of the player in turn is unknown."""

    street: int
    pot: int
    seats: list[SeatModel]
    to_act: int | None
    offered: list[BoardMove]
    any_bet: list[int]
    made: BoardMove | None
    can_be_studied: bool


@dataclass(kw_only=True)
class FollowedHand:
    """The `steps` stop at any move that does not fit. `hand` is as the last of them has it."""

    stakes: StakesModel
    steps: list[BoardStep]
    need: Need | None
    hand: HandModel
    phh: str


@dataclass(kw_only=True)
class StrategyMove:
    """`frequency` is over the whole range of the player in turn."""

    kind: MoveKind
    amount: int
    frequency: float


@dataclass(kw_only=True)
class AnalysisModel:
    """A holding's mix and values go with the `moves`. With an `exploitability` they are the
    solver's, and otherwise the pro's. `made` is a place among the moves of the `advice`.
    The opponent's range `is_guess` after a move that the solver hardly makes."""

    moves: list[StrategyMove]
    exploitability: float | None
    takes_habits: bool
    is_guess: bool
    pictures: list[Picture]
    advice: AdviceModel | None
    made: int | None


@dataclass
class SolvingProgress:
    """The share of the present solution that is done, or null if none is being worked out."""

    share: float | None
