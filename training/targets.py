"""What a window of play has to teach the policy and the critic."""

import numpy as np

from sevenstud.kernels.arrays import Array
from sevenstud.kernels.move_numbers import FOLD, MOVES
from sevenstud.kernels.simulator.state import NOBODY
from sevenstud.rules import MAX_PLAYERS
from training.compiling import uncached_kernel
from training.recipe import Recipe
from training.rollouts import Window

_MOST_GAIN, _MOST_ERROR = 20, 8  # One raising war must not drown a whole window.


def lessons(window: Window, guesses: Array, recipe: Recipe) -> tuple[Array, Array]:
    """Return two numbers for each move of each decision, from the critic's `guesses`.

    The *gain* is how much the move adds to the policy's value, and the *error* how far the critic
    fell short. A move made is judged by the player's next decision, as in Retrace (Munos et al.,
    arXiv 1606.02647). With two players left, one's gain is the other's loss, so the next decision
    of either serves, and the luck of his choice drops out.
    """
    shape = window.mask.shape
    gains, errors = np.empty(shape, np.float32), np.zeros(shape, np.float32)
    moves = window.chances, window.actions, window.odds
    played = window.spots, *moves, window.is_handed, window.done, window.nets
    _average_over_next_card(
        gains, errors, guesses.reshape(shape), *played, recipe.trace, recipe.correction
    )
    gains, errors = gains.clip(-_MOST_GAIN, _MOST_GAIN), errors.clip(-_MOST_ERROR, _MOST_ERROR)
    return gains.reshape(-1, MOVES), errors.reshape(-1, MOVES)


@uncached_kernel
def _average_over_next_card(
    gains: Array,
    errors: Array,
    guesses: Array,
    spots: Array,
    chances: Array,
    actions: Array,
    odds: Array,
    is_handed: Array,
    done: Array,
    nets: Array,
    trace: float,
    correction: float,
) -> None:
    turns, states = actions.shape
    expected = np.zeros(MAX_PLAYERS)  # each seat's net, as it looked just after this move
    values = np.zeros(MOVES)
    for state in range(states):
        expected[:] = np.nan
        for turn in range(turns - 1, -1, -1):
            at = turn, state
            spot, action, value, surprise = spots[at], actions[at], 0.0, 0.0
            if done[at]:
                for seat in range(MAX_PLAYERS):
                    expected[seat] = nets[turn, state, seat]
            for move in range(MOVES):
                values[move] = spot.base[move] + spot.scale[move] * guesses[turn, state, move]
                value += chances[turn, state, move] * values[move]
            # Judging a late move just when its sequel fell in the window would favour short hands.
            longest_wait = 1 if spot.other != NOBODY else 2 * spot.opponents + 1
            is_known = not np.isnan(expected[spot.seat])  # An all-in must wait for the hand's end.
            if action != FOLD and turn + longest_wait < turns and is_known:
                surprise = expected[spot.seat] + spot.paid - values[action]
                errors[turn, state, action] = surprise / spot.scale[action]
            for move in range(MOVES):
                gain = chances[turn, state, move] * (values[move] - value)
                gain += (move == action) * correction * odds[at] * surprise
                gains[turn, state, move] = gain / spot.worth
            expected[spot.seat] = value + trace * min(odds[at], 1) * surprise - spot.paid
            if spot.other != NOBODY:
                expected[spot.other] = spot.dead - expected[spot.seat]
            if is_handed[at]:
                expected[:] = np.nan
