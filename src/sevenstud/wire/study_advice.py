"""What the coach's routes take and give."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pydantic import Field

from sevenstud.engine.events import MoveKind
from sevenstud.rules import MAX_PLAYERS, MIN_PLAYERS, VariantName
from sevenstud.study.coach.advice import Advice, Coaching, Grade, Outs, amount_of, kind_of
from sevenstud.study.coach.clauses import Clause
from sevenstud.wire.messages import StrictMessage
from sevenstud.wire.stakes import StakesModel
from sevenstud.wire.views import HandModel, SeatModel


class SpotQuestion(StrictMessage):
    variant: VariantName = "high"
    no_limit: bool = False
    players: int = Field(default=6, ge=MIN_PLAYERS, le=MAX_PLAYERS)
    street: int = Field(default=3, ge=3, le=7)
    solved: bool = Field(default=False, description="Only a spot that the solver can take.")
    seed: int = Field(ge=0, lt=2**53, description="The same seed deals the same spot.")


@dataclass(kw_only=True)
class RatedMove:
    """`value`, `loss` and its standard `error` are in big bets, or in no limit in bring-ins.
    `chance` is how often the solver makes it, or in an estimate the pro. `verdict` is the same as
    `grade`."""

    kind: MoveKind
    amount: int
    chance: float
    value: float
    loss: float
    error: float
    grade: Grade
    verdict: Grade
    why: Clause


@dataclass(kw_only=True)
class LikelyHandsModel:
    """`kinds` has each way to win, with the chance of each kind of hand, best first. `likeliest`
    has the ranks of his first two cards."""

    player: int
    kinds: dict[str, dict[str, float]]
    likeliest: dict[str, float]


@dataclass(kw_only=True)
class AdviceModel:
    """`instead` is the place among the `moves` of the best one. A value that is nearer to the
    highest than the `tolerance` has no loss. `equity` is against all the `opponents`' likely hands,
    and so `pot_odds` takes them all to call, where `others_must_pay`. Where the values are
    `solved` they have an `exploitability`, as a share of the pot. A `remark` is a caution about
    them."""

    street: int
    solved: bool
    exploitability: float | None
    moves: list[RatedMove]
    instead: int
    tolerance: float
    background: list[Clause]
    remark: Clause | None
    equity: float
    pot_odds: float | None
    others_must_pay: bool
    opponents: list[LikelyHandsModel]
    outs: Outs | None


@dataclass(kw_only=True)
class DecisionModel:
    """`number` is its place among all of the hand's moves, and `made` among the advice's."""

    number: int
    made: int
    advice: AdviceModel


@dataclass(kw_only=True)
class CoachingModel:
    """`left_out` counts the decisions for which the record lacks an up card. `forced` has the
    numbers of the moves that a table made for him. `next` is his turn where the record stops."""

    decisions: list[DecisionModel]
    left_out: int
    forced: list[int]
    next: AdviceModel | None


@dataclass(kw_only=True)
class SpotModel:
    you: int
    pot: int
    seats: list[SeatModel]
    hand: HandModel
    stakes: StakesModel
    advice: AdviceModel


@dataclass(kw_only=True)
class Hint:
    """`suggested` is a place among the advice's moves."""

    turn: int
    advice: AdviceModel
    suggested: int


def advice_model(advice: Advice, players: Sequence[int] = range(MAX_PLAYERS)) -> AdviceModel:
    """`players` are the seats' ids."""

    def with_id(clause: Clause) -> Clause:
        return clause if clause.player is None else replace(clause, player=players[clause.player])

    return AdviceModel(
        street=advice.street,
        solved=advice.solved,
        exploitability=advice.exploitability,
        moves=[
            RatedMove(
                kind=kind_of(move, advice),
                amount=amount_of(move, advice),
                chance=rating.chance,
                value=rating.value,
                loss=rating.loss,
                error=rating.error,
                grade=rating.grade,
                verdict=rating.grade,
                why=with_id(advice.reasons[move]),
            )
            for move, rating in advice.ratings.items()
        ],
        instead=list(advice.ratings).index(advice.best),
        tolerance=advice.tolerance,
        background=list(map(with_id, advice.background)),
        remark=advice.remark,
        equity=advice.equity,
        pot_odds=advice.pot_odds,
        others_must_pay=advice.others_must_pay,
        opponents=[
            LikelyHandsModel(
                player=players[each.seat],
                kinds={str(half): spread.kinds for half, spread in each.spreads.items()},
                likeliest=each.likeliest,
            )
            for each in advice.opponents
        ],
        outs=advice.outs,
    )


def coaching_model(coaching: Coaching) -> CoachingModel:
    decisions = [
        DecisionModel(
            number=each.number,
            made=list(each.advice.ratings).index(each.made),
            advice=advice_model(each.advice),
        )
        for each in coaching.judgements
    ]
    return CoachingModel(
        decisions=decisions,
        left_out=coaching.left_out,
        forced=coaching.forced,
        next=advice_model(coaching.next) if coaching.next else None,
    )
