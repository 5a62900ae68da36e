"""The figures that the coach's reasons may argue from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from sevenstud.engine.actions import Action
from sevenstud.engine.events import MoveKind
from sevenstud.engine.variants import Half, variant_of
from sevenstud.engine.view import View
from sevenstud.kernels.arrays import Array
from sevenstud.rules import Seat
from sevenstud.solver import SolvedDecision
from sevenstud.study.coach.certainties import own_cards, sure_winner, unbeaten_halves
from sevenstud.study.coach.playing import Outcomes
from sevenstud.study.coach.pot_odds import PotOdds, pot_odds

MARGIN = 0.02  # Shares that are nearer than this are too close to argue from.
_WELL_AHEAD = 1.1  # times an even share


@dataclass(frozen=True, kw_only=True)
class Prospects:
    """How his hand stands against the opponents' ranges."""

    equity: float
    folds: Mapping[Action, float]  # how often each bet wins the pot at once
    when_called: Mapping[Action, float]  # his equity when it does not
    is_solved: bool = False
    beats_only_bluffs: bool = False


@dataclass(frozen=True, kw_only=True)
class DecisionFacts(Prospects):
    opponents: int
    price: PotOdds | None
    has_bets_to_come: bool
    is_last_card: bool
    is_unbeaten: bool  # in every way
    sure_half: Half | None  # in which he has a hand that nobody can beat, on the last card
    sure_winner: Seat | None
    raise_kind: MoveKind | None

    @property
    def even(self) -> float:
        return 1 / (self.opponents + 1)

    @property
    def is_ahead(self) -> bool:
        return self.equity > max(_WELL_AHEAD * self.even, self.even + MARGIN)

    @property
    def is_behind(self) -> bool:
        return self.equity < self.even - MARGIN

    @property
    def is_settled(self) -> bool:
        return self.sure_winner is not None or (self.is_unbeaten and self.is_last_card)


def facts_of(view: View, prospects: Prospects) -> DecisionFacts:
    assert view.options and view.seat is not None
    me, opponents = view.seats[view.seat], [view.seats[s] for s in view.live if s != view.seat]
    has_chips_behind = me.stack > view.options.to_call and any(each.stack for each in opponents)
    ways, unbeaten = variant_of(view.rules).ways, unbeaten_halves(view)
    is_last_card = view.street == 7
    sure = [way.half for way in ways if way.half in unbeaten and way.worth(own_cards(view))]
    return DecisionFacts(
        **vars(prospects),
        opponents=len(opponents),
        price=pot_odds(view),
        has_bets_to_come=has_chips_behind and not is_last_card,
        is_last_card=is_last_card,
        is_unbeaten=len(unbeaten) == len(ways),
        sure_half=sure[0] if sure and is_last_card else None,
        sure_winner=sure_winner(view),
        raise_kind=view.raise_kind,
    )


def sampled_prospects(moves: Sequence[Action], shares: Array, outcomes: Outcomes) -> Prospects:
    unopposed = dict(zip(moves, outcomes.unopposed, strict=True))
    return Prospects(
        equity=float(shares.mean()),
        folds={move: float(np.nanmean(won)) for move, won in unopposed.items()},
        when_called={
            move: float((shares[won == 0] if (won == 0).any() else shares).mean())
            for move, won in unopposed.items()
        },
    )


def solved_prospects(decision: SolvedDecision, row: int) -> Prospects:
    view, bets = decision.view, [move for move in decision.moves if move.to]
    equity = round(float(decision.equities[row]), 4)  # The rest is the kernels' rounding.
    is_last_bet = view.street == 7 and Action.call() in decision.moves
    return Prospects(
        equity=equity,
        folds={bet: float(decision.folds_to(bet)[row]) for bet in bets},
        when_called={
            bet: float(np.nan_to_num(decision.equities_if_called(bet)[row], nan=equity))
            for bet in bets
        },
        is_solved=True,
        beats_only_bluffs=is_last_bet
        and equity > MARGIN
        and bool(decision.equities_against_value()[row] < MARGIN / 2),
    )
