"""The chart of how hands finish: for each mix of up to six ranks, the spread of its final hands.

A *spread* gives the chance of ending in each of `BINS` grades, worst first. The chart's spreads
know no suits and no dead cards; `spreads.py` allows for both.
"""

from functools import cache
from itertools import product
from typing import Any

import numpy as np

from sevenstud.kernels.arrays import Array
from sevenstud.kernels.compiling import kernel
from sevenstud.kernels.lookups import CATEGORY, COLUMN, HIGH_SHIFT, KEY, PLAIN_VALUE, ROW
from sevenstud.kernels.lows import low_values, qualifying_values
from sevenstud.kernels.simulator.state import HIGH, HILO, RAZZ
from sevenstud.ranking import Category

BINS = 64
HIGH_HANDS, ANY_LOWS, EIGHT_LOWS = range(3)  # the ways of grading a hand
NO_LOW = 0  # the bin, among EIGHT_LOWS
ACE, EIGHT = 12, 6  # as ranks
OPEN_MIXES, FULL_MIXES = 26_950, 49_205  # of up to six ranks, and of seven
CERTAIN = 0xFFFF

_CACHE_LINE = 64
_FLUSH_SHARE = 0.0306  # of seven-card hands

CHART = np.dtype(
    [
        ("spread", np.uint16, (3, OPEN_MIXES, BINS)),
        # Mixes are numbered by size, from 0 for the empty one. This adds a rank to one.
        ("next", np.int32, (OPEN_MIXES, 13)),
        ("grade", np.float32, (3, FULL_MIXES)),  # One between two bins is shared by them.
        ("high_grade", np.float32, (len(CATEGORY),)),  # by value, for flushes
        # By variant, door and the higher hole rank: the set of lower ones that make a good start.
        ("starts", np.int64, (3, 13, 13)),
    ],
    align=True,
)

Chart = Any  # one record of CHART


@cache
def chart() -> Array:
    """Return an array of the one `CHART`."""
    memory = np.zeros(CHART.itemsize + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE  # so that a spread takes two lines, and not three
    charts = memory[start : start + CHART.itemsize].view(CHART)
    entry = charts[0]
    keys, chances, live = _list_mixes(entry["next"])
    plain = PLAIN_VALUE[ROW[keys & (1 << HIGH_SHIFT) - 1] + COLUMN[keys >> HIGH_SHIFT]]
    by_value = np.bincount(plain, chances * (1 - _FLUSH_SHARE), len(CATEGORY))
    flushes = np.flatnonzero(np.equal(CATEGORY, Category.FLUSH))
    by_value[flushes] = _FLUSH_SHARE / len(flushes)
    entry["high_grade"] = _grades(by_value)
    entry["grade"][HIGH_HANDS] = entry["high_grade"][plain]
    lows = low_values(keys)
    entry["grade"][ANY_LOWS] = _grades(np.bincount(lows, chances))[lows]
    entry["grade"][EIGHT_LOWS] = qualifying_values(lows)  # There are few enough for a bin each.
    for variant, door, first, second in product((HIGH, HILO, RAZZ), *[range(13)] * 3):
        if second <= first and _is_good_start(variant, door, first, second):
            entry["starts"][variant, door, first] |= 1 << second
    _average_over_next_card(charts, live)
    return charts


def _list_mixes(following: Array) -> tuple[Array, Array, Array]:
    """Fill in `next`. Return the full mixes' keys and chances, and the open ones' live cards."""
    rank_keys = KEY[::4] & 0xFFFF_FFFF
    keys, live = np.zeros(1, np.int64), np.full((1, 13), 4)
    chances: Array = np.ones(1)
    start, all_live = 0, []
    for size in range(7):
        all_live.append(live)
        mixes, ranks = np.nonzero(live)
        larger, first, numbers = np.unique(keys[mixes] + rank_keys[ranks], True, True)
        following[start + mixes, ranks] = start + len(keys) + numbers
        start, keys = start + len(keys), larger
        chances = np.bincount(numbers, chances[mixes] * live[mixes, ranks] / (52 - size))
        live = live[mixes[first]] - np.eye(13, dtype=int)[ranks[first]]
    return keys, chances, np.concatenate(all_live)


def _grades(chances: Array) -> Array:
    """Grade each value by the share of hands that it beats, more finely among the best."""
    beaten = np.cumsum(chances) - chances / 2
    rarity = np.log(1.004 - beaten) / np.log(0.004)
    return np.asarray(np.clip(0.7 * beaten + 0.3 * rarity, 0, 0.9999) * (BINS - 1))


def _is_good_start(variant: int, door: int, first: int, second: int) -> bool:
    """Whether these are the hole cards that a player who stays in is usually given credit for."""
    has_pair = len({door, first, second}) < 3
    if variant == HIGH:
        return has_pair
    if variant == HILO and (first == second == ACE or (door > EIGHT and has_pair)):
        return True
    return not has_pair and all(rank <= EIGHT or rank == ACE for rank in (first, second))


@kernel
def _average_over_next_card(charts: Array, live: Array) -> None:
    """Each spread is the mean of those that one more card leads to."""
    entry = charts[0]
    spreads = np.empty((OPEN_MIXES, BINS), np.float32)
    for way in range(3):
        for mix in range(OPEN_MIXES - 1, -1, -1):
            left = 0
            for rank in range(13):
                left += live[mix, rank]
            for place in range(BINS):
                spreads[mix, place] = 0
            for rank in range(13):
                chance, larger = np.float32(live[mix, rank] / left), entry.next[mix, rank]
                if larger >= OPEN_MIXES:
                    grade = entry.grade[way, larger - OPEN_MIXES]
                    below = int(grade)
                    spreads[mix, below] += chance * (below + 1 - grade)
                    spreads[mix, below + 1] += chance * (grade - below)
                elif chance:
                    for place in range(BINS):
                        spreads[mix, place] += chance * spreads[larger, place]
            for place in range(BINS):
                entry.spread[way, mix, place] = spreads[mix, place] * CERTAIN + 0.5
