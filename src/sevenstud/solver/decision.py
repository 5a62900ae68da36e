"""One decision of a solution, read out for every holding."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from sevenstud.encoding.holdings import checked_holdings
from sevenstud.engine.actions import Action
from sevenstud.errors import StudError
from sevenstud.kernels.arrays import Array
from sevenstud.rules import Seat
from sevenstud.solver.card_sets import CardSets
from sevenstud.solver.locks import SLIP
from sevenstud.solver.matchup import per_opponent
from sevenstud.solver.subgame import Subgame
from sevenstud.solver.tree import Node

_BLUFF = 1 / 3  # A bet with less equity than this, against the hands that go on, is a bluff.


class SolvedDecision:
    """Each array has an entry for each of the `holdings`: all that the player in turn could have.

    A figure that is a mean over the opponent's range is NaN for a holding that blocks all of it.
    """

    def __init__(self, game: Subgame, node: Node) -> None:
        assert node.hand.to_act is not None
        self.seat, self.view = node.hand.to_act, node.hand.view(node.hand.to_act)
        self.moves = tuple(node.moves)
        self._game, self._node, self._matchup = game, node, game.matchup
        self._opponent = game.matchup.position.opponent(self.seat)
        self._sets = game.matchup.sets[self.view.street]
        self._every_set = CardSets(game.matchup.position.unseen, self._sets.size)
        self.holdings = self._every_set.cards
        self._numbers = self._sets.numbers(self.holdings)

    def rows_of(self, holdings: ArrayLike) -> Array:
        """Return where these are among the `holdings`. The order of their cards does not matter."""
        return self._every_set.numbers(checked_holdings(self.view, holdings))

    @cached_property
    def chances(self) -> dict[Action, Array]:
        chances = self._game.chances(self._node)
        chances[chances < 2 * SLIP] = 0
        return self._by_move(chances / chances.sum(axis=0))

    @cached_property
    def values(self) -> dict[Action, Array]:
        """What each move gains from here on, in chips. A fold gains nothing."""
        sums = self._game.values(self._node)
        return self._by_move(per_opponent(sums, self._ranges[self._opponent], self._sets))

    @cached_property
    def weights(self) -> Array:
        """How likely it is that he has each holding, now that the play has come here."""
        return np.asarray(self._pairings / (self._pairings.sum() or 1))

    @property
    def frequencies(self) -> dict[Action, float]:
        """How often he makes each move, over his whole range."""
        return {move: float(self.weights @ chances) for move, chances in self.chances.items()}

    @property
    def reach(self) -> float:
        """How often the play comes here."""
        is_later = self.view.street > self._matchup.position.view.street
        chance = self._matchup.chance_of_last_cards if is_later else 1
        return float(self._pairings.sum() * chance / self._matchup.pairings)

    @cached_property
    def equities(self) -> Array:
        """His share of the pot at a showdown, against the opponent's range here."""
        return self._equities_against(self._ranges[self._opponent])

    def range_of(self, seat: Seat) -> Array:
        """Return a player's weight on each of the `holdings` after his own moves, at any scale."""
        return np.asarray(self._ranges[seat][self._numbers])

    def folds_to(self, bet: Action) -> Array:
        """Return how often the opponent folds at once to this bet or raise."""
        whole = self._ranges[self._opponent]
        folded = self._sets.unblocked(whole * self._folding(self._after(bet)))
        return per_opponent(folded, whole, self._sets)[self._numbers].clip(0, 1)

    def equities_if_called(self, bet: Action) -> Array:
        """Return his equities against the hands that do not fold to it."""
        staying = 1 - self._folding(self._after(bet))
        return self._equities_against(self._ranges[self._opponent] * staying)

    def is_bluff(self, bet: Action) -> Array:
        """Return the holdings with which this bet or raise would be a bluff."""
        return self.equities_if_called(bet) < _BLUFF

    def after(self, move: Action) -> "SolvedDecision | None":
        """Return the next decision, on this street or the next, or None if the hand ends."""
        node = self._node.after(move)
        return SolvedDecision(self._game, node) if node.moves else None

    def equities_against_value(self) -> Array:
        """Return his equities against the opponent's range without its bluffs."""
        staying = self._ranges[self.seat] * (1 - self._folding(self._node))
        theirs = self._matchup.equities(self._opponent, self.view.street, staying)
        return self._equities_against(self._ranges[self._opponent] * ~(theirs < _BLUFF))

    def _after(self, bet: Action) -> Node:
        if bet not in self.moves or not bet.to:
            bets = ", ".join([str(move) for move in self.moves if move.to]) or "none"
            raise StudError("bad_action", f"The bets and raises here are: {bets}.")
        return self._node.moves[bet]

    def _folding(self, node: Node) -> Array:
        chances = dict(zip(node.moves, self._game.chances(node), strict=True))
        return np.asarray(chances.get(Action.fold(), np.zeros(len(self._sets)))).clip(0, 1)

    def _equities_against(self, weights: Array) -> Array:
        return np.asarray(
            self._matchup.equities(self.seat, self.view.street, weights)[self._numbers]
        )

    def _by_move(self, cells: Array) -> dict[Action, Array]:
        return dict(zip(self.moves, cells[:, self._numbers], strict=True))

    @cached_property
    def _pairings(self) -> Array:
        opposed = self._sets.unblocked(self._ranges[self._opponent])
        return np.asarray((self._ranges[self.seat] * opposed)[self._numbers])

    @cached_property
    def _ranges(self) -> dict[Seat, Array]:
        """How much of each player's range his own moves bring here."""
        ranges, node = dict(self._matchup.weights), self._game.root
        for move in self._node.line:
            seat = node.hand.to_act
            assert seat is not None
            ranges[seat] = ranges[seat] * self._game.chances(node)[list(node.moves).index(move)]
            if node.moves[move].next_round:
                ranges = {each: self._sets.from_pairs(ranges[each]) for each in ranges}
            node = node.after(move)
        return ranges
