"""Every set of down cards that a player may have, each with a number.

Only the `suits` that matter are told apart. Sets that differ in no other way are one, which stands
for several `ways`.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations, permutations
from typing import NamedTuple

import numpy as np

from sevenstud.kernels.arrays import Array
from sevenstud.kernels.lanes import LANES
from sevenstud.kernels.solver.showdown import PARTS, Overlaps


class CardSets:
    def __init__(self, unseen: Array, size: int, suits: Sequence[int] = range(4)) -> None:
        labels = (unseen >> 2) * 5 + np.where(np.isin(unseen & 3, suits), unseen & 3, 4)
        _, kinds, counts = np.unique(labels, return_inverse=True, return_counts=True)
        self._kinds = np.zeros(52, np.intp)
        self._kinds[unseen] = kinds
        self._counts, self.size = tuple(counts.tolist()), size
        self._listing = _list(self._counts, size)
        self.cards: Array = unseen[kinds.argsort(kind="stable")][self._listing.places]
        self.ways = self._listing.ways

    def __len__(self) -> int:
        return len(self.ways)

    @property
    def blocks(self) -> int:
        return -(-len(self) // LANES)

    @property
    def overlaps(self) -> Overlaps:
        return _overlaps(self._counts, self.size)

    def numbers(self, holdings: Array) -> Array:
        """Each holding must have different cards that are all unseen, in any order."""
        places = 0
        for cards in holdings.T:
            places = places * len(self._counts) + self._kinds.take(cards)
        return np.asarray(self._listing.numbers.take(places))

    def unblocked(self, weights: Array) -> Array:
        """Return, for each set, the weight of those that share no card with it."""
        parts, _, signs, own_sign, _ = self.overlaps
        parts, whole = parts[: len(self)], weights * self.ways
        sums = np.bincount(parts.reshape(-1), whole.repeat(PARTS), len(signs))
        # The kernels' signs are rounded, and here the terms must cancel.
        shares = sums / np.rint(1 / np.where(signs, signs, np.nan))
        left = whole.sum() + np.nan_to_num(shares)[parts] @ np.ones(PARTS) + own_sign * weights
        return np.where(left > 1e-9 * whole.sum(), left, 0)

    def from_pairs(self, weights: Array) -> Array:
        """Return the weight of each set of three, once each pair has had each last card."""
        return np.asarray(weights[self.overlaps.parts[: len(self), :3]].sum(axis=1))


class _Listing(NamedTuple):
    """A card's *kind* is its place among the unseen cards that are told apart."""

    kinds: Array
    places: Array  # among the unseen cards in order of kind, of one way to hold each set
    ways: Array
    numbers: Array  # by the kind of each card


@lru_cache(maxsize=64)
def _list(counts: tuple[int, ...], size: int) -> _Listing:
    """List the sets of `size` cards, where there are so many cards of each kind."""
    shape, supply = (len(counts),) * size, np.array(counts)
    kinds = np.argwhere((np.diff(np.indices(shape, np.int8), axis=0) >= 0).all(axis=0))
    repeats = np.zeros_like(kinds)
    for place in range(1, size):
        repeats[:, place] = (kinds[:, place] == kinds[:, place - 1]) * (repeats[:, place - 1] + 1)
    ways = np.rint(((supply[kinds] - repeats) / (repeats + 1)).prod(axis=1))
    kinds, repeats, ways = kinds[ways > 0], repeats[ways > 0], ways[ways > 0]
    numbers = np.zeros(shape, np.int16)
    for order in permutations(kinds.T):
        numbers[order] = np.arange(len(kinds))
    return _Listing(kinds, (supply.cumsum() - supply)[kinds] + repeats, ways, numbers)


@lru_cache(maxsize=64)
def _overlaps(counts: tuple[int, ...], size: int) -> Overlaps:
    whole = _list(counts, size)
    columns: list[Array] = []
    signs: list[float] = []
    for fewer in range(size - 1, 0, -1):
        part = _list(counts, fewer)
        columns += [len(signs) + part.numbers[some] for some in combinations(whole.kinds.T, fewer)]
        signs += ((-1) ** fewer / part.ways).tolist()
    while len(columns) < PARTS:  # A pair has only two parts. The rest count for nothing.
        columns.append(np.full(len(whole.ways), len(signs)))
        signs.append(0)
    pairs = _list(counts, 2).kinds[: None if size == 3 else 0]
    spare = (0, -len(whole.ways) % LANES)
    return Overlaps(
        parts=np.pad(np.column_stack(columns).astype(np.uint16), (spare, (0, 0))),
        ways=np.pad(whole.ways.astype(np.float32), spare),
        signs=np.array(signs, np.float32),
        own_sign=(-1.0) ** size,
        cards_of_pairs=(len(pairs) + pairs).astype(np.uint16, "C"),
    )
