"""Rating many hands at once."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sevenstud.errors import StudError
from sevenstud.kernels.evaluator import rate_rows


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
    row = rate_rows(np.ascontiguousarray(hands, np.uint8).reshape(-1), values)
    if row >= 0:
        raise StudError("duplicate_card", f"A card appears twice in row {row}.")
    return values
