"""Two ranges against each other: who can hold what, and who beats whom."""

from collections.abc import Mapping

import numpy as np

from sevenstud.encoding.holdings import WeightedHoldings
from sevenstud.errors import StudError
from sevenstud.kernels.arrays import Array
from sevenstud.kernels.lanes import LANES, zero_lanes
from sevenstud.kernels.solver.showdown import READ, SPARE_STEPS, Sweeps, settle
from sevenstud.rules import Seat
from sevenstud.solver.card_sets import CardSets
from sevenstud.solver.locks import LockedChances
from sevenstud.solver.position import Position
from sevenstud.solver.ranges import by_set

_SAME = 1e-4  # Weights that differ by a smaller share than this differ only by rounding.
_LEAST_FIT = 1e-4  # of a range that is not blocked. With less, the kernels' rounding would show.


class Matchup:
    """`sets` are by street. Suits that can make no flush, which in razz is all four, are solved as
    one, unless a range or a lock tells them apart. That loses nothing."""

    def __init__(
        self, position: Position, ranges: Mapping[Seat, WeightedHoldings], locked: LockedChances
    ) -> None:
        self.position, seats, first = position, position.seats, position.view.street
        sizes = {street: position.down_cards(street) for street in range(first, 8)}
        every = {street: CardSets(position.unseen, size) for street, size in sizes.items()}
        weights = {seat: by_set(ranges[seat], every[first]) for seat in seats}

        suits = position.flush_suits
        fewer = {s: CardSets(position.unseen, size, suits) for s, size in sizes.items()}
        facts = [(first, weights[seat]) for seat in seats]
        facts += [(node.hand.street, chances) for node, chances in locked.items()]
        examples = {street: every[street].numbers(fewer[street].cards) for street in sizes}
        twins = {s: examples[s][fewer[s].numbers(every[s].cards)] for s in sizes}
        is_blind = all(_is_alike(each, twins[street]) for street, each in facts)
        kept = examples if is_blind else dict.fromkeys(sizes, slice(None))

        self.sets = fewer if is_blind else every
        strengths = {seat: position.strengths(seat, self.sets[7].cards) for seat in seats}
        self.locked = {node: each[:, kept[node.hand.street]] for node, each in locked.items()}
        self.weights, self.pairings = self._fitted(
            {seat: weights[seat][kept[first]] for seat in seats}
        )
        left = len(position.unseen) - 4
        self.chance_of_last_cards = 1 / (left * (left - 1)) if first == 6 else 1.0
        self.sweeps = {}
        for seat, other in (seats, seats[::-1]):
            own, others = strengths[seat], strengths[other]
            self.sweeps[7, seat] = _sweeps(own, others, self.sets[7])
            if first == 6:  # It has no showdown, so any order will do.
                level = np.zeros((len(own), len(self.sets[6])), np.int16)
                self.sweeps[6, seat] = _sweeps(level, level + 1, self.sets[6])

    def _fitted(self, weights: dict[Seat, Array]) -> tuple[dict[Seat, Array], float]:
        """Drop the holdings that the other range rules out, and make the largest weight 1.

        Return too the weight of all the ways in which the two fit together.
        """
        sets = self.sets[self.position.view.street]
        first, second = self.position.seats
        for seat, other in ((first, second), (second, first)):
            opposed = sets.unblocked(weights[other])
            kept = weights[seat] * (opposed > 0)
            weights[seat] = kept / (kept.max() or 1)
        pairings = float(sets.ways * weights[second] @ opposed)
        if pairings <= _LEAST_FIT * (sets.ways @ weights[first]) * (sets.ways @ weights[second]):
            raise StudError(
                "empty_range",
                "The two ranges need the same cards, always or nearly so. Widen one of them.",
            )
        return weights, pairings

    def average(self, seat: Seat, gains: Array) -> float:
        """Return the mean of what each holding gains, given its sum over the opponent's range."""
        ways = self.sets[self.position.view.street].ways
        return float(ways * self.weights[seat] @ gains[: len(ways)]) / self.pairings

    def equities(self, seat: Seat, street: int, opponent: Array) -> Array:
        """Return each set's share of the pot at a showdown, against these weights of his."""
        sets, last, sweeps = self.sets[street], self.sets[7], self.sweeps[7, seat]
        opponent = opponent / (opponent.max() or 1)
        gains, ends = zero_lanes(2, 1, last.blocks * LANES)
        ends[0, : len(last), 0] = opponent if street == 7 else last.from_pairs(opponent)
        pots = np.full((len(sweeps.mirrored), 1, LANES), 1 / len(sweeps.mirrored), np.float32)
        settle(last.overlaps, sweeps, pots, gains, ends, zero_lanes(len(last.overlaps.signs)))
        won = gains[0, : len(last), 0].astype(float)
        if street == 6:
            pairs = last.overlaps.parts[: len(last), :3].reshape(-1)
            won = np.bincount(pairs, (won * last.ways).repeat(3)) / sets.ways
            won *= self.chance_of_last_cards
        return per_opponent(won, opponent, sets).clip(0, 1)


def _is_alike(figures: Array, twins: Array) -> bool:
    """Whether each set has the same figure as the one that stands for its like."""
    return bool((abs(figures - figures[..., twins]) <= _SAME * abs(figures)).all())


def per_opponent(sums: Array, opponent: Array, sets: CardSets) -> Array:
    """Turn sums over the opponent's range into means, or NaN where a holding blocks nearly all."""
    left = sets.unblocked(opponent)
    return np.asarray(sums / np.where(left > _LEAST_FIT * (sets.ways @ opponent), left, np.nan))


def _sweeps(own: Array, others: Array, sets: CardSets) -> Sweeps:
    """`own` and `others` are the strengths, for each half of the pot."""
    holdings, amounts, numbers = [], [], np.arange(len(sets), dtype=np.uint16)
    for his, theirs in zip(own, others, strict=True):
        is_tied = np.bincount(his, minlength=theirs.max() + 1)[theirs] > 0
        added = sets.ways * np.where(is_tied, 0.5, 1)
        # At each strength: half of those that tie, then the reading, then all the rest.
        turns = np.concatenate([3 * theirs[is_tied], 3 * his + 1, 3 * theirs + 2])
        order = turns.argsort(kind="stable")[: np.count_nonzero(turns <= 3 * his.max() + 1)]
        holdings.append(np.concatenate([numbers[is_tied], numbers, numbers])[order])
        amounts.append(np.concatenate([added[is_tied], np.full(len(sets), READ), added])[order])
    mirrored = np.zeros((len(own), sets.blocks * LANES), np.float32)
    mirrored[:, : len(sets)] = (1 + np.sign(own - others)) / 2
    return Sweeps(
        holdings=np.pad(np.concatenate(holdings), (0, SPARE_STEPS)),
        amounts=np.concatenate(amounts, dtype=np.float32),
        starts=np.cumsum([0, *map(len, holdings)]),
        mirrored=mirrored,
    )
