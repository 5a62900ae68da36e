"""The bot that learnt stud by playing itself. `training/` makes its weights."""

from functools import cache
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import ArrayLike

from sevenstud.bots.pro.network import RAREST, Network, load
from sevenstud.encoding.holdings import checked_holdings
from sevenstud.encoding.moves import moves
from sevenstud.encoding.states import state_of
from sevenstud.engine.actions import Action, drawn_move
from sevenstud.engine.faces import face_down_places
from sevenstud.engine.view import View, lacks_a_board
from sevenstud.errors import UnknownCard
from sevenstud.kernels.arrays import Array
from sevenstud.kernels.features.rows import features, sensible_moves
from sevenstud.kernels.move_numbers import MOVES
from sevenstud.kernels.simulator.state import pick
from sevenstud.rules import Limit

WEIGHTS = Path(__file__).parent
FILES = {Limit.FIXED_LIMIT: "fixed-limit.npz", Limit.NO_LIMIT: "no-limit.npz"}


class Pro:
    """It keeps nothing between moves, so one can serve any number of seats and threads."""

    def __init__(self, folder: Path = WEIGHTS) -> None:
        self._networks = _networks(folder)

    def act(self, view: View, rng: Random) -> Action:
        return drawn_move(self.chances(view), rng)

    def chances(self, view: View) -> dict[Action, float]:
        """Return how often it makes each legal move of `stud_v0`'s. They add up to 1."""
        states = state_of(view)
        if view.seat is not None and None in view.seats[view.seat].cards:
            raise UnknownCard("unknown_card", "The pro needs its own cards.")
        return {move: float(chance) for move, (chance,) in self._by_move(view, states).items()}

    def chances_by_holding(self, view: View, holdings: ArrayLike) -> dict[Action, Array]:
        """Return its `chances` with each row of `holdings` as the down cards of the seat to act."""
        return self._by_move(view, states_holding(view, checked_holdings(view, holdings)))

    def _by_move(self, view: View, states: Array) -> dict[Action, Array]:
        # The kernels check nothing, and a recorded hand may lack cards that a player saw.
        if lacks_a_board(view):
            raise UnknownCard("unknown_card", "The pro needs the up cards of every live player.")
        chances = chances_at(self, states) if len(states) else np.empty((0, MOVES))
        return {move: each for move, each in zip(moves(view), chances.T, strict=False) if move}


def chances_at(pro: Pro, states: Array, rarest: float = RAREST) -> Array:
    """Return its chances by move number, in states that all have the same limit."""
    network = pro._networks[Limit.of(no_limit=states["setup"]["no_limit"][0])]
    return network.chances(features(states), sensible_moves(states), rarest)


def states_holding(view: View, holdings: Array) -> Array:
    """Return a state for each row of `holdings`, with those as the viewer's down cards."""
    assert view.seat is not None
    states = pick(state_of(view), np.zeros(len(holdings), int))
    places = list(face_down_places(len(view.seats[view.seat].cards)))
    states["cards"][:, view.seat, places] = holdings
    return states


@cache
def _networks(folder: Path) -> dict[Limit, Network]:
    return {limit: load(folder / name) for limit, name in FILES.items()}
