"""The rest of a hand, with both ranges, and one player's walk through it."""

from concurrent.futures import Executor
from dataclasses import dataclass
from math import ceil

import numpy as np

from sevenstud.kernels.arrays import Array
from sevenstud.kernels.lanes import LANES, zero_lanes
from sevenstud.kernels.solver.betting import LEARN, back_up, spread_range
from sevenstud.kernels.solver.showdown import average_last_card, deal_last_card, settle
from sevenstud.rules import Seat
from sevenstud.solver.matchup import Matchup
from sevenstud.solver.rounds import Side, lay_out
from sevenstud.solver.tree import Node

_CELLS_AT_ONCE = 2_000_000  # so that a walk's own arrays stay in the processor's cache
_CELLS_FOR_A_THREAD = 250_000  # With fewer, handing the work over takes longer than doing it.

Rounds = dict[Seat, Side]


@dataclass(frozen=True, slots=True)
class Task:
    """What a walk does: see `back_up`. While it learns, `share` goes to `spread_range`."""

    kind: int
    keep: float = 0.0
    share: float = 0.0


@dataclass(frozen=True, slots=True)
class _Space:
    """The arrays that a walk through some rounds fills in."""

    starts: Array
    gains: Array
    ends: Array
    sums: Array
    scratch: Array


class Subgame:
    def __init__(self, matchup: Matchup, root: Node, threads: int = 1) -> None:
        self.matchup, self.root, locked = matchup, root, matchup.locked
        seats, street = matchup.position.seats, root.hand.street
        self._first = lay_out([root], seats, matchup.sets[street], locked)
        later = [node.next_round for node in root.round() if node.next_round]
        self.threads, batches = _share_out(later, len(matchup.sets[7]), threads)
        self._batches = [
            (
                lay_out(starts, seats, matchup.sets[7], locked),
                {seat: np.array([self._first[seat].lanes[s] for s in starts]) for seat in seats},
            )
            for starts in batches
        ]
        first = [*self._first.values()]
        rest = [side for rounds, _ in self._batches for side in rounds.values()]
        self._sides = {node: side for side in first + rest for node in side.first_moves}

        self._ranges = {seat: zero_lanes(matchup.sets[street].blocks * LANES) for seat in seats}
        for seat, lanes in self._ranges.items():
            lanes[: len(matchup.weights[seat]), 0] = matchup.weights[seat]
        self._first_space = self._space(first, street)
        self._spaces = [self._space(rest, 7) for _ in range(self.threads if later else 0)]

    def walk(self, seat: Seat, task: Task, helpers: Executor | None = None) -> float:
        """Return what the seat gains from here on, on average. More `threads` need `helpers`."""
        street, space = self.root.hand.street, self._first_space
        opponent = self.matchup.position.opponent(seat)
        self._down(self._first, street, seat, task, self._ranges[opponent], space)
        if self._batches:
            rest = range(1, self.threads)
            handed = [helpers.submit(self._seventh_street, seat, task, n) for n in rest if helpers]
            self._seventh_street(seat, task, 0)
            for work in handed:
                work.result()
        self._up(self._first[seat], task, space)
        return 0.0 if task.kind == LEARN else self.matchup.average(seat, space.starts[:, 0])

    @property
    def cells(self) -> int:
        """A cell is one holding's one move at one decision."""
        sets = self.matchup.sets
        return sum([len(node.moves) * len(sets[node.hand.street]) for node in self._sides])

    def chances(self, node: Node) -> Array:
        """Return the average play at a decision, by move and holding."""
        side, holdings = self._sides[node], len(self.matchup.sets[node.hand.street])
        sums = side.by_move(side.sums, node, holdings).clip(0)
        free = sums / sums.sum(axis=0).clip(np.finfo(float).tiny)
        locked = self.matchup.locked.get(node, np.zeros(1)).clip(0)
        return np.asarray(locked + (1 - locked.sum(axis=0)) * free)

    def values(self, node: Node) -> Array:
        """Return what a walk has recorded there: sums over the opponent's range."""
        side = self._sides[node]
        return side.by_move(side.regrets, node, len(self.matchup.sets[node.hand.street]))

    def _seventh_street(self, seat: Seat, task: Task, thread: int) -> None:
        sixth, space, sets = self._first_space, self._spaces[thread], self.matchup.sets
        triples, pairs = sets[7].overlaps, space.sums[: len(sets[6])]
        for rounds, lanes in self._batches[thread :: self.threads]:
            deal_last_card(triples, lanes[seat], sixth.ends, pairs, space.starts)
            self._down(rounds, 7, seat, task, space.starts, space)
            self._up(rounds[seat], task, space)
            chance = self.matchup.chance_of_last_cards
            average_last_card(triples, lanes[seat], chance, space.starts, pairs, sixth.gains)

    def _down(
        self, rounds: Rounds, street: int, seat: Seat, task: Task, starts: Array, space: _Space
    ) -> None:
        """Find what each of his moves gains at once, against the opponent's play."""
        payoffs, other = rounds[seat].payoffs, rounds[self.matchup.position.opponent(seat)]
        play = other.regrets if task.kind == LEARN else other.sums
        gains, ends = space.gains, space.ends
        spread_range(
            other.turns, play, other.sums, task.share, starts, payoffs, gains, ends, space.scratch
        )
        overlaps, sweeps = self.matchup.sets[street].overlaps, self.matchup.sweeps[street, seat]
        settle(overlaps, sweeps, payoffs.pots, gains, ends, space.sums)

    def _up(self, side: Side, task: Task, space: _Space) -> None:
        play = side.regrets if task.kind == LEARN else side.sums
        back_up(
            side.turns,
            play,
            side.regrets,
            task.kind,
            task.keep,
            side.payoffs,
            space.gains,
            space.starts,
            space.scratch,
        )

    def _space(self, sides: list[Side], street: int) -> _Space:
        sets = self.matchup.sets[street]
        rows, vectors = sets.blocks * LANES, max([side.payoffs.pots.shape[1] for side in sides])
        moves = max([side.sums.shape[1] for side in sides])
        block = zero_lanes(1 + 2 * vectors, rows)  # One large array gets the system's large pages.
        return _Space(
            starts=block[0],
            gains=block[1 : 1 + vectors],
            ends=block[1 + vectors :],
            sums=zero_lanes(len(sets.overlaps.signs)),
            scratch=zero_lanes(2, 2 * LANES + moves),
        )


def _share_out(starts: list[Node], holdings: int, threads: int) -> tuple[int, list[list[Node]]]:
    """Seventh street's rounds do not touch, so they are walked in even batches, on any thread.

    Return how many threads are worth using, and the batches.
    """
    cells = {start: holdings * sum([len(node.moves) for node in start.round()]) for start in starts}
    threads = max(1, min(threads, len(starts), sum(cells.values()) // _CELLS_FOR_A_THREAD))
    count = max(ceil(sum(cells.values()) / _CELLS_AT_ONCE), ceil(len(starts) / LANES))
    batches: list[list[Node]] = [[] for _ in range(count + -count % threads)]

    def load(batch: list[Node]) -> int:
        return sum([cells[start] + 1 for start in batch])

    for start in sorted(starts, key=cells.__getitem__, reverse=True):
        min([batch for batch in batches if len(batch) < LANES], key=load).append(start)
    # The first thread has no waking up to do, so it takes the most.
    return threads, sorted(filter(None, batches), key=load, reverse=True)
