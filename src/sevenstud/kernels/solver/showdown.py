"""Setting each holding against all of the opponent's that share no card with it, in one sweep.

Running sums of the opponent's range are kept in all, by card and by pair of cards. For three cards,
take the whole, less what has each card, plus what has each pair, less the same three cards.
"""

from typing import NamedTuple

from sevenstud.kernels.arrays import Array
from sevenstud.kernels.compiling import inline, lean_kernel
from sevenstud.kernels.lanes import LANES, Lanes, lanes_of, load, prefetch, store

PARTS = 6  # of a holding: three pairs, and then three cards
READ = 0.0  # in place of a step's amount


class Overlaps(NamedTuple):
    """By holding, with spare rows up to a whole block. One may stand for several `ways`."""

    parts: Array  # each one's row among the running sums, where the pairs come first
    ways: Array
    signs: Array  # by part: plus or minus one, over the number of ways to hold it
    own_sign: float


class Sweeps(NamedTuple):
    """A sweep for each way to win, from the weakest hand to the strongest.

    A step adds an `amount` of an opponent's holding to the sums, or reads them for the player's.
    Where hands tie, half is added before the reading and half after it.
    """

    holdings: Array
    amounts: Array
    starts: Array  # each sweep's first step, and the end of the last
    mirrored: Array  # by way and holding: his share if the opponent could have the same down cards


@inline
def _add(sums: Array, parts: Array, holding: int, lanes: Lanes) -> None:
    for place in range(PARTS):
        part = parts[holding, place]
        store(sums, part, load(sums, part) + lanes)


@lean_kernel
def settle(
    overlaps: Overlaps, sweeps: Sweeps, pots: Array, gains: Array, ends: Array, sums: Array
) -> None:
    """Turn `gains` from each of the opponent's holdings into gains for each of the player's, and
    add his share of the `pots` against what comes to the `ends`."""
    parts, ways, signs = overlaps.parts, overlaps.ways, overlaps.signs
    holdings, amounts, mirrored = sweeps.holdings, sweeps.amounts, sweeps.mirrored
    halves, vectors, _ = pots.shape
    for vector in range(vectors):
        first = vector * len(ways)
        for half in range(halves):
            pot, total = load(pots, half * vectors + vector), lanes_of(0)
            for part in range(len(signs)):
                store(sums, part, 0)
            for holding in range(len(ways)):
                row = first + holding
                gain = load(gains, row)
                prefetch(gains, row + 32)
                prefetch(ends, row + 32)
                if not half:  # These do not depend on who wins, so they are in from the start.
                    total += gain * ways[holding]
                    _add(sums, parts, holding, gain * ways[holding])
                    gain = gain * overlaps.own_sign
                same = load(ends, row) * pot * (mirrored[half, holding] * overlaps.own_sign)
                store(gains, row, gain + same)

            for step in range(sweeps.starts[half], sweeps.starts[half + 1]):
                holding = holdings[step]
                row = first + holding
                soon = min(step + 12, len(holdings) - 1)
                prefetch(gains if amounts[soon] == READ else ends, first + holdings[soon])
                if amounts[step] == READ:
                    gain = load(gains, row) + total
                    for place in range(PARTS):
                        part = parts[holding, place]
                        gain += load(sums, part) * signs[part]
                    store(gains, row, gain)
                else:
                    won = load(ends, row) * pot * amounts[step]
                    total += won
                    _add(sums, parts, holding, won)


@lean_kernel
def deal_last_card(
    triples: Overlaps, lanes: Array, ends: Array, pairs: Array, starts: Array
) -> None:
    """Take a range from these `lanes` of sixth street's `ends` to the `starts` of seventh."""
    for pair in range(len(pairs)):
        store(pairs, pair, 0)
    for start in range(len(lanes)):
        vector, lane = divmod(lanes[start], LANES)
        for pair in range(len(pairs)):
            pairs[pair, start] = ends[vector, pair, lane]
    parts = triples.parts
    for holding in range(len(parts)):
        reach = load(pairs, parts[holding, 0]) + load(pairs, parts[holding, 1])
        store(starts, holding, reach + load(pairs, parts[holding, 2]))


@lean_kernel
def average_last_card(
    triples: Overlaps, lanes: Array, chance: float, starts: Array, pairs: Array, gains: Array
) -> None:
    """Add the values at the `starts` of seventh street to sixth street's `gains`, in these `lanes`.

    Any two last cards have this `chance`.
    """
    parts, ways, signs = triples.parts, triples.ways, triples.signs
    for pair in range(len(pairs)):
        store(pairs, pair, 0)
    for holding in range(len(parts)):
        value = load(starts, holding) * ways[holding]
        for place in range(3):
            pair = parts[holding, place]
            store(pairs, pair, load(pairs, pair) + value)
    for start in range(len(lanes)):
        vector, lane = divmod(lanes[start], LANES)
        for pair in range(len(pairs)):
            gains[vector, pair, lane] += pairs[pair, start] * signs[pair] * chance
