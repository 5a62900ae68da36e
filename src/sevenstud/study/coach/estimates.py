"""What each move is worth, from what it gained in the same deals, and how sure that is."""

from collections.abc import Sequence, Set
from dataclasses import dataclass

import numpy as np

from sevenstud.engine.actions import Action
from sevenstud.kernels.arrays import Array

CLEAR = 2.5  # standard errors, which luck alone exceeds about once in a hundred
_FREE_CHANCE = 0.01  # the least that a check is worth to a hand that may yet win


@dataclass(frozen=True, slots=True, kw_only=True)
class Estimates:
    """Each array is by move. The highest value is often just the luckiest, so all are compared with
    the `surest` move: the highest once `CLEAR` standard errors are taken off each."""

    values: Array
    own_errors: Array
    is_futile: Array
    surest: int
    errors: Array  # of the leads

    @property
    def leads(self) -> Array:
        return np.asarray(self.values - self.values[self.surest])

    @property
    def margins(self) -> Array:
        """Luck can explain a lead, or a gap, of this much."""
        return CLEAR * self.errors

    def in_doubt(self, slack: float) -> list[int]:
        """Return the moves to play on, unless all that are near the best are known to `slack`."""
        is_near = self.leads + self.margins + slack >= 0
        if not (is_near & (self.margins > slack)).any():
            return []
        may_win = self.leads + CLEAR * (self.own_errors + self.own_errors[self.surest]) >= 0
        return list(np.flatnonzero(is_near | may_win).tolist())


def estimate(moves: Sequence[Action], gains: Array, luck: Array, wrong: Set[Action]) -> Estimates:
    """`gains` and `luck` are as in `Outcomes`, but in big bets. The `wrong` moves are mistakes
    however the cards lie."""
    earned = _without(luck, gains)
    values, own_errors = np.nanmean(earned, axis=1), _errors(earned)
    if Action.check() in moves:  # However badly the pro goes on, he can still fold later.
        check = moves.index(Action.check())
        values[check] = max(values[check], _FREE_CHANCE if (gains[check] > 0).any() else 0)
    is_futile = _futile(moves, gains, values) | [move in wrong for move in moves]
    may_lead = ~is_futile & (values >= values[is_futile].max(initial=-np.inf))
    surest = int(np.where(may_lead, values - CLEAR * own_errors, -np.inf).argmax())
    return Estimates(
        values=values,
        own_errors=own_errors,
        is_futile=is_futile,
        surest=surest,
        errors=_errors(earned - earned[surest]),
    )


def _without(luck: Array, gains: Array) -> Array:
    """Take out as much of the gains as the luck explains (a control variate)."""
    swings = luck - np.nanmean(luck, axis=1, keepdims=True)
    shares = np.nansum(swings * gains, axis=1) / np.nansum(swings**2, axis=1).clip(1e-9)
    return np.asarray(gains - shares[:, None] * luck)


def _futile(moves: Sequence[Action], gains: Array, values: Array) -> Array:
    """Mark any fold, check or call that does no better than a more valuable move, in any deal."""

    def is_futile(move: Action, own: Array, value: float) -> bool:
        is_never_worse = ((gains >= own) | np.isnan(gains)).all(axis=1)
        return not move.to and bool((is_never_worse & (values > value)).any())

    return np.array(list(map(is_futile, moves, gains, values)))


def _errors(gains: Array) -> Array:
    played = (~np.isnan(gains)).sum(axis=1)
    return np.asarray(np.nanstd(gains, axis=1, ddof=1) / played**0.5)
