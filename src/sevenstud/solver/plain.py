"""The solver's method in plain NumPy, to read, to test the kernels against, and to time them by.

It has no locks or threads, it tells all suits apart, and the package itself does not use it.
"""

from itertools import combinations

import numpy as np

from sevenstud.engine.view import View
from sevenstud.kernels.arrays import Array
from sevenstud.kernels.solver.betting import KEEP_NEGATIVE, LEAST_REACH
from sevenstud.rules import Seat
from sevenstud.solver.card_sets import CardSets
from sevenstud.solver.learning import as_exploitability, discounts
from sevenstud.solver.position import Position
from sevenstud.solver.ranges import Ranges, by_set, read_ranges
from sevenstud.solver.sizing import Sizing
from sevenstud.solver.tree import Node, grow

_ANY_STRENGTH = 2**15  # above them all


class Overlap:
    """Sums an opponent's range over the holdings that share no card with each of a player's.

    That is the whole range, less the holdings with each of his cards, plus those with each pair of
    them, and so on (inclusion and exclusion). Sorted by the shared cards and then by strength, each
    of those is one stretch of a running sum.
    """

    def __init__(self, holdings: Array, own: Array, others: Array) -> None:
        size, self._terms = holdings.shape[1], []
        for count in range(size + 1):
            choices = [holdings[:, list(some)] for some in combinations(range(size), count)]
            shared = np.array(choices) @ 52 ** np.arange(count) * _ANY_STRENGTH
            keys = (shared + others).reshape(-1)
            order = keys.argsort()
            marks = np.searchsorted(keys[order], [shared, shared + own, shared + own + 1])
            end = np.searchsorted(keys[order], shared + _ANY_STRENGTH)
            self._terms.append(((-1) ** count, order % len(holdings), *marks, end))

    def sums(self, weights: Array) -> tuple[Array, Array]:
        """Return the weight of them all, and of those that he beats with half of those he ties."""
        every, beaten = np.zeros((2, len(weights)))
        for sign, rows, start, ties, stronger, end in self._terms:
            running = np.concatenate([[0], weights[rows].cumsum()])
            before = running[start]
            every += sign * (running[end] - before).sum(axis=0)
            beaten += sign * ((running[ties] + running[stronger]) / 2 - before).sum(axis=0)
        return every, beaten


class PlainSolver:
    def __init__(self, view: View, ranges: Ranges) -> None:
        self.position = position = Position.of(view)
        self.root = grow(position.hand, Sizing.of(view.street, None, None).moves_at)
        self.sets = {s: CardSets(position.unseen, position.down_cards(s)) for s in (6, 7)}
        first, last = self.sets[view.street], self.sets[7].cards
        weights = {s: by_set(held, first) for s, held in read_ranges(position, ranges).items()}
        self.weights = {seat: each / each.max() for seat, each in weights.items()}
        strengths = {seat: position.strengths(seat, last) for seat in position.seats}
        self.showdowns = {
            seat: [
                Overlap(last, *halves)
                for halves in zip(strengths[seat], strengths[position.opponent(seat)], strict=True)
            ]
            for seat in position.seats
        }
        level = np.zeros(len(self.sets[6]), int)
        self.folds = {
            6: Overlap(self.sets[6].cards, level, level),
            7: self.showdowns[view.live[0]][0],
        }
        self.pairs_in = [self.sets[6].numbers(np.transpose(two)) for two in combinations(last.T, 2)]
        self.regrets: dict[Node, Array] = {}
        self.sums: dict[Node, Array] = {}
        self.iterations = 0

    def iterate(self) -> None:
        self.iterations += 1
        for seat in self.position.seats:
            self._walk(self.root, seat, self.weights[self.position.opponent(seat)], "learn")

    def value(self, seat: Seat, task: str = "average") -> float:
        """Return what the seat gains from here on, by its average play or at its "best"."""
        own, other = self.weights[seat], self.weights[self.position.opponent(seat)]
        pairings, _ = self.folds[self.root.hand.street].sums(other)
        return float(own @ self._walk(self.root, seat, other, task) / (own @ pairings))

    def exploitability(self) -> float:
        best = [self.value(seat, "best") for seat in self.position.seats]
        return as_exploitability(self.position.view.pot, best)

    def _walk(self, node: Node, seat: Seat, reach: Array, task: str) -> Array:
        """Return each of the seat's holdings' gains, summed over the opponent's `reach`."""
        if node.next_round:
            return self._last_card(node.next_round, seat, reach, task)
        if not node.moves:
            return self._payoff(node, seat, reach)
        shape = len(node.moves), len(reach)
        regrets = self.regrets.setdefault(node, np.zeros(shape))
        sums = self.sums.setdefault(node, np.zeros(shape))
        chances = _in_proportion(regrets if task == "learn" else sums)
        keep, share = discounts(self.iterations)

        if node.hand.to_act != seat:
            if task == "learn":
                sums += share * (reach + LEAST_REACH) * chances
            each = zip(node.moves.values(), chances, strict=True)
            return np.asarray(sum(self._walk(n, seat, reach * c, task) for n, c in each))

        values = np.array([self._walk(after, seat, reach, task) for after in node.moves.values()])
        mean = (chances * values).sum(axis=0)
        if task == "learn":
            regrets += values - mean
            regrets *= np.where(regrets > 0, keep, KEEP_NEGATIVE)
        return np.asarray(values.max(axis=0) if task == "best" else mean)

    def _last_card(self, node: Node, seat: Seat, reach: Array, task: str) -> Array:
        """Three cards come from any of their three pairs, and a pair's gain is their mean."""
        gains = self._walk(node, seat, np.sum([reach[pairs] for pairs in self.pairs_in], 0), task)
        left = len(self.position.unseen) - 4
        by_pair = sum(np.bincount(pairs, gains, len(reach)) for pairs in self.pairs_in)
        return np.asarray(by_pair / (left * (left - 1)))

    def _payoff(self, node: Node, seat: Seat, reach: Array) -> Array:
        hand = node.hand
        gain = hand.stacks[seat] - self.root.hand.stacks[seat]
        if hand.result:
            return gain * self.folds[hand.street].sums(reach)[0]
        sums = [showdown.sums(reach) for showdown in self.showdowns[seat]]
        won = sum(chips * beaten for chips, (_, beaten) in zip(node.halves, sums, strict=True))
        return np.asarray(gain * sums[0][0] + won)


def _in_proportion(weights: Array) -> Array:
    """Play each move in proportion to its positive weight, or evenly if none has any."""
    positive = weights.clip(0) + ~(weights > 0).any(axis=0)
    return np.asarray(positive / positive.sum(axis=0))
