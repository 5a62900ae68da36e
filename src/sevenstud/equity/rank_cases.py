"""Putting together the choices of holdings that differ only in their suits, for razz."""

from collections.abc import Iterator
from math import comb, prod

import numpy as np

from sevenstud.equity.spot import Spot
from sevenstud.kernels.arrays import Array
from sevenstud.kernels.holdings import Holdings
from sevenstud.kernels.lookups import BIT, SUIT_SHIFT

_MOST_LISTED = 2_000_000  # choices of holdings in memory at once

# Each player's key and mask, and the number of choices of holdings that they stand for.
Case = tuple[tuple[int, ...], tuple[int, ...], int]


def count_cases(spot: Spot) -> int:
    """Return how many cases there can be at most."""
    return prod(int(_rank_groups(player).max()) + 1 for player in spot.players)


def can_list_cases(spot: Spot) -> bool:
    sizes = [len(player.keys) for player in spot.players]
    if prod(sizes) <= _MOST_LISTED:
        return True
    return count_cases(spot) * max(sizes) <= _MOST_LISTED and _is_suitless(spot)


def cases_by_rank(spot: Spot) -> Iterator[Case]:
    """Yield one case for each mix of ranks that the players can hold together."""
    players = spot.players
    sizes = [len(player.keys) for player in players]
    # Without suits, one choice leaves the later players as many holdings as any of the same ranks.
    merges_early = prod(sizes) > max(sizes) and _is_suitless(spot)
    taken, groups, choices = np.zeros((3, 1), np.int64)
    alike = np.ones(1, np.int64)
    for player in players:
        own = _rank_groups(player)
        rows, picks = np.nonzero(taken[:, None] & player.masks == 0)
        taken, alike = taken[rows] | player.masks[picks], alike[rows]
        groups = groups[rows] * (own.max() + 1) + own[picks]
        choices = choices[rows] * len(own) + picks
        if merges_early or player is players[-1]:
            _, kept, places = np.unique(groups, return_index=True, return_inverse=True)
            totals = np.zeros(len(kept), np.int64)
            np.add.at(totals, places, alike)
            taken, groups, choices, alike = taken[kept], groups[kept], choices[kept], totals
    for choice, count in zip(choices, alike.tolist(), strict=True):
        chosen = zip(players, np.unravel_index(choice, sizes), strict=True)
        keys, masks = zip(*[(int(p.keys[at]), int(p.masks[at])) for p, at in chosen], strict=True)
        yield keys, masks, count


def _rank_groups(player: Holdings) -> Array:
    """Number his holdings so that those with the same ranks have the same number."""
    return np.unique(player.keys & (1 << SUIT_SHIFT) - 1, return_inverse=True)[1]


def _is_suitless(spot: Spot) -> bool:
    """Whether every range treats alike all the cards of a rank that nobody surely holds."""
    free = ~(spot.dead + sum(player.certain for player in spot.players))
    left = _of_each_rank(free)
    for player in spot.players:
        masks, firsts, repeats = np.unique(player.masks, return_index=True, return_counts=True)
        groups = _rank_groups(player)[firsts]
        _, examples, sizes = np.unique(groups, return_index=True, return_counts=True)
        every = [prod(map(comb, left, _of_each_rank(mask & free))) for mask in masks[examples]]
        if sizes.tolist() != every or (repeats != repeats[examples][groups]).any():
            return False
    return True


def _of_each_rank(mask: int) -> list[int]:
    return list((BIT & mask != 0).reshape(13, 4).sum(axis=1))
