"""The moves that are wrong however the cards lie, for the pro, the master and the coach."""

import numpy as np

from sevenstud.encoding.states import state_of
from sevenstud.engine.actions import Action
from sevenstud.engine.view import View, lacks_a_board
from sevenstud.kernels.arrays import Array
from sevenstud.kernels.certainties import find_mistakes
from sevenstud.kernels.move_numbers import FOLD, RAISE, STAY


def certain_mistakes(view: View) -> set[Action]:
    """Return which of folding and staying in are wrong. The viewer must know his own cards."""
    assert view.options
    asked = np.array([[view.options.may_fold, True]])
    if view.options.to_call and lacks_a_board(view):
        return set()
    (found,) = find_mistakes(state_of(view), asked)
    return {
        move
        for move, is_wrong in zip((Action.fold(), view.options.stay), found, strict=True)
        if is_wrong
    }


def correct_mistakes(
    chances: Array, mask: Array, states: Array, holdings: Array | None = None
) -> None:
    """Turn a wrong fold into a call, a wrong call into a fold, and a wrong check into a bet.

    `chances` and `mask` have a column for a fold, for staying in, and for each raise. There is a
    row for each state, or for each of the `holdings` in a single state.
    """
    is_wrong = find_mistakes(states, chances[:, :RAISE] > 0, holdings)
    for move in (FOLD, STAY):
        if not len(rows := np.flatnonzero(is_wrong[:, move])):
            continue
        raises = np.where(np.broadcast_to(mask, chances.shape)[rows], chances[rows], -1)
        raises[:, :RAISE] = -1
        must_pay = np.broadcast_to(states["to_call"], len(chances))[rows] > 0
        instead = STAY if move == FOLD else np.where(must_pay, FOLD, raises.argmax(axis=1))
        chances[rows, instead] += chances[rows, move]
        chances[rows, move] = 0
