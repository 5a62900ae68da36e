"""Counting every deal of razz, by ranks alone.

A *draw* is the ranks that a player is still to get. It stands for all the sets of cards with them.
"""

from dataclasses import dataclass
from functools import cache
from itertools import combinations_with_replacement
from math import comb, prod

import numpy as np

from sevenstud.kernels.arrays import Array
from sevenstud.kernels.compiling import kernel
from sevenstud.kernels.exact import deal_count
from sevenstud.kernels.lookups import KEY
from sevenstud.kernels.lows import LOW_KIND, LOW_KINDS, low_values
from sevenstud.kernels.tally import HALVED, LOWS, add_showdowns, new_tally
from sevenstud.kernels.winners import contest

_CHOOSE = np.array([[comb(n, k) for k in range(8)] for n in range(8)])
_SIGN = np.array([(-1) ** subset.bit_count() for subset in range(1 << 7)])
_SHIFTS = 4 * np.arange(13)  # A packed set of ranks has four bits for the number of each.


@dataclass(frozen=True, slots=True)
class _Draws:
    """All the draws of one size, a row each."""

    ranks: Array  # in order
    counts: Array  # of each of `ranks`, where it first appears, and then 0
    keys: Array

    def ways(self, left: Array) -> Array:
        """How many sets of cards each stands for, with so many cards of each rank left."""
        return np.asarray(_CHOOSE[left[self.ranks], self.counts].prod(axis=1))


@cache
def _draws(size: int) -> _Draws:
    ranks = np.array(list(combinations_with_replacement(range(13), size)), np.int64)
    counts = (ranks[:, :, None] == ranks[:, None, :]).sum(axis=2)
    counts[:, 1:] *= ranks[:, 1:] != ranks[:, :-1]
    return _Draws(ranks, counts, KEY[4 * ranks].sum(axis=1))


@cache
def _parts(size: int) -> Array:
    """Number every subset of each draw, the whole of it last. Equal ranks get equal numbers."""
    ranks = _draws(size).ranks
    # The combinatorial number system with repeats, and each size of set after the last.
    steps = np.array(
        [[comb(rank + n, n + 1) + comb(12 + n, n) for n in range(7)] for rank in range(13)],
        np.uint32,
    )
    numbers = np.zeros((len(ranks), 1), np.uint32)
    for slot in range(size):
        sizes = [subset.bit_count() for subset in range(1 << slot)]
        numbers = np.hstack([numbers, numbers + steps[:, sizes][ranks[:, slot]]])
    return np.ascontiguousarray(numbers)


def work(deck: int, needs: list[int]) -> float:
    """Guess how many nanoseconds `count_deals` takes."""
    rows = [min(comb(12 + need, need), comb(deck, need)) for need in needs]
    listing = sum(100_000 + 100 * comb(12 + need, need) for need in needs)
    if len(needs) == 2:
        return listing + sum(4 * count * 2**need for count, need in zip(rows, needs, strict=True))
    before = [min(prod(rows[:seat]), deal_count(deck, needs[:seat])) for seat in range(len(needs))]
    tries = zip(before, rows, needs, strict=True)
    return listing + sum(ways * count * (3 + need) for ways, count, need in tries)


