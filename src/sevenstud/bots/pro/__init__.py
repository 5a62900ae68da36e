"""The bot that learnt stud by playing itself. `training/` makes its weights."""

from bisect import bisect
from functools import cache
from itertools import accumulate
from pathlib import Path
from random import Random

import numpy as np

from sevenstud.bots.pro.network import RAREST, Network, load
from sevenstud.encoding.moves import moves
from sevenstud.encoding.records import table_of
from sevenstud.engine.actions import Action
from sevenstud.engine.faces import BOARD, face_down_places
from sevenstud.engine.view import View
from sevenstud.errors import UnknownCard
from sevenstud.kernels.features.rows import features, sensible_moves
from sevenstud.kernels.simulator.state import pick
from sevenstud.kernels.tables import Array
from sevenstud.rules import Limit

WEIGHTS = Path(__file__).parent
FILES = {Limit.FIXED_LIMIT: "fixed-limit.npz", Limit.NO_LIMIT: "no-limit.npz"}


class Pro:
    """It keeps nothing between moves, so one can serve any number of seats and threads."""

    def __init__(self, folder: Path = WEIGHTS) -> None:
        self._networks = _networks(folder)

    def act(self, view: View, rng: Random) -> Action:
        chances = {move: chance for move, chance in self.chances(view).items() if chance}
        # Only `random` is asked of the generator, so NumPy's serves too.
        return list(chances)[bisect(list(accumulate(chances.values()))[:-1], rng.random())]

    def chances(self, view: View) -> dict[Action, float]:
        """Return how often it makes each legal move of `stud_v0`'s. They add up to 1."""
        (chances,) = chances_at(self, _known(view))
        pairs = zip(moves(view), chances.tolist(), strict=False)
        return {move: chance for move, chance in pairs if move}


def chances_at(pro: Pro, tables: Array, rarest: float = RAREST) -> Array:
    """Return its chances by move number, at simulated tables that all have the same limit."""
    network = pro._networks[Limit.of(no_limit=tables["setup"]["no_limit"][0])]
    return network.chances(features(tables), sensible_moves(tables), rarest)


def chances_by_holding(pro: Pro, view: View, holdings: Array) -> dict[Action, Array]:
    """Return the chances that it would have with each row of `holdings` as its three down cards.

    The caller must see that none of them is a card that the view shows.
    """
    pairs = zip(moves(view), chances_at(pro, tables_holding(view, holdings)).T, strict=False)
    return {move: chances for move, chances in pairs if move}


def tables_holding(view: View, holdings: Array) -> Array:
    """Return a table for each row of `holdings`, with those as the viewer's down cards."""
    assert view.seat is not None
    tables = pick(table_of(view), np.zeros(len(holdings), int))
    places = list(face_down_places(len(view.seats[view.seat].cards)))
    tables["cards"][:, view.seat, places] = holdings[:, : len(places)]
    return tables


def _known(view: View) -> Array:
    """The kernels check nothing, and a recorded hand may lack cards that a player saw."""
    tables = table_of(view)
    for seat, player in enumerate(view.seats):
        needed = player.cards if seat == view.seat else () if player.folded else player.cards[BOARD]
        if None in needed:
            raise UnknownCard("unknown_card", "The pro needs its own cards, and every live board.")
    return tables


@cache
def _networks(folder: Path) -> dict[Limit, Network]:
    return {limit: load(folder / name) for limit, name in FILES.items()}
