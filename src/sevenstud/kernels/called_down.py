"""Dealing a heads-up hand out, against each of many holdings."""

import numpy as np

from sevenstud.kernels.arrays import Array
from sevenstud.kernels.compiling import kernel
from sevenstud.kernels.evaluator import value_of
from sevenstud.kernels.lows import low_of, qualifying
from sevenstud.kernels.rng import draw_cards


@kernel
def mean_shares(
    own_key: int,
    own_mask: int,
    keys: Array,
    masks: Array,
    need: int,
    deck: Array,
    counts_high: bool,
    counts_low: bool,
    trials: int,
    state: np.uint64,
) -> Array:
    """Return one player's share of the pot against each holding. Each is to get `need` cards."""
    shares = np.zeros(len(keys))
    for row in range(len(keys)):
        for _ in range(trials):
            state, left, key, mask = draw_cards(state, deck, len(deck), need, masks[row])
            state, _, his_key, his_mask = draw_cards(state, deck, left, need, masks[row])
            key, his_key = key + own_key, his_key + keys[row]
            leads = ways = 0
            if counts_high:
                his = value_of(his_key, his_mask | masks[row])
                leads, ways = np.sign(value_of(key, mask | own_mask) - his), 1
            if counts_low:
                low, his = low_of(key), low_of(his_key)
                if not counts_high or qualifying(max(low, his)):  # R22
                    leads, ways = leads + np.sign(low - his), ways + 1
            shares[row] += (1 + leads / ways) / 2
    return shares / trials