def count_deals(keys: list[int], masks: list[int], needs: list[int], deck: Array) -> Array:
    """Tally all the ways to give each player the cards that he `needs` from `deck`."""
    left = np.bincount(deck >> 2, minlength=13)
    tally, deals = new_tally(len(needs)), deal_count(len(deck), needs)
    rows, values, ways = [], [], []
    for own, key, need in zip(tally, keys, needs, strict=True):
        weights = _draws(need).ways(left)
        possible = np.flatnonzero(weights)
        lows = low_values(key + _draws(need).keys[possible])
        order = np.argsort(lows.astype(np.int16), kind="stable")
        rows.append(possible[order])
        values.append(lows[order])
        ways.append(weights[rows[-1]])
        kinds = np.bincount(LOW_KIND[values[-1]], ways[-1], len(LOW_KINDS)).astype(np.int64)
        own[LOWS:HALVED] = kinds * (deals // comb(len(deck), need))
    if len(needs) == 2:
        wins, ties = _heads_up(rows, values, ways, needs, left)
        tally[:, :3] = [deals - wins - ties, wins, ties], [wins, deals - wins - ties, ties]
    else:
        add_showdowns(tally, _multiway(rows, values, needs, left))
    return tally


def _heads_up(
    rows: list[Array], values: list[Array], ways: list[Array], needs: list[int], left: Array
) -> tuple[int, int]:
    """Count the first player's wins and ties."""
    part_ways = np.ones(comb(13 + max(needs), 13), np.int64)
    for size in range(min(needs) + 1):  # No larger part is in both players' draws.
        part_ways[_parts(size)[:, -1]] = _draws(size).ways(left)
    mine, his = (_parts(need)[own] for need, own in zip(needs, rows, strict=True))
    wins, wins_or_ties = (
        _sweep_ranks(
            mine, ways[0], np.searchsorted(values[1], values[0], side), his, ways[1], part_ways
        )
        for side in ("left", "right")
    )
    return wins, wins_or_ties - wins


@kernel
def _sweep_ranks(
    mine: Array, my_ways: Array, beaten: Array, his: Array, his_ways: Array, part_ways: Array
) -> int:
    """Count the deals in which each of my draws meets one of the first `beaten` of his.

    This is `exact.sweep` by ranks. `holding` adds up all the sets of cards with a part's ranks,
    and each is in equally many of his completions, so a division gives the count for one of them.
    """
    holding = np.zeros(len(part_ways), np.int64)
    total = entered = 0
    for row in range(len(mine)):
        while entered < beaten[row]:
            for subset in range(his.shape[1]):
                holding[his[entered, subset]] += his_ways[entered]
            entered += 1
        for subset in range(mine.shape[1]):
            part = mine[row, subset]
            if holding[part]:
                total += my_ways[row] * _SIGN[subset] * (holding[part] // part_ways[part])
    return total


def _multiway(rows: list[Array], values: list[Array], needs: list[int], left: Array) -> Array:
    """Count the deals by the mask of their winners."""
    starts = np.cumsum([0, *map(len, rows)])
    shifts, counts = np.zeros((2, starts[-1], max(needs)), np.int64)
    for start, own, need in zip(starts[:-1], rows, needs, strict=True):
        shifts[start : start + len(own), :need] = _SHIFTS[_draws(need).ranks[own]]
        counts[start : start + len(own), :need] = _draws(need).counts[own]
    showdowns = np.zeros(1 << len(needs), np.int64)
    packed = int((left << _SHIFTS).sum())
    _deal_ranks(shifts, counts, np.concatenate(values), starts, np.array(needs), packed, showdowns)
    return showdowns[:, None]


@kernel
def _deal_ranks(
    shifts: Array,
    counts: Array,
    values: Array,
    starts: Array,
    needs: Array,
    deck: int,
    showdowns: Array,
) -> None:
    """Visit every choice of one draw for each player that the packed `deck` has the cards for."""
    # For each seat: his next draw, and the deck, the deals and the leaders that reach him.
    stack = np.zeros((len(needs), 4), np.int64)
    stack[0, 1], stack[0, 2] = deck, 1
    seat = 0
    while seat >= 0:
        first, left, deals, leaders = stack[seat, 0], stack[seat, 1], stack[seat, 2], stack[seat, 3]
        for row in range(np.uint64(first), np.uint64(starts[seat + 1])):
            ways, drawn = deals, 0
            for slot in range(needs[seat]):
                shift, count = shifts[row, slot], counts[row, slot]
                ways *= _CHOOSE[left >> shift & 7, count & 7]
                drawn += count << shift
            new_leaders = contest(leaders, values[row], seat)
            if seat + 1 == len(needs):
                showdowns[new_leaders & 0xFF] += ways
            elif ways:
                stack[seat, 0] = row + 1
                seat += 1
                stack[seat, 0], stack[seat, 1] = starts[seat], left - drawn
                stack[seat, 2], stack[seat, 3] = ways, new_leaders
                break
        else:
            seat -= 1
