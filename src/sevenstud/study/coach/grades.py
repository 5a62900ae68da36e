"""From the moves' values, solved or estimated, to each one's loss and grade, and the best move.

A move within the tolerance of the best value has no loss. All of a decision's moves have the same
tolerance, so a lower value never gets a better grade. It widens where the values are rough. It
narrows so that a move that is certainly wrong, such as a call that cannot win, is at least an
inaccuracy, but never so far as to blame a move that the solver mixes in.

Among moves that cannot be told apart, the best is the one that the solver or the pro makes most.
"""

from collections.abc import Mapping, Set
from dataclasses import dataclass

import numpy as np

from sevenstud.engine.actions import Action
from sevenstud.engine.view import View
from sevenstud.kernels.arrays import Array
from sevenstud.rules import FixedLimit, Rules, bet_unit
from sevenstud.solver.position import pot_in_play
from sevenstud.study.coach.advice import BLUNDER, INACCURACY, MISTAKE, Grade, Rating
from sevenstud.study.coach.estimates import Estimates, estimate
from sevenstud.study.coach.solving import SolvedTurn

MIXED = 0.1  # A solution that makes a move this often means it.
# One holding's values are less exact than the whole solution: by about this factor, and at best
# to this share of the pot.
_ROUGHER, _SOLVED_TO = 5, 0.015
_DIGITS = 3  # of a solved value. The rest are the kernels' rounding.


@dataclass(frozen=True, slots=True, kw_only=True)
class Ratings:
    by_move: dict[Action, Rating]
    best: Action
    tolerance: float  # A value that is nearer than this to the best has no loss.
    in_doubt: list[Action]  # More deals of these might change which moves are good.


def rate(
    rules: Rules, mix: Mapping[Action, float], gains: Array, luck: Array, futile: Set[Action]
) -> Ratings:
    """`gains` and `luck` are as in `Outcomes`, with a row for each move of the `mix`."""
    moves, scale = list(mix), _big_bets_worth(rules)
    found = estimate(moves, gains / bet_unit(rules), luck / bet_unit(rules), futile)
    values, slack = _shown(found, scale), _slack(found, scale)
    gaps = values.max() - values
    losses = np.where(-found.leads < slack, 0, gaps)
    least_loss = losses[losses > 0].min(initial=np.inf)

    # The pro's usual move wins a tie, unless it is barely better than a fault, or loses chips.
    is_equal = (-found.leads <= found.margins) & (gaps <= least_loss / 2) & ~found.is_futile
    is_equal &= (losses == 0) & ((values >= 0) | (Action.fold() not in mix))
    equals = {found.surest, *np.flatnonzero(is_equal).tolist()}
    best = max(equals, key=lambda row: (mix[moves[row]], row == found.surest, values[row]))
    return Ratings(
        by_move=_by_move(mix, values, losses, found.errors, scale),
        best=moves[best],
        tolerance=float(min(slack + gaps[found.surest], least_loss)),
        in_doubt=[moves[row] for row in found.in_doubt(INACCURACY * scale)],
    )


def rate_solved(
    view: View,
    mix: Mapping[Action, float],
    gains: Mapping[Action, float],
    futile: Set[Action],
    turn: SolvedTurn,
) -> Ratings:
    """`gains` are in chips. The `futile` moves are wrong however the cards lie.

    A solution stops short of perfect, so moves that it mixes may differ a little in value.
    """
    rules, moves, scale = view.rules, list(mix), _big_bets_worth(view.rules)
    values = (np.array([gains[move] for move in moves]) / bet_unit(rules)).round(_DIGITS) + 0
    if Action.check() in moves:  # He can still fold later.
        values[moves.index(Action.check())] = max(values[moves.index(Action.check())], 0)
    chances, gaps = np.array(list(mix.values())), values.max() - values
    is_plain = np.array([move in futile for move in moves]) & (gaps > 0)
    accuracy = max(_SOLVED_TO, _ROUGHER * turn.exploitability) * pot_in_play(view) / bet_unit(rules)
    wanted = min(max(INACCURACY * scale, accuracy), BLUNDER * scale)
    if turn.rare_move is not None:  # With another guess at his hands, a call could swing this much.
        wanted = max(wanted, MISTAKE * scale, turn.rare_move / 2 / bet_unit(rules))
    mixed = gaps[(chances >= MIXED) & (gaps < wanted)].max(initial=0) + 0.1**_DIGITS
    tolerance = max(gaps[is_plain].min(initial=wanted), mixed)
    losses = np.where(gaps < tolerance, 0, gaps)
    may_be_best = np.flatnonzero((losses == 0) & (values >= 0)).tolist()
    best = max(may_be_best, key=lambda row: (chances[row], values[row], moves[row].kind != "fold"))
    return Ratings(
        by_move=_by_move(mix, values, losses, 0 * values, scale),
        best=moves[best],
        tolerance=float(tolerance),
        in_doubt=[],
    )


def _by_move(
    mix: Mapping[Action, float], values: Array, losses: Array, errors: Array, scale: float
) -> dict[Action, Rating]:
    return {
        move: Rating(
            move=move,
            chance=chance,
            value=float(values[row]),
            loss=float(losses[row]),
            error=float(errors[row]),
            grade=_grade(losses[row] / scale),
        )
        for row, (move, chance) in enumerate(mix.items())
    }


def _shown(found: Estimates, scale: float) -> Array:
    """Return the values, with any that is above the surest move's pulled back toward it.

    Good moves seldom differ by much, so the rougher a lead is, the less of it counts.
    """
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
