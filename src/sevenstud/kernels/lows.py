"""Rating seven cards as a low. Only ranks matter, so a hand's key is enough.

A low's *value* is its place among all distinct lows, and the better low has the greater one.
"""

from typing import Any

import numpy as np

from sevenstud.kernels.arrays import Array
from sevenstud.kernels.compiling import inline
from sevenstud.kernels.lookups import COLUMN, HIGH_SHIFT, RANK_SETS, ROW
from sevenstud.lows import EIGHT

# Worst first, as the categories of high hands are.
LOW_KINDS = (
    "pair_or_worse",
    *(f"{top}_low" for top in ("king", "queen", "jack", "ten", "nine", "eight", "seven", "six")),
    "wheel",
)


def _lowest(ranks: Array, count: int) -> Array:
    rest = ranks
    for _ in range(count):
        rest = rest & rest - 1
    return np.asarray(ranks ^ rest)


def _weaknesses() -> Array:
    """Rate every mix of seven ranks, in the order of `RANK_SETS`. The least is the best (R20)."""
    once, twice = ((RANK_SETS[:, :2] << 1 | RANK_SETS[:, :2] >> 12) & 0x1FFF).T  # aces low
    different = sum(once >> rank & 1 for rank in range(13))
    # Each rank short of five costs a pair. With only two ranks, the lower makes a full house.
    short = np.maximum(5 - different, 0)
    paired = np.choose(short, [0, _lowest(twice, 1), _lowest(twice, 2), _lowest(once, 1)])
    return np.asarray(short << 26 | paired << 13 | _lowest(once, 5) ^ paired)


def _build() -> tuple[Array, Array]:
    worths, values = np.unique(-_weaknesses(), return_inverse=True)
    # An unpaired low's weakness is just its set of ranks, whose top bit names it.
    kinds = np.maximum(14 - np.frexp(-worths)[1], 0)
    return values.astype(np.int16), kinds.astype(np.uint8)


_LOW_VALUE, LOW_KIND = _build()
FIRST_QUALIFYING_KIND = 13 - EIGHT
_BEST_NINE = int(np.searchsorted(LOW_KIND, FIRST_QUALIFYING_KIND)) - 1


def low_values(keys: Any) -> Any:
    place = ROW[keys & (1 << HIGH_SHIFT) - 1] + COLUMN[(keys >> HIGH_SHIFT) & 0x3FFF]
    return np.int64(_LOW_VALUE[place])


def qualifying_values(lows: Any) -> Any:
    """Lows as hi-lo counts them: 0 for no low, and from 1 for the worst eight (R22)."""
    return np.maximum(lows - _BEST_NINE, 0)


# The same for one hand, inside a kernel.
low_of, qualifying = inline(low_values), inline(qualifying_values)
