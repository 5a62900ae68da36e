"""What the coach says of a decision, and of a hand. This loads no Numba."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from sevenstud.engine.actions import Action
from sevenstud.engine.events import MoveKind
from sevenstud.engine.variants import Half
from sevenstud.errors import IllegalAction
from sevenstud.rules import Chips, Seat
from sevenstud.study.coach.clauses import Clause, in_english

Grade = Literal["good", "inaccuracy", "mistake", "blunder"]
INACCURACY, MISTAKE, BLUNDER = 0.05, 0.2, 0.75  # in big bets: the usual least loss for each


@dataclass(frozen=True, slots=True, kw_only=True)
class Rating:
    """Amounts are in big bets, or no limit's bring-ins. `error` is the loss's standard error."""

    move: Action
    chance: float  # that the solver makes it, or in an estimate the pro
    value: float
    loss: float
    error: float
    grade: Grade


@dataclass(frozen=True, slots=True, kw_only=True)
class Spread:
    """An opponent's hands for one way to win, beside the viewer's own."""

    kinds: dict[str, float]  # best first, without the impossible
    own_kind: str
    ahead: float  # how often he has the better hand, as the cards stand


@dataclass(frozen=True, slots=True, kw_only=True)
class LikelyHands:
    seat: Seat
    spreads: dict[Half, Spread]
    likeliest: dict[str, float]  # the ranks of his first two cards, such as "K9"


@dataclass(frozen=True, slots=True)
class Outs:
    """The `dead` would have been outs, but he has seen them go to others."""

    live: list[str]
    dead: list[str]


@dataclass(frozen=True, slots=True, kw_only=True)
class Advice:
    """A value that is nearer to the highest than the `tolerance` has no loss. `equity` is against
    every opponent's likely hands, and so `pot_odds` takes them all to call. There is an
    `exploitability` where the values are the solver's."""

    best: Action
    ratings: dict[Action, Rating]
    tolerance: float
    equity: float
    pot_odds: float | None
    exploitability: float | None
    others_must_pay: bool = field(repr=False)
    reasons: dict[Action, Clause] = field(repr=False)
    background: list[Clause] = field(repr=False)
    remark: Clause | None = field(repr=False)
    opponents: list[LikelyHands] = field(repr=False)
    outs: Outs | None = field(repr=False)
    street: int = field(repr=False)
    to_call: Chips = field(repr=False)
    raise_kind: MoveKind = field(repr=False)

    @property
    def solved(self) -> bool:
        """Whether the values are the solver's, and not an estimate."""
        return self.exploitability is not None

    def why(self, move: Action, names: Sequence[str] | None = None) -> str:
        """Say in English why one of the rated moves is right or wrong. `names` are by seat."""
        if move not in self.reasons:
            rated = ", ".join(map(str, self.reasons))
            raise IllegalAction("bad_action", f"The moves that were rated are {rated}.")
        return in_english(self.reasons[move], self.background, names)


def kind_of(move: Action, advice: Advice) -> MoveKind:
    return advice.raise_kind if move.kind == "raise" else move.kind


def amount_of(move: Action, advice: Advice) -> Chips:
    """Players name a raise by its total, and a call by its cost."""
    return 0 if move.kind == "fold" else move.to or advice.to_call


@dataclass(frozen=True, slots=True)
class Judgement:
    """`number` is the move's place among all of the hand's moves, from 0."""

    number: int
    made: Action
    advice: Advice

    @property
    def rating(self) -> Rating:
        return self.advice.ratings[self.made]


class Graded(NamedTuple):
    """As much of a judgement as the totals over many hands need."""

    number: int
    street: int
    kind: MoveKind
    loss: float
    grade: Grade
    solved: bool = False


@dataclass(frozen=True, slots=True)
class Coaching:
    """One player's decisions in one hand."""

    judgements: list[Judgement]
    left_out: int  # decisions for which the record lacks an up card
    forced: list[int]  # the numbers of the moves that a table made for him
    is_verified: bool = True
    next: Advice | None = None  # where the record stops at his turn

    def graded(self) -> list[Graded] | None:
        """Return None for part of a hand, which would make the loss look small."""
        is_whole = self.is_verified and not self.left_out
        return list(map(_graded, self.judgements)) if is_whole else None


def _graded(each: Judgement) -> Graded:
    advice, rating = each.advice, each.rating
    kind = kind_of(each.made, advice)
    return Graded(each.number, advice.street, kind, rating.loss, rating.grade, advice.solved)
