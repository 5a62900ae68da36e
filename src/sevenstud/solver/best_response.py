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
    sizes_tried = None if has_own_bets else sizing
    best = [
        PlayedOut(position, {other: strategy}, held, sizes_tried).gain(seat, held)
        for seat, other in (position.seats, position.seats[::-1])
    ]
    return as_exploitability(view.pot, best)


class PlayedOut:
    """The rest of a hand, with some seats' play fixed by their strategies.

    A seat that has none makes the best of the moves in `sizing`, or else of the strategy's own.

    A strategy may tell its last card from its hole cards. All orders of three cards are paid alike,
    so their play is added up, each by how often it comes there.
    """

    def __init__(
        self,
        position: Position,
        strategies: Mapping[Seat, Strategy],
        ranges: Mapping[Seat, WeightedHoldings],
        sizing: Sizing | None = None,
    ) -> None:
        self._position, self._strategies, self._sizing = position, strategies, sizing
        self._ranges: dict[Line, dict[Seat, WeightedHoldings]] = {}
        self._ranges[()] = {seat: ranges[seat] for seat in strategies}
        self._locked: LockedChances = {}
        self._root = grow(position.hand, self._moves_at)

    def gain(self, seat: Seat, ranges: Mapping[Seat, WeightedHoldings]) -> float:
        """Return what a seat gains from here on. One with no strategy may have any range."""
        game = Subgame(Matchup(self._position, ranges, self._locked), self._root)
        return game.walk(seat, Task(BEST))

    def _moves_at(self, node: Node) -> list[Action]:
        seat, count = node.hand.to_act, self._position.down_cards(node.hand.street)
        assert seat is not None
        ranges = {
            each: self._dealt(held, count) for each, held in self._ranges.pop(node.line).items()
        }
        if seat in ranges:
            after = {
                m: ranges | {seat: held} for m, held in self._play(node, seat, ranges[seat]).items()
            }
        else:
            after = dict.fromkeys(self._responses(node, ranges), ranges)
        for move, left in after.items():
            if move.kind != "fold" and not played(node.hand, move).betting_is_over:
                self._ranges[*node.line, move] = left
        return list(after)

    def _dealt(self, held: WeightedHoldings, count: int) -> WeightedHoldings:
        if held.cards.shape[1] == count:
            return held
        holdings, rows = with_each_last_card(held.cards, self._position.unseen)
        return WeightedHoldings(holdings, held.weights[rows])

    def _responses(self, node: Node, ranges: Mapping[Seat, WeightedHoldings]) -> list[Action]:
        if self._sizing:
            return self._sizing.moves_at(node)
        ((seat, held),) = ranges.items()
        return in_order(_asked(self._strategies[seat], node, held.cards[:1]))

    def _play(
        self, node: Node, seat: Seat, held: WeightedHoldings
    ) -> dict[Action, WeightedHoldings]:
        """Lock his play here, and return what is left of his range after each of his moves."""
        chances = _asked(self._strategies[seat], node, held.cards)
        after = {move: held.weights * chances[move] for move in in_order(chances)}
        after = {move: reach for move, reach in after.items() if reach.any()}
        sets = CardSets(self._position.unseen, held.cards.shape[1])
        numbers = sets.numbers(held.cards)
        sums = np.array([np.bincount(numbers, reach, len(sets)) for reach in after.values()])
        total = sums.sum(axis=0)
        self._locked[node] = (sums / np.where(total > 0, total, 1)).astype(np.float32)
        return {
            move: WeightedHoldings(held.cards.compress(reach > 0, axis=0), reach[reach > 0])
            for move, reach in after.items()
        }


def _asked(strategy: Strategy, node: Node, holdings: Array) -> dict[Action, Array]:
    answer = strategy.chances_by_holding(node.hand.view(node.hand.to_act), holdings)
    chances = {move: np.asarray(each, float) for move, each in answer.items()}
    is_sound = all(c.shape == (len(holdings),) and (c >= 0).all() for c in chances.values())
    if not is_sound or not np.allclose(sum(chances.values()), 1, atol=1e-4):
        raise StudError(
            "bad_strategy",
            f"After {told(node.line)}, the strategy must give each holding a chance of each "
            "move, and they must add up to 1.",
        )
    return chances
