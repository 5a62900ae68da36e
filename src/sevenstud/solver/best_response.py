"""How much an exact best response wins from any strategy."""

from collections.abc import Mapping, Sequence
from typing import Protocol

import numpy as np

from sevenstud.encoding.holdings import WeightedHoldings, with_each_last_card
from sevenstud.engine.actions import Action, in_order
from sevenstud.engine.recorded import played
from sevenstud.engine.view import View
from sevenstud.errors import StudError
from sevenstud.kernels.arrays import Array
from sevenstud.kernels.solver.betting import BEST
from sevenstud.rules import Seat
from sevenstud.solver.card_sets import CardSets
from sevenstud.solver.learning import as_exploitability
from sevenstud.solver.locks import LockedChances
from sevenstud.solver.matchup import Matchup
from sevenstud.solver.position import Position
from sevenstud.solver.ranges import Ranges, read_ranges
from sevenstud.solver.sizing import Sizing
from sevenstud.solver.solution import Solution
from sevenstud.solver.subgame import Subgame, Task
from sevenstud.solver.tree import Line, Node, grow, told


class Strategy(Protocol):
    def chances_by_holding(self, view: View, holdings: Array) -> Mapping[Action, Array]: ...


def exploitability(
    view: View,
    strategy: Strategy,
    *,
    ranges: Ranges,
    sizes: Sequence[float] | None = None,
    most_bets: int | None = None,
) -> float:
    """Return what a best response wins from it, as a share of the pot and the mean of both seats.

    The response bets as `solve` would. Against a solution it has that solution's bets, unless
    others are given.
    """
    position = Position.of(view)
    if not callable(getattr(strategy, "chances_by_holding", None)):
        message = "A strategy has the method chances_by_holding, as the pro and a solution do."
        raise StudError("bad_strategy", message)
    held, sizing = read_ranges(position, ranges), Sizing.of(view.street, sizes, most_bets)
    has_own_bets = isinstance(strategy, Solution) and sizes is None and most_bets is None
    best = []
    for seat in position.seats:
        other = position.opponent(seat)
        tree = _TreeAgainst(
            strategy, position, other, held[other], None if has_own_bets else sizing
        )
        root = grow(position.hand, tree.moves_at)
        best.append(Subgame(Matchup(position, held, tree.locked), root).walk(seat, Task(BEST)))
    return as_exploitability(view.pot, best)


class _TreeAgainst:
    """Follows a strategy's range as the tree grows, and locks its play at each of its decisions.

    A strategy may tell its last card from its hole cards. All orders of three cards are paid alike,
    so their play is added up, each by how often it comes there.
    """

    def __init__(
        self,
        strategy: Strategy,
        position: Position,
        seat: Seat,
        held: WeightedHoldings,
        sizing: Sizing | None,
    ) -> None:
        self._strategy, self._position, self._seat, self._sizing = strategy, position, seat, sizing
        self._ranges: dict[Line, tuple[Array, Array]] = {(): (held.cards, held.weights)}
        self.locked: LockedChances = {}

    def moves_at(self, node: Node) -> list[Action]:
        holdings, weights = self._ranges.pop(node.line)
        if holdings.shape[1] < self._position.down_cards(node.hand.street):
            holdings, rows = with_each_last_card(holdings, self._position.unseen)
            weights = weights[rows]
        if node.hand.to_act == self._seat:
            after = self._play(node, holdings, weights)
        else:
            after = dict.fromkeys(self._responses(node, holdings[:1]), (holdings, weights))
        for move, held in after.items():
            if move.kind != "fold" and not played(node.hand, move).betting_is_over:
                self._ranges[*node.line, move] = held
        return list(after)

    def _responses(self, node: Node, example: Array) -> list[Action]:
        if self._sizing:
            return self._sizing.moves_at(node)
        return in_order(self._asked(node, example))

    def _play(
        self, node: Node, holdings: Array, weights: Array
    ) -> dict[Action, tuple[Array, Array]]:
        """Return its range after each move that it ever makes here."""
        chances = self._asked(node, holdings)
        after = {move: weights * chances[move] for move in in_order(chances)}
        after = {move: reach for move, reach in after.items() if reach.any()}
        sets = CardSets(self._position.unseen, holdings.shape[1])
        numbers = sets.numbers(holdings)
        sums = np.array([np.bincount(numbers, reach, len(sets)) for reach in after.values()])
        total = sums.sum(axis=0)
        self.locked[node] = (sums / np.where(total > 0, total, 1)).astype(np.float32)
        return {move: (holdings[reach > 0], reach[reach > 0]) for move, reach in after.items()}

    def _asked(self, node: Node, holdings: Array) -> dict[Action, Array]:
        answer = self._strategy.chances_by_holding(node.hand.view(node.hand.to_act), holdings)
        chances = {move: np.asarray(each, float) for move, each in answer.items()}
        is_sound = all(c.shape == (len(holdings),) and (c >= 0).all() for c in chances.values())
        if not is_sound or not np.allclose(sum(chances.values()), 1, atol=1e-4):
            raise StudError(
                "bad_strategy",
                f"After {told(node.line)}, the strategy must give each holding a chance of each "
                "move, and they must add up to 1.",
            )
        return chances
