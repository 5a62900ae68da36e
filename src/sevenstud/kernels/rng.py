"""Random numbers inside kernels."""

from typing import Any

import numpy as np

from sevenstud.kernels.arrays import Array
from sevenstud.kernels.compiling import inline
from sevenstud.kernels.lookups import BIT, KEY

_STEP = np.uint64(0x9E3779B97F4A7C15)
_MIXERS = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)
_FRACTION_BITS = 57  # Times a deck of 52 it still fits a signed word.


@inline
def advance(state: Any) -> tuple[Any, int]:
    """SplitMix64. Return the next state, and a random fraction in 57 bits."""
    state += _STEP
    mixed = (state ^ state >> np.uint64(30)) * _MIXERS[0]
    mixed = (mixed ^ mixed >> np.uint64(27)) * _MIXERS[1]
    mixed ^= mixed >> np.uint64(31)
    return state, np.int64(mixed >> np.uint64(64 - _FRACTION_BITS))  # type: ignore[return-value]


@inline
def split(fraction: int, choices: int) -> tuple[int, int]:
    """Spend some of a fraction on one of up to 64 choices, and return the rest of it too."""
    product = fraction * choices
    return product >> _FRACTION_BITS, product & (1 << _FRACTION_BITS) - 1


@inline
def scaled(fraction: int) -> float:
    return (fraction >> _FRACTION_BITS - 53) / 2.0**53


@inline
def draw_cards(
    state: Any, deck: Array, left: int, need: int, taken: int
) -> tuple[Any, int, int, int]:
    """Draw from the first `left` cards of `deck`, moving them behind it and passing over `taken`.

    Return the next state, the new `left`, and the key and mask of the cards.
    """
    key = mask = fraction = uses = 0
    while need:
        # Five draws leave 28 bits of a fraction unspent, so their bias is below 1 in 10**8.
        if not uses:
            state, fraction = advance(state)
            uses = 5
        place, fraction = split(fraction, left)
        uses -= 1
        left -= 1
        card = deck[np.uint64(place)]
        deck[np.uint64(place)] = deck[np.uint64(left)]
        deck[np.uint64(left)] = card
        if not BIT[card] & taken:
            key += KEY[card]
            mask |= BIT[card]
            need -= 1
    return state, left, key, mask
