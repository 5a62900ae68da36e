"""Ordering hole cards by how they fare against a random hand, for ranges such as `20%`."""

from functools import lru_cache
from itertools import permutations

import numpy as np

from sevenstud.errors import StudError
from sevenstud.kernels.percentiles import play_random_hands
from sevenstud.kernels.tables import Array, cards_outside, key_and_mask

# With a fixed seed the order never varies. Each holding's equity is good to about 0.3 points.
TRIALS = 1_500_000
SEED = 7

_CARDS = np.arange(52)
_SUIT_SWAPS = [_CARDS & ~3 | np.array(suits)[_CARDS & 3] for suits in permutations(range(4))]


def percentiles(door: int, dead: frozenset[int]) -> Array:
    """Return, for each two hole cards, their place in the order as a share from 0 (best) to 1."""
    # Spots that differ only in the names of the suits are worked out once.
    swap = min(_SUIT_SWAPS, key=lambda swap: (swap[door], sorted(swap[list(dead)])))
    places = _percentiles(int(swap[door]), frozenset(swap[list(dead)].tolist()))
    return np.asarray(places[np.ix_(swap, swap)])


@lru_cache(maxsize=256)
def _percentiles(door: int, dead: frozenset[int]) -> Array:
    deck = cards_outside(key_and_mask({door, *dead})[1])
    if len(deck) < 13:
        raise StudError("short_deck", "Too many cards are dead to work out a percentage.")
    counts = play_random_hands(door, deck, TRIALS, SEED)
    alike = [s for s in _SUIT_SWAPS if s[door] == door and set(s[list(dead)].tolist()) == dead]
    half_pots, deals = (
        np.sum([each[np.ix_(swap, swap)] for swap in alike], axis=0) for each in counts
    )
    low, high = deck[np.array(np.triu_indices(len(deck), 1))]
    order = np.argsort(-half_pots[low, high] / deals[low, high], kind="stable")
    places = np.full((52, 52), np.inf)
    places[low[order], high[order]] = (np.arange(len(order)) + 0.5) / len(order)
    return np.asarray(np.minimum(places, places.T))
