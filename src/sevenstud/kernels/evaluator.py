"""Rating seven cards in a few nanoseconds."""

import numpy as np

from sevenstud.kernels.arrays import Array
from sevenstud.kernels.compiling import inline, kernel
from sevenstud.kernels.lookups import (
    BIT,
    COLUMN,
    FLUSH_VALUE,
    HIGH_SHIFT,
    KEY,
    PLAIN_VALUE,
    ROW,
    SUIT_SHIFT,
)


@inline
def value_of(key: int, mask: int) -> int:
    # Adding three carries a count of five into the top bit of its suit's four.
    flush = ((key >> SUIT_SHIFT) + 0x3333) & 0x8888
    if flush:
        suit = (flush > 0x8) + (flush > 0x80) + (flush > 0x800)
        return np.int64(FLUSH_VALUE[(mask >> 13 * suit) & 0x1FFF])  # type: ignore[return-value]
    place = ROW[key & (1 << HIGH_SHIFT) - 1] + COLUMN[(key >> HIGH_SHIFT) & 0x3FFF]
    return np.int64(PLAIN_VALUE[place])  # type: ignore[return-value]


@kernel
def rate_rows(cards: Array, values: Array) -> int:
    """Fill `values` from each seven `cards`. Return the first row that repeats a card, or -1."""
    for row in range(len(values)):
        key = mask = total = 0
        for place in range(7):
            card = cards[np.uint64(7 * row + place)]
            key += KEY[card]
            mask |= BIT[card]
            total += BIT[card]
        if mask != total:
            return row
        values[row] = value_of(key, mask)
    return -1
