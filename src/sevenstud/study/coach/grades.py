"""From the estimates of the moves' values, to each one's loss and grade, and the best move."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from sevenstud.engine.actions import Action
from sevenstud.kernels.arrays import Array
from sevenstud.rules import FixedLimit, Rules, bet_unit
from sevenstud.study.coach.advice import BLUNDER, INACCURACY, MISTAKE, Grade, Rating
from sevenstud.study.coach.estimates import Estimates, estimate


@dataclass(frozen=True, slots=True, kw_only=True)
class Ratings:
    by_move: dict[Action, Rating]
    best: Action
    tolerance: float  # A value that is nearer than this to the best has no loss.
    in_doubt: list[Action]  # More deals of these might change which moves are good.


def rate(rules: Rules, mix: Mapping[Action, float], gains: Array, luck: Array) -> Ratings:
    """`gains` and `luck` are as in `Outcomes`, with a row for each move of the `mix`."""
    moves, scale = list(mix), _big_bets_worth(rules)
    found = estimate(moves, gains / bet_unit(rules), luck / bet_unit(rules))
    values, slack = _shown(found, scale), _slack(found, scale)
    gaps = values.max() - values
    losses = np.where(-found.leads < slack, 0, gaps)
    least_loss = losses[losses > 0].min(initial=np.inf)

    # Habit may choose among equals, but not one that is barely better than a fault, or loses chips.
    is_equal = (-found.leads <= found.margins) & (gaps <= least_loss / 2) & ~found.is_futile
    is_equal &= (losses == 0) & ((values >= 0) | (Action.fold() not in mix))
    equals = {found.surest, *np.flatnonzero(is_equal).tolist()}
    best = max(equals, key=lambda row: (mix[moves[row]], row == found.surest, values[row]))
    return Ratings(
        by_move={
            move: Rating(
                move=move,
                chance=mix[move],
                value=float(values[row]),
                loss=float(losses[row]),
                error=float(found.errors[row]),
                grade=_grade(losses[row] / scale),
            )
            for row, move in enumerate(moves)
        },
        best=moves[best],
        tolerance=float(min(slack + gaps[found.surest], least_loss)),
        in_doubt=[moves[row] for row in found.in_doubt(INACCURACY * scale)],
    )


def _shown(found: Estimates, scale: float) -> Array:
    """Good moves seldom differ by much, so the rougher a lead is, the less of it counts."""
    trust = 1 / (1 + (found.errors / (MISTAKE * scale)) ** 2)
    return np.where(found.leads > 0, found.values - (1 - trust) * found.leads, found.values)


def _slack(found: Estimates, scale: float) -> float:
    """Return how far a good move may be behind the surest: as far as luck explains, but never so
    far as to excuse a plain fault."""
    behind = -found.leads
    is_luck = behind <= found.margins
    is_plain = (~is_luck & (behind >= INACCURACY * scale)) | (found.is_futile & (behind > 0))
    wanted = found.margins[is_luck].max(initial=INACCURACY * scale)
    return float(min(wanted, behind[is_plain].min(initial=BLUNDER * scale)))


def _grade(loss: float) -> Grade:
    if loss >= BLUNDER:
        return "blunder"
    if loss >= MISTAKE:
        return "mistake"
    return "inaccuracy" if loss else "good"


def _big_bets_worth(rules: Rules) -> float:
    """In no limit, take the big bet to be what would go with such an ante and bring-in."""
    if isinstance(rules, FixedLimit):
        return 1
    return 2 * (rules.ante + rules.bring_in) / rules.bring_in
