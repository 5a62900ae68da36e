"""Playing every pair of hole cards against a random hand."""

import numpy as np

from sevenstud.kernels.compiling import kernel
from sevenstud.kernels.evaluator import value_of
from sevenstud.kernels.rng import draw_cards
from sevenstud.kernels.tables import BIT, KEY, Array


def play_random_hands(door: int, deck: Array, trials: int, seed: int) -> tuple[Array, Array]:
    """Return, for each two hole cards under `door`, the half-pots won and the deals played."""
    counts = np.zeros((52, 52), np.int64)
    _play_random_hands(door, deck.astype(np.uint8), trials, np.uint64(seed), counts)
    counts += counts.T
    return counts & 0xFFFFFFFF, counts >> 32


@kernel
def _play_random_hands(
    door: int, deck: Array, trials: int, state: np.uint64, counts: Array
) -> None:
    """Any two of a hand's six other cards could be its hole cards, so a deal scores 15 holdings.

    `counts` holds deals in its high half, and half-pots won in its low half.
    """
    for _ in range(trials):
        state, left, key, mask = draw_cards(state, deck, len(deck), 6, 0)
        state, _, his_key, his_mask = draw_cards(state, deck, left, 7, 0)
        mine, his = value_of(key + KEY[door], mask | BIT[door]), value_of(his_key, his_mask)
        score = (1 << 32) + (mine > his) + (mine >= his)
        for one in range(left, left + 5):
            for other in range(one + 1, left + 6):
                counts[deck[np.uint64(one)], deck[np.uint64(other)]] += score
