"""From what each move gained in the same deals, to its value, its loss and its grade."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from sevenstud.engine.actions import Action
from sevenstud.kernels.tables import Array
from sevenstud.rules import FixedLimit, Rules, big_bet
from sevenstud.study.coach.clauses import Grade

INACCURACY, MISTAKE, BLUNDER = 0.05, 0.2, 0.75  # the least loss for each, in big bets
CLEAR = 2.5  # standard errors, which luck alone exceeds about once in a hundred


@dataclass(frozen=True, slots=True, kw_only=True)
class Rating:
    """Amounts are in big bets, or no limit's bring-ins. `error` is the loss's standard error."""

    move: Action
    chance: float  # that the pro makes it
    value: float
    loss: float
    error: float
    grade: Grade


@dataclass(frozen=True, slots=True, kw_only=True)
class Ratings:
    by_move: dict[Action, Rating]
    best: Action
    tolerance: float  # A value that is nearer than this to the best has no loss.
    in_doubt: list[Action]  # More deals of these might change which moves are good.


def rate(rules: Rules, mix: Mapping[Action, float], gains: Array, luck: Array) -> Ratings:
    """`gains` and `luck` are as in `Outcomes`, with a row for each move of the `mix`."""
    moves, scale = list(mix), _big_bets_worth(rules)
    earned = _without(luck, gains) / big_bet(rules)
    values, own_errors = np.nanmean(earned, axis=1), _errors(earned)
    if Action.check() in mix:  # However badly the pro goes on, he can still fold later.
        check = moves.index(Action.check())
        values[check] = max(values[check], 0)

    # The highest of several estimates is often just the luckiest, so the surest sets the standard.
    is_futile = _futile(moves, gains, values)
    may_lead = ~is_futile & (values >= values[is_futile].max(initial=-np.inf))
    standard = int(np.where(may_lead, values - CLEAR * own_errors, -np.inf).argmax())
    leads, errors = values - values[standard], _errors(earned - earned[standard])
    gaps, margins = np.maximum(-leads, 0), CLEAR * errors

    tolerance = _tolerance(gaps, margins, is_futile, scale)
    losses = np.where(gaps >= tolerance, gaps, 0)
    ratings = [
        Rating(
            move=move,
            chance=mix[move],
            value=float(min(values[row], values[standard])),
            loss=float(losses[row]),
            error=float(errors[row]),
            grade=_grade(losses[row] / scale),
        )
        for row, move in enumerate(moves)
    ]
    equals = np.flatnonzero((losses == 0) & (gaps <= margins) & ~is_futile).tolist()
    best = max(equals, key=lambda row: (ratings[row].chance, row == standard, values[row]))

    is_near = leads + margins + INACCURACY * scale >= 0
    is_unsure = is_near & (margins > INACCURACY * scale)
    may_win = values + CLEAR * (own_errors + own_errors[standard]) >= values[standard]
    return Ratings(
        by_move={each.move: each for each in ratings},
        best=moves[best],
        tolerance=tolerance,
        in_doubt=[moves[row] for row in np.flatnonzero(is_near | may_win) if is_unsure.any()],
    )


def _without(luck: Array, gains: Array) -> Array:
    """Take out as much of the gains as the luck explains (a control variate)."""
    swings = luck - np.nanmean(luck, axis=1, keepdims=True)
    shares = np.nansum(swings * gains, axis=1) / np.nansum(swings**2, axis=1).clip(1e-9)
    return np.asarray(gains - shares[:, None] * luck)


def _tolerance(gaps: Array, margins: Array, is_futile: Array, scale: float) -> float:
    """Wide enough for each gap that luck explains, but never so wide as to excuse a plain fault."""
    is_luck = gaps <= margins
    is_plain = (~is_luck & (gaps >= INACCURACY * scale)) | (is_futile & (gaps > 0))
    wanted = margins[is_luck].max(initial=INACCURACY * scale)
    return float(min(wanted, gaps[is_plain].min(initial=BLUNDER * scale)))


def _futile(moves: Sequence[Action], gains: Array, values: Array) -> Array:
    """Mark the moves that are wrong however the cards lie: a fold where a check is free, and any
    fold, check or call that does no better than a more valuable move in any of that one's deals."""

    def is_futile(move: Action, own: Array, value: float) -> bool:
        if move == Action.fold() and Action.check() in moves:
            return True
        is_never_worse = ((gains >= own) | np.isnan(gains)).all(axis=1)
        return not move.to and bool((is_never_worse & (values > value)).any())

    return np.array(list(map(is_futile, moves, gains, values)))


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


def _errors(gains: Array) -> Array:
    played = (~np.isnan(gains)).sum(axis=1)
    return np.asarray(np.nanstd(gains, axis=1, ddof=1) / played**0.5)
