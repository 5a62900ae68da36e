"""A `View` as the tensor of `stud_v0`. docs/programmers/environments.md gives the layout."""

from collections.abc import Sequence
from itertools import accumulate
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sevenstud.cards import known
from sevenstud.encoding.moves import moves
from sevenstud.engine.actions import Action
from sevenstud.engine.events import Moved
from sevenstud.engine.faces import HOLE, LAST
from sevenstud.engine.view import View
from sevenstud.rules import MAX_PLAYERS

LAYOUT = {
    "hole": (2, 52),
    "up": (MAX_PLAYERS, 4, 52),
    "common": (52,),
    "dead": (52,),
    "street": (5,),
    "price": (2,),
    "seats": (MAX_PLAYERS, 8),
    "betting": (5, MAX_PLAYERS, 4),
}
SIZE = sum(map(prod, LAYOUT.values()))
_START = dict(zip(LAYOUT, accumulate(map(prod, LAYOUT.values()), initial=0), strict=False))
MOVES_TO_FILL = 4  # a cell, which counts one kind by one seat on one street


def parts(vector: NDArray[np.float32]) -> dict[str, NDArray[np.float32]]:
    """Cut an observation into the named arrays of `LAYOUT`, which share its memory."""
    return {
        name: vector[_START[name] : _START[name] + prod(shape)].reshape(shape)
        for name, shape in LAYOUT.items()
    }


def observe(view: View) -> dict[str, NDArray[Any]]:
    """Return a player's observation and action mask. His own seat comes first."""
    return observation_of(view, moves(view))


def observation_of(view: View, legal: Sequence[Action | None]) -> dict[str, NDArray[Any]]:
    assert view.seat is not None
    vector = np.zeros(SIZE, np.float32)
    cells: Any = vector.data  # For a few cells this is several times quicker than NumPy.
    count, chips = len(view.seats), sum(view.starting_stacks)
    for row, cards in enumerate((HOLE, LAST)):
        for card in known(view.seats[view.seat].cards[cards]):
            cells[_START["hole"] + 52 * row + card] = 1
    if view.common:
        cells[_START["common"] + view.common] = 1
    cells[_START["street"] + view.street - 3] = 1
    cells[_START["price"]] = view.pot / chips
    cells[_START["price"] + 1] = view.options.to_call / chips if view.options else 0
    for seat, player in enumerate(view.seats):
        row = (seat - view.seat) % count
        for place, card in enumerate(player.board):
            cells[_START["up"] + 52 * (4 * row + place) + card] = 1
            cells[_START["dead"] + card] = player.folded
        flags = 1, player.folded, player.all_in, seat == view.to_act, seat == count - 1
        amounts = player.stack / chips, player.bet / chips, player.paid / chips
        for cell, value in enumerate(flags + amounts, _START["seats"] + 8 * row):
            cells[cell] = value
    for event in view.events:
        if isinstance(event, Moved):
            row = MAX_PLAYERS * (event.street - 3) + (event.seat - view.seat) % count
            cell = _START["betting"] + 4 * row
            cells[cell] = event.total / chips
            if event.kind != "fold":
                cell += 1 if event.kind == "check" else 3 if event.is_raise else 2
                cells[cell] = min(1, cells[cell] + 1 / MOVES_TO_FILL)
    mask = np.array([move is not None for move in legal], np.int8)
    return {"observation": vector, "action_mask": mask}
