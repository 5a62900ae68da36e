"""The bot that learnt stud from its own play and from the solver. `training/` makes its weights."""

from collections.abc import Mapping
from random import Random

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sevenstud.batch.tables import Batch, states_of
from sevenstud.bots.pro.network import choose
from sevenstud.bots.pro.networks import WEIGHTS, Networks, networks_in
from sevenstud.bots.unseen_boards import over_unseen_boards
from sevenstud.encoding.holdings import checked_holdings
from sevenstud.encoding.moves import moves
from sevenstud.encoding.states import state_of
from sevenstud.engine.actions import Action, drawn_move
from sevenstud.engine.faces import down_cards
from sevenstud.engine.view import View, lacks_a_board, lacks_a_needed_card, seat_in_turn
from sevenstud.errors import StudError, UnknownCard
from sevenstud.kernels.arrays import Array
from sevenstud.rules import Limit


class Pro:
    """It keeps nothing between moves, so one can serve any number of seats and threads."""

    def __init__(self, networks: Mapping[Limit, Networks] | None = None) -> None:
        self._networks = networks or {limit: networks_in(WEIGHTS, limit) for limit in Limit}

    def act(self, view: View, rng: Random) -> Action:
        return drawn_move(self.chances(view), rng)

    def chances(self, view: View) -> dict[Action, float]:
        """Return how often it makes each of its moves, with the bet sizes of `stud_v0`."""
        seat = seat_in_turn(view)
        if None in view.seats[seat].cards:
            raise UnknownCard("unknown_card", "The pro needs its own cards.")
        if lacks_a_board(view):
            by_move = self.chances_by_holding(view, np.array([down_cards(view.seats[seat].cards)]))
        else:
            by_move = _by_move(view, chances_at(self, state_of(view)))
        return {move: float(chance) for move, (chance,) in by_move.items()}

    def chances_by_holding(self, view: View, holdings: ArrayLike) -> dict[Action, Array]:
        """Return its `chances` with each row of `holdings` as the down cards of the seat to act."""
        rows, seat = checked_holdings(view, holdings), seat_in_turn(view)
        if lacks_a_needed_card(view):
            raise UnknownCard("unknown_card", "The pro needs the up cards of every live player.")
        seen = set(view.seen).difference(down_cards(view.seats[seat].cards))
        chances_in = self._networks[view.rules.limit].chances_by_holding
        return _by_move(view, over_unseen_boards(view, seen, rows, chances_in))

    def actions(
        self, batch: Batch, rng: np.random.Generator, where: ArrayLike | None = None
    ) -> NDArray[np.int64]:
        """Return its move at each table of a batch, or only at those where `where` is true."""
        if not isinstance(rng, np.random.Generator):
            raise StudError("bad_rng", "Give a NumPy generator, such as np.random.default_rng(1).")
        states = states_of(batch, where)
        if not len(states):
            return np.empty(0, np.int64)
        return choose(chances_at(self, states), rng.random(len(states)))


def chances_at(pro: Pro, states: Array) -> Array:
    """Return its chances by move number, in states that all have the same limit."""
    limit = Limit.of(no_limit=states["setup"]["no_limit"][0])
    return networks_of(pro, limit).chances(states)


def networks_of(pro: Pro, limit: Limit) -> Networks:
    return pro._networks[limit]


def _by_move(view: View, chances: Array) -> dict[Action, Array]:
    return {move: each for move, each in zip(moves(view), chances.T, strict=False) if move}
