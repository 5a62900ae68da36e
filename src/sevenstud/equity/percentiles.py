"""Ordering hole cards by how they fare against a random hand, for ranges such as `20%`."""

from functools import lru_cache
from itertools import permutations

import numpy as np

from sevenstud.equity.chance import draw_cards
from sevenstud.equity.compiling import kernel
from sevenstud.equity.evaluator import value_of
from sevenstud.equity.tables import BIT, KEY, Array, cards_outside, key_and_mask
from sevenstud.errors import StudError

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
    counts = np.zeros((52, 52), np.int64)
    _play_random_hands(door, deck.astype(np.uint8), np.uint64(SEED), counts)
    counts += counts.T
    alike = [s for s in _SUIT_SWAPS if s[door] == door and set(s[list(dead)].tolist()) == dead]
    pooled = sum(counts[np.ix_(swap, swap)] for swap in alike)
    low, high = deck[np.array(np.triu_indices(len(deck), 1))]
    pairs = np.asarray(pooled)[low, high]
    order = np.argsort(-(pairs & 0xFFFFFFFF) / (pairs >> 32), kind="stable")
    places = np.full((52, 52), np.inf)
    places[low[order], high[order]] = (np.arange(len(order)) + 0.5) / len(order)
    return np.asarray(np.minimum(places, places.T))


@kernel
def _play_random_hands(door: int, deck: Array, state: np.uint64, counts: Array) -> None:
    """Any two of a hand's six other cards could be its hole cards, so a deal scores 15 holdings.

    `counts` holds deals in its high half, and half-pots won in its low half.
    """
    for _ in range(TRIALS):
        state, left, key, mask = draw_cards(state, deck, len(deck), 6, 0)
        state, _, his_key, his_mask = draw_cards(state, deck, left, 7, 0)
        mine, his = value_of(key + KEY[door], mask | BIT[door]), value_of(his_key, his_mask)
        score = (1 << 32) + (mine > his) + (mine >= his)
        for one in range(left, left + 5):
            for other in range(one + 1, left + 6):
                counts[deck[np.uint64(one)], deck[np.uint64(other)]] += score
