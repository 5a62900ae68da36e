"""Down the tree with one player's range, and back up it with the other's values.

Each player has his own numbers for the *points* of the tree: the start of a betting round is below
16, and the point after his move `m` is `16 + m`. His regrets, sums and locks are stored by block of
sixteen holdings and then by move, so a walk reads them straight through.
"""

from math import inf
from typing import NamedTuple

from sevenstud.kernels.arrays import Array
from sevenstud.kernels.compiling import inline, lean_kernel
from sevenstud.kernels.lanes import (
    LANES,
    Lanes,
    if_above,
    lanes_of,
    load,
    prefetch,
    store,
    transpose,
)

LEARN, BEST, RECORD = range(3)  # what `back_up` does at a decision
NO_LOCK = -1  # in place of a decision's first row of locks
LOCKED = -inf  # in place of a locked move's regret and sum

KEEP_NEGATIVE = 0.25  # the share of a negative regret that lasts to the next iteration
# A holding that never comes to a decision counts this much there, so its play is averaged too.
LEAST_REACH = 1e-3
_NOTHING = 1e-30
_AHEAD = 96  # rows


class Turns(NamedTuple):
    """One player's decisions in some rounds, each after those that lead to it."""

    decisions: Array  # the point before it, its first move, how many, and its first row of locks
    locks: Array  # chances, with 0 for a move that is free


class Payoffs(NamedTuple):
    """What a player gains from each of his `points` until he next decides, or the round ends.

    It is a sum over three of the opponent's points: where he is then, after his fold, and at the
    end of the round. There is a row for each lane, and spare ones gain nothing.
    """

    points: Array
    opponent_points: Array
    gains: Array
    pots: Array  # lanes, for each half: what is played for at the end


@inline
def _shares(weights: Array, row: int, count: int) -> tuple[Lanes, Lanes]:
    """The free moves share 1, as their positive weights or else evenly (regret matching).

    Return the share of each unit of weight, and of each move.
    """
    total, free = lanes_of(0), lanes_of(0)
    for move in range(count):
        weight = load(weights, row + move)
        total += if_above(weight, 0, weight, 0)
        free += if_above(weight, LOCKED, 1, 0)
    share = 1 / if_above(total, _NOTHING, total, free)
    return if_above(total, _NOTHING, share, 0), if_above(total, _NOTHING, 0, share)


@inline
def _chance(weight: Lanes, by_weight: Lanes, even: Lanes) -> Lanes:
    return if_above(weight, LOCKED, if_above(weight, 0, weight, 0) * by_weight + even, 0)


@lean_kernel
def spread_range(
    turns: Turns,
    weights: Array,
    sums: Array,
    share: float,
    starts: Array,
    payoffs: Payoffs,
    gains: Array,
    ends: Array,
    scratch: Array,
) -> None:
    """Follow the opponent's range down from the `starts` of the rounds, as his `weights` play it.

    Add a `share` of his play to his `sums`. For each of his holdings, fill the player's lanes with
    the `gains` from it, and with how much of it comes to the `ends` of the rounds.
    """
    blocks, moves, _ = weights.shape
    locks, points, amounts = turns.locks, payoffs.opponent_points, payoffs.gains
    reach, tile = scratch[0], scratch[1]

    def split(arriving: Lanes, row: int, count: int, lock: int, after: int) -> None:
        by_weight, even = _shares(weights, row, count)
        left, counted = lanes_of(1), (arriving + LEAST_REACH) * share
        for move in range(0 if lock == NO_LOCK else count):
            left -= load(locks, lock + move)
        for move in range(count):
            chance = _chance(load(weights, row + move), by_weight, even)
            if lock != NO_LOCK:
                chance = load(locks, lock + move) + left * chance
            store(reach, after + move, arriving * chance)
            prefetch(weights, row + move + _AHEAD)
            if share:
                store(sums, row + move, load(sums, row + move) + counted * chance)
                prefetch(sums, row + move + _AHEAD)

    for block in range(blocks):
        transpose(starts, block * LANES, reach, 0)
        for before, first, count, lock in turns.decisions:
            arriving, row, after = load(reach, before), block * moves + first, LANES + first
            if lock != NO_LOCK:
                split(arriving, row, count, block * locks.shape[1] + lock, after)
            elif count == 3:  # With a constant the compiler unrolls the loops, to twice the speed.
                split(arriving, row, 3, NO_LOCK, after)
            elif count == 2:
                split(arriving, row, 2, NO_LOCK, after)
            else:
                split(arriving, row, count, NO_LOCK, after)

        for vector in range(len(points) // LANES):
            row = (vector * blocks + block) * LANES
            for lane in range(LANES):
                at = vector * LANES + lane
                end = load(reach, points[at, 2])
                gain = load(reach, points[at, 0]) * amounts[at, 0]
                gain += load(reach, points[at, 1]) * amounts[at, 1]
                store(tile, lane, gain + end * amounts[at, 2])
                store(tile, LANES + lane, end)
                prefetch(gains, row + LANES + lane)
                prefetch(ends, row + LANES + lane)
            transpose(tile, 0, gains, row)
            transpose(tile, LANES, ends, row)


@lean_kernel
def back_up(
    turns: Turns,
    weights: Array,
    regrets: Array,
    task: int,
    keep: float,
    payoffs: Payoffs,
    gains: Array,
    starts: Array,
    scratch: Array,
) -> None:
    """Add the player's `gains` up the tree, and leave each holding's values in `starts`.

    To `LEARN`, he plays as his `weights` say, and adds to his `regrets`, of which he will `keep` a
    share. To `RECORD`, the values go in their place. At `BEST` he makes the best move that is free.
    """
    blocks, moves, _ = weights.shape
    locks, points = turns.locks, payoffs.points
    values, tile = scratch[0], scratch[1]

    def best(row: int, count: int, after: int) -> Lanes:
        most = lanes_of(LOCKED)
        for move in range(count):
            value = if_above(load(weights, row + move), LOCKED, load(values, after + move), LOCKED)
            most = if_above(value, most, value, most)
            prefetch(weights, row + move + moves)
        return if_above(most, LOCKED, most, 0)

    def played(row: int, count: int, after: int) -> Lanes:
        (by_weight, even), mean = _shares(weights, row, count), lanes_of(0)
        for move in range(count):
            mean += _chance(load(weights, row + move), by_weight, even) * load(values, after + move)
        for move in range(count):
            cell = load(values, after + move)
            if task == LEARN:
                cell += load(regrets, row + move) - mean
                cell = cell * if_above(cell, 0, keep, KEEP_NEGATIVE)
            store(regrets, row + move, cell)
            prefetch(weights, row + move + moves)
        return mean

    for block in range(blocks):
        for point in range(LANES + moves):
            store(values, point, 0)
        for vector in range(len(points) // LANES):
            row = (vector * blocks + block) * LANES
            transpose(gains, row, tile, 0)
            for lane in range(LANES):
                store(values, points[vector * LANES + lane], load(tile, lane))
                prefetch(gains, row + LANES + lane)

        for before, first, count, lock in turns.decisions[::-1]:
            row, after = block * moves + first, LANES + first
            if task == BEST:
                free = best(row, count, after)
            elif count == 3:
                free = played(row, 3, after)
            elif count == 2:
                free = played(row, 2, after)
            else:
                free = played(row, count, after)
            value = load(values, before) + free
            for move in range(0 if lock == NO_LOCK else count):
                chance = load(locks, block * locks.shape[1] + lock + move)
                value += chance * (load(values, after + move) - free)
            store(values, before, value)
        transpose(values, 0, starts, block * LANES)
