"""The lookup arrays that rate seven cards.

A hand is two sums over its cards. Its *key* counts ranks in base five, deuce to eight in bits 0-16
and nine to ace in bits 17-30, and counts suits in four bits each from bit 32. Its *mask* has one
bit for each card, 13 to a suit. A *value* is a hand's place among all distinct strengths.
"""

from collections.abc import Iterable

import numpy as np

from sevenstud.kernels.arrays import Array
from sevenstud.ranking import Category

LOW_RANKS, HIGH_RANKS = 7, 6
HIGH_SHIFT, SUIT_SHIFT = 17, 32

_RANK_KEYS = [5**n for n in range(LOW_RANKS)] + [5**n << HIGH_SHIFT for n in range(HIGH_RANKS)]
KEY = np.array([_RANK_KEYS[card >> 2] + (1 << SUIT_SHIFT + 4 * (card & 3)) for card in range(52)])
BIT = np.array([1 << 13 * (card & 3) + (card >> 2) for card in range(52)])
_KEYS, _BITS = KEY.tolist(), BIT.tolist()


def key_and_mask(cards: Iterable[int]) -> tuple[int, int]:
    key = mask = 0
    for card in cards:
        key, mask = key + _KEYS[card], mask | _BITS[card]
    return key, mask


def cards_outside(mask: int) -> Array:
    return np.flatnonzero(BIT & mask == 0)


# These are indexed by a set of ranks. Within a category, sets of one size compare as numbers.
_SETS = np.arange(1 << 13)
_SIZE = sum(_SETS >> rank & 1 for rank in range(13))
_HIGHEST = (1 << np.frexp(_SETS)[1].astype(np.int64)) >> 1
_STRAIGHT = np.zeros_like(_SETS)
for _top, _run in enumerate([0b1_0000_0000_1111, *(0b11111 << low for low in range(9))], 1):
    _STRAIGHT[_SETS & _run == _run] = _top


def _best(ranks: Array, count: int) -> Array:
    rest = ranks
    for _ in range(count):
        rest = rest ^ _HIGHEST[rest]
    return np.asarray(ranks ^ rest)


def _strength(category: Category, made: Array, kickers: Array | int = 0) -> Array:
    return np.asarray(int(category) << 26 | made << 13 | kickers)


def _rate_ranks(once: Array, twice: Array, thrice: Array, quads: Array) -> Array:
    """Rate hands without a flush, from the ranks held at least once, twice and so on."""
    trips, pairs, run = _HIGHEST[thrice], _best(twice, 2), _STRAIGHT[once]
    kinds = [
        (quads > 0, _strength(Category.FOUR_OF_A_KIND, quads, _HIGHEST[once ^ quads])),
        (
            (trips > 0) & (twice > trips),
            _strength(Category.FULL_HOUSE, trips, _HIGHEST[twice ^ trips]),
        ),
        (run > 0, _strength(Category.STRAIGHT, run)),
        (trips > 0, _strength(Category.THREE_OF_A_KIND, trips, _best(once ^ trips, 2))),
        (pairs > _HIGHEST[twice], _strength(Category.TWO_PAIR, pairs, _HIGHEST[once ^ pairs])),
        (twice > 0, _strength(Category.PAIR, twice, _best(once ^ twice, 3))),
    ]
    high_card = _strength(Category.HIGH_CARD, _best(once, 5))
    return np.select([test for test, _ in kinds], [rated for _, rated in kinds], high_card)


def _halves(ranks: int) -> tuple[Array, Array, Array]:
    """List the ways to hold up to seven cards of some ranks: key, size, and the four rank sets."""
    keys, sizes, sets = np.zeros(1, int), np.zeros(1, int), np.zeros((1, 4), int)
    for rank in range(ranks):
        ways, held = np.nonzero(sizes[:, None] + np.arange(5) <= 7)
        keys, sizes = keys[ways] + held * 5**rank, sizes[ways] + held
        sets = sets[ways] | (held[:, None] > np.arange(4)) << rank
    return keys, sizes, sets


def _build() -> tuple[Array, Array, Array, Array, Array, Array]:
    low_keys, low_sizes, low_sets = _halves(LOW_RANKS)
    high_keys, high_sizes, high_sets = _halves(HIGH_RANKS)
    # Each low half gets a row, with a column for each high half that makes it up to seven cards.
    row, column = np.zeros(5**LOW_RANKS, np.uint16), np.zeros(5**HIGH_RANKS, np.uint16)
    hands, start = [], 0
    for size in range(8):
        low, high = low_sizes == size, high_sizes == 7 - size
        row[low_keys[low]] = start + np.arange(low.sum()) * high.sum()
        column[high_keys[high]] = np.arange(high.sum())
        hands.append((low_sets[low, None] | high_sets[high] << LOW_RANKS).reshape(-1, 4))
        start += len(hands[-1])
    rank_sets = np.concatenate(hands)
    plain = _rate_ranks(*rank_sets.T)
    flushes = np.where(
        _STRAIGHT > 0,
        _strength(Category.STRAIGHT_FLUSH, _STRAIGHT),
        _strength(Category.FLUSH, _best(_SETS, 5)),
    )
    flushes[_SIZE < 5] = plain[0]  # never looked up
    strengths, values = np.unique(np.concatenate([plain, flushes]), return_inverse=True)
    values = values.astype(np.int16)
    return (
        row,
        column,
        values[:start].copy(),
        values[start:].copy(),
        (strengths >> 26).astype(np.uint8),
        rank_sets,
    )


# RANK_SETS has the ranks held at least once, twice and so on, for each place in PLAIN_VALUE.
ROW, COLUMN, PLAIN_VALUE, FLUSH_VALUE, CATEGORY, RANK_SETS = _build()
VALUES = len(CATEGORY)
