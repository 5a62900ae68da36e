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
SPARE_STEPS = 12  # after the last, since a sweep looks so far ahead
_AHEAD = 32  # rows


class Overlaps(NamedTuple):
    """By holding, with spare rows up to a whole block. One may stand for several `ways`."""

    parts: Array  # each one's row among the running sums, where the pairs come first
    ways: Array
    signs: Array  # by part: plus or minus one, over the number of ways to hold it
    own_sign: float
    cards_of_pairs: Array  # the rows of each pair's two cards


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
def _add(sums: Array, row: int, lanes: Lanes) -> None:
    store(sums, row, load(sums, row) + lanes)


@inline
def _sum_by_pair(overlaps: Overlaps, lanes: Array, first: int, sums: Array) -> Lanes:
    """Add each holding's lanes to its first three parts, and return the sum of them all."""
    parts, ways = overlaps.parts, overlaps.ways
    total, run, pair = lanes_of(0), lanes_of(0), parts[0, 0]
    for holding in range(len(ways)):
        # The first pair stays the same for a while. Adding to it in memory would wait each time.
        if parts[holding, 0] != pair:
            _add(sums, pair, run)
            total, run, pair = total + run, lanes_of(0), parts[holding, 0]
        amount = load(lanes, first + holding) * ways[holding]
        run += amount
        _add(sums, parts[holding, 1], amount)
        _add(sums, parts[holding, 2], amount)
        prefetch(lanes, first + holding + _AHEAD)
    _add(sums, pair, run)
    return total + run


@lean_kernel
def settle(
    overlaps: Overlaps, sweeps: Sweeps, pots: Array, gains: Array, ends: Array, sums: Array
) -> None:
    """Turn `gains` from each of the opponent's holdings into gains for each of the player's, and
    add his share of the `pots` against what comes to the `ends`."""
    parts, signs, own_sign = overlaps.parts, overlaps.signs, overlaps.own_sign
    holdings, amounts, mirrored = sweeps.holdings, sweeps.amounts, sweeps.mirrored
    halves, vectors, _ = pots.shape
    for vector in range(vectors):
        first = vector * len(parts)
        for half in range(halves):
            pot, total = load(pots, half * vectors + vector), lanes_of(0)
            for part in range(len(signs)):
                store(sums, part, 0)
            if not half:  # The gains do not depend on who wins, so they are in from the start.
                total = _sum_by_pair(overlaps, gains, first, sums)
                for pair, (one, other) in enumerate(overlaps.cards_of_pairs):
                    _add(sums, one, load(sums, pair) * 0.5)
                    _add(sums, other, load(sums, pair) * 0.5)

            own = 1 if half else own_sign
            for step in range(sweeps.starts[half], sweeps.starts[half + 1]):
                holding, soon = holdings[step], first + holdings[step + SPARE_STEPS]
                row = first + holding
                won = load(ends, row) * pot
                prefetch(ends, soon)
                if amounts[step] == READ:
                    prefetch(gains, soon)
                    gain = load(gains, row) * own + won * (mirrored[half, holding] * own_sign)
                    for place in range(PARTS):
                        part = parts[holding, place]
                        gain += load(sums, part) * signs[part]
                    store(gains, row, gain + total)
                else:
                    won = won * amounts[step]
                    total += won
                    for place in range(PARTS):
                        _add(sums, parts[holding, place], won)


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
    for pair in range(len(pairs)):
        store(pairs, pair, 0)
    _sum_by_pair(triples, starts, 0, pairs)
    for start in range(len(lanes)):
        vector, lane = divmod(lanes[start], LANES)
        for pair in range(len(pairs)):
            gains[vector, pair, lane] += pairs[pair, start] * triples.signs[pair] * chance
