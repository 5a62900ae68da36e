"""Playing every pair of hole cards against a random hand."""

import numpy as np

from sevenstud.engine.variants import Variant
from sevenstud.kernels.arrays import Array
from sevenstud.kernels.compiling import kernel
from sevenstud.kernels.evaluator import value_of
from sevenstud.kernels.lookups import BIT, KEY
from sevenstud.kernels.lows import low_of, qualifying
from sevenstud.kernels.rng import draw_cards


def play_random_hands(
    door: int, deck: Array, trials: int, seed: int, variant: Variant
) -> tuple[Array, Array]:
    """Return, for each two hole cards under `door`, the quarter-pots won and the deals played."""
    counts = np.zeros((52, 52), np.int64)
    ways = variant.counts_high, variant.low is not None
    _play_random_hands(door, deck.astype(np.uint8), trials, np.uint64(seed), *ways, counts)
    counts += counts.T
    return counts & 0xFFFFFFFF, counts >> 32


@kernel
def _play_random_hands(
    door: int,
    deck: Array,
    trials: int,
    state: np.uint64,
    counts_high: bool,
    counts_low: bool,
    counts: Array,
) -> None:
    """Any two of a hand's six other cards could be its hole cards, so a deal scores 15 holdings.

    `counts` holds deals in its high half, and quarter-pots won in its low half.
    """
    for _ in range(trials):
        state, left, key, mask = draw_cards(state, deck, len(deck), 6, 0)
        state, _, his_key, his_mask = draw_cards(state, deck, left, 7, 0)
        key, mask = key + KEY[door], mask | BIT[door]
        if counts_high:
            mine, his = value_of(key, mask), value_of(his_key, his_mask)
        else:
            mine, his = low_of(key), low_of(his_key)
        first_half = second_half = (mine > his) + (mine >= his)
        if counts_high and counts_low:
            mine, his = qualifying(low_of(key)), qualifying(low_of(his_key))
            if mine or his:
                second_half = (mine > his) + (mine >= his)
        score = (1 << 32) + first_half + second_half
        for one in range(left, left + 5):
            for other in range(one + 1, left + 6):
                counts[deck[np.uint64(one)], deck[np.uint64(other)]] += score
