"""How a finished hand does against all the ranks that a board may hide."""

from functools import cache
from itertools import combinations_with_replacement
from typing import Any

import numpy as np

from sevenstud.kernels.arrays import Array
from sevenstud.kernels.compiling import kernel, part, summing_part
from sevenstud.kernels.evaluator import value_of
from sevenstud.kernels.lookups import BIT, KEY
from sevenstud.kernels.lows import low_of, qualifying
from sevenstud.kernels.masks import (
    DRAW_KEY,
    TRIPLES,
    draws_in,
    live_counts,
    ranks_key,
    ways_to_hold,
)
from sevenstud.kernels.simulator.state import HILO, RAZZ, UNKNOWN, State

# Four up cards for each mix of ranks, in the order of their keys.
_BOARDS = np.array(
    [
        [4 * rank + ranks[:place].count(rank) for place, rank in enumerate(ranks)]
        for ranks in combinations_with_replacement(range(13), 4)
    ]
)
_BOARD_KEYS, _ORDER = np.unique(KEY[_BOARDS].sum(axis=1) & 0xFFFF_FFFF, return_index=True)
# A board's value with each draw under it, as a high hand and as a low.
_VALUES = np.dtype([("high", np.int16, (TRIPLES,)), ("low", np.int16, (TRIPLES,))])


@cache
def board_values() -> Array:
    """Looking them up in order is five times as quick as rating each hand."""
    values = np.zeros(len(_BOARDS), _VALUES)
    _rate_boards(values, BIT[_BOARDS[_ORDER]].sum(axis=1))
    return values


@kernel
def _rate_boards(values: Array, boards: Array) -> None:
    for row in range(len(boards)):
        _rate_draws(values[row], boards[row], 0, TRIPLES)


@part
def _rate_draws(values: Any, board: int, first: int, last: int) -> None:
    key, live = ranks_key(board), live_counts(board)
    for draw in range(first, last):
        if ways_to_hold(draw, live):
            values.high[draw - first] = value_of(key + DRAW_KEY[draw], 0)
            values.low[draw - first] = low_of(key + DRAW_KEY[draw])


@part
def values_of(state: State, board: int, boards: Array) -> Array:
    """The first row is this board's. The `board_values` have none with a common card."""
    if state.common == UNKNOWN:
        return boards[np.searchsorted(_BOARD_KEYS, ranks_key(board)) :]
    values, (first, last) = np.zeros(1, _VALUES), draws_in(state)
    _rate_draws(values[0], board, first, last)
    return values


@summing_part
def count_showdowns(state: State, his: Any, seen: int, main: int, low: int) -> tuple[Any, ...]:
    """Count the ways that his down cards can lie: in all, and where the hand wins and ties, wins
    and ties for low, scoops, and is scooped."""
    (first, last), live = draws_in(state), live_counts(seen)
    mains, has_low = (
        his.low if state.setup.variant == RAZZ else his.high,
        state.setup.variant == HILO,
    )
    total = wins = ties = low_wins = low_ties = scoops = scooped = none = np.float32(0)
    for n in range(last - first):
        draw: Any = np.uint64(first + n)  # With no sign to test, many are done at once.
        ways = ways_to_hold(draw, live)
        total += ways
        wins += ways if main > mains[n] else none
        ties += ways if main == mains[n] else none
        if has_low:
            his_low = qualifying(his.low[n])
            low_wins += ways if low > his_low else none
            low_ties += ways if low == his_low else none
            scoops += ways if (main > mains[n]) & (his_low < max(low, 1)) else none
            scooped += ways if (main < mains[n]) & (low < max(his_low, 1)) else none
    return total, wins, ties, low_wins, low_ties, scoops, scooped
