"""Ordering hole cards by how they fare against a random hand, for ranges such as `20%`."""

from functools import lru_cache
from itertools import permutations

import numpy as np

from sevenstud.engine.variants import Variant
from sevenstud.errors import StudError
from sevenstud.kernels.arrays import Array
from sevenstud.kernels.lookups import cards_outside, key_and_mask
from sevenstud.kernels.percentiles import play_random_hands

# With a fixed seed the order never varies. Each holding's equity is good to about 0.3 points.
TRIALS = 1_500_000
SEED = 7

_CARDS = np.arange(52)
_SUIT_SWAPS = [_CARDS & ~3 | np.array(suits)[_CARDS & 3] for suits in permutations(range(4))]


def percentiles(door: int, dead: frozenset[int], variant: Variant) -> Array:
    """Return, for each two hole cards, their place in the order as a share from 0 (best) to 1."""
    # Spots that differ only in the names of the suits are worked out once.
    swap = min(_SUIT_SWAPS, key=lambda swap: (swap[door], sorted(swap[list(dead)])))
    places = _percentiles(int(swap[door]), frozenset(swap[list(dead)].tolist()), variant)
    return np.asarray(places[np.ix_(swap, swap)])


@lru_cache(maxsize=256)
def _percentiles(door: int, dead: frozenset[int], variant: Variant) -> Array:
    deck = cards_outside(key_and_mask({door, *dead})[1])
    if len(deck) < 13:
        raise StudError("short_deck", "Too many cards are dead to work out a percentage.")
    counts = play_random_hands(door, deck, TRIALS, SEED, variant)
    alike = [s for s in _SUIT_SWAPS if s[door] == door and set(s[list(dead)].tolist()) == dead]
    won, deals = (np.sum([each[np.ix_(swap, swap)] for swap in alike], axis=0) for each in counts)
    low, high = deck[np.array(np.triu_indices(len(deck), 1))]
    # Where suits count for nothing, holdings of the same ranks are one group, and stay together.
    names = 52 * low + high if variant.counts_high else 13 * (low >> 2) + (high >> 2)
    _, groups, sizes = np.unique(names, return_inverse=True, return_counts=True)
    equities = np.bincount(groups, won[low, high]) / np.bincount(groups, deals[low, high])
    order = np.argsort(-equities, kind="stable")
    middles = np.empty(len(order))
    middles[order] = np.cumsum(sizes[order]) - sizes[order] / 2
    places = np.full((52, 52), np.inf)
    places[low, high] = middles[groups] / len(groups)
    return np.asarray(np.minimum(places, places.T))
