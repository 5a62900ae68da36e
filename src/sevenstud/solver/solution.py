"""Solving, and reading what was found."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from numbers import Real
from random import Random

import numpy as np
from numpy.typing import ArrayLike

from sevenstud.encoding.holdings import WeightedHoldings, checked_holdings
from sevenstud.engine.actions import Action, drawn_move
from sevenstud.engine.events import Moved
from sevenstud.engine.faces import down_cards
from sevenstud.engine.view import View, seat_in_turn
from sevenstud.errors import StudError, UnknownCard
from sevenstud.kernels.arrays import Array
from sevenstud.rules import Seat, whole
from sevenstud.solver.decision import SolvedDecision
from sevenstud.solver.learning import Progress, learn
from sevenstud.solver.locks import SLIP, Lock, checked_locks, lines_of, locked_chances
from sevenstud.solver.matchup import Matchup
from sevenstud.solver.position import Position
from sevenstud.solver.ranges import Ranges, read_ranges
from sevenstud.solver.sizing import Sizing
from sevenstud.solver.subgame import Subgame
from sevenstud.solver.tree import Line, Node, checked_line, find, find_decision, grow

TARGET = 0.003
# The refusals that `is_solvable` cannot foresee.
CANNOT_SOLVE = "tree_too_large", "empty_range"
# Whoever bets a size that the tree lacks may also have played otherwise before. So this share of
# his range is then taken from the start of the solution.
_SURPRISE = 0.1
_CELLS_KEPT = 10_000_000  # in all, of the solutions that were made for such bets


def solve(
    view: View,
    *,
    ranges: Ranges,
    sizes: Sequence[float] | None = None,
    locks: Iterable[Lock] | None = None,
    target: float = TARGET,
    played: Sequence[Action] = (),
    most_bets: int | None = None,
    most_updates: int | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> "Solution":
    """Solve the rest of a hand that has two players left on sixth or seventh street.

    It stops once a best response wins no more than `target` of the pot, or after `most_updates` of
    cells, or after 2,000 iterations. The moves that were `played` from here are in the tree
    whatever their size. `progress(done, expected)` is called before each iteration, and may raise
    to stop. docs/programmers/solver-and-coach.md has the rest.
    """
    position, locks = Position.of(view), checked_locks(locks)
    if not isinstance(target, Real) or not target > 0:
        message = "The target is a share of the pot above 0, such as 0.003."
        raise StudError("bad_target", message)
    lines = (checked_line(played), *lines_of(locks))
    question = _Question(
        position=position,
        sizing=Sizing.of(view.street, sizes, most_bets, lines),
        ranges=read_ranges(position, ranges),
        locks=locks,
        target=target,
        most_updates=None if most_updates is None else whole(most_updates, "most_updates", 1),
        threads=(os.cpu_count() or 1) if threads is None else whole(threads, "threads", 1),
    )
    return Solution(question, progress)


@dataclass(frozen=True, slots=True, kw_only=True)
class _Question:
    position: Position
    sizing: Sizing
    ranges: dict[Seat, WeightedHoldings]
    locks: tuple[Lock, ...]
    target: float
    most_updates: int | None
    threads: int


class Solution:
    """How both players should play, for the ranges that were given. It is a strategy, and a bot.

    `values` has each seat's gain from here on, in chips, and they add up to the pot.
    """

    def __init__(self, question: _Question, progress: Progress | None = None) -> None:
        position, self._question = question.position, question
        root = grow(position.hand, question.sizing.moves_at)
        locked = locked_chances(position, root, question.locks)
        self._game = Subgame(Matchup(position, question.ranges, locked), root, question.threads)
        learnt = learn(
            self._game, question.target, question.most_updates, progress or (lambda *_: None)
        )
        self.view, self.values = position.view, learnt.values
        self.exploitability, self.iterations = learnt.exploitability, learnt.iterations
        self.cells = self._game.cells
        self._progress = progress
        self._branches: dict[Line, Solution] = {}

    def at(self, moves: Sequence[Action] = ()) -> SolvedDecision:
        """Return the decision that these moves lead to."""
        return SolvedDecision(self._game, find_decision(self._game.root, checked_line(moves)))

    def along(self, moves: Sequence[Action]) -> list[SolvedDecision]:
        """Return the decision before each of these moves, and the one after them if any."""
        line = checked_line(moves)
        nodes = [find(self._game.root, line[:count]) for count in range(len(line) + 1)]
        return [SolvedDecision(self._game, node) for node in nodes if node.moves]

    def chances_by_holding(self, view: View, holdings: ArrayLike) -> dict[Action, Array]:
        """Return its `chances` with each row of `holdings` as the down cards of the seat to act."""
        rows = checked_holdings(view, holdings)
        decision = self._decision_in(view)
        rows = decision.rows_of(rows)
        return {move: chances[rows] for move, chances in decision.chances.items()}

    def chances(self, view: View) -> dict[Action, float]:
        """Return how often the viewer makes each move with his own cards."""
        seat = seat_in_turn(view)
        own = down_cards(view.seats[seat].cards)
        if None in own:
            raise UnknownCard("unknown_card", "A solution needs the player's own cards to move.")
        found = self.chances_by_holding(view, np.array([own]))
        return {move: float(chance) for move, (chance,) in found.items()}

    def act(self, view: View, rng: Random) -> Action:
        return drawn_move(self.chances(view), rng)

    def _decision_in(self, view: View) -> SolvedDecision:
        """A bet of a size that the tree lacks is answered by solving again from there."""
        start, count = self.view, len(self.view.events)
        was = start.rules, start.starting_stacks, start.events
        if (view.rules, view.starting_stacks, view.events[:count]) != was:
            message = "This solution is for another hand, or starts later in this one."
            raise StudError("other_hand", message)
        solution, node = self, self._game.root
        for move in [event.action for event in view.events[count:] if isinstance(event, Moved)]:
            if move not in node.moves:
                solution = solution._branch(node, move)
                node = solution._game.root
            node = node.after(move)
        return SolvedDecision(solution._game, node)

    def _branch(self, node: Node, move: Action) -> "Solution":
        line = (*node.line, move)
        branch = self._branches.get(line) or Solution(self._question_at(node, move), self._progress)
        kept, cells = {line: branch}, 0
        for other, solution in self._branches.items():
            if (cells := cells + solution.cells) <= _CELLS_KEPT:
                kept.setdefault(other, solution)
        self._branches = kept
        return branch

    def _question_at(self, node: Node, move: Action) -> _Question:
        """Ask about the rest of the hand from here, with the ranges that have come so far."""
        question, decision, depth = self._question, SolvedDecision(self._game, node), len(node.line)
        position, ranges = Position.of(decision.view), {}
        for seat, held in read_ranges(position, question.ranges).items():
            at_start = np.bincount(
                decision.rows_of(held.cards), held.weights, len(decision.holdings)
            )
            now, share = decision.range_of(seat), _SURPRISE if seat == decision.seat else SLIP
            weights = (1 - share) * now / (now.sum() or 1) + share * at_start
            ranges[seat] = WeightedHoldings(decision.holdings, weights)
        locks = [
            replace(lock, after=lock.after[depth:])
            for lock in question.locks
            if tuple(lock.after[:depth]) == node.line
        ]
        sizing = replace(question.sizing, lines=((move,), *lines_of(locks)))
        return replace(
            question, position=position, sizing=sizing, ranges=ranges, locks=tuple(locks)
        )
