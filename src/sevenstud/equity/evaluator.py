"""Rating seven cards in a few nanoseconds."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sevenstud.equity.compiling import inline, kernel
from sevenstud.equity.tables import (
    BIT,
    COLUMN,
    FLUSH_VALUE,
    HIGH_SHIFT,
    KEY,
    PLAIN_VALUE,
    ROW,
    SUIT_SHIFT,
    Array,
)
from sevenstud.errors import StudError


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
def _rate_rows(cards: Array, values: Array) -> int:
    """Return the first row that repeats a card, or -1."""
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


def evaluate_many(cards: ArrayLike) -> NDArray[np.int16]:
    """Rate each row of an (N, 7) array of cards, `4 * rank + suit`. Better hands rate higher."""
    try:
        hands = np.asarray(cards)
    except ValueError:
        hands = np.empty(0)
    if hands.ndim != 2 or hands.shape[1] != 7 or hands.dtype.kind not in "iu":
        raise StudError("card_count", "The cards must be an array of integers with shape (N, 7).")
    if hands.size and (hands.max() > 51 or (hands.dtype.kind == "i" and hands.min() < 0)):
        raise StudError("bad_card", "Cards are numbered 0 to 51.")
    values = np.empty(len(hands), np.int16)
    row = _rate_rows(np.ascontiguousarray(hands, np.uint8).reshape(-1), values)
    if row >= 0:
        raise StudError("duplicate_card", f"A card appears twice in row {row}.")
    return values
