"""A `View` as numbers, and numbers as moves. docs/environment.md gives the layout."""

from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sevenstud.cards import known
from sevenstud.engine.actions import Action
from sevenstud.engine.events import Moved
from sevenstud.engine.faces import HOLE, LAST
from sevenstud.engine.sizing import pot_raise
from sevenstud.engine.view import View
from sevenstud.rules import MAX_PLAYERS, FixedLimit, Rules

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
POT_SIZES = (0.5, 1.0, 2.0)
MOST_COUNTED = 4  # moves of one kind by one seat on one street


def action_count(rules: Rules) -> int:
    return 4 if isinstance(rules, FixedLimit) else 4 + len(POT_SIZES)


def moves(view: View) -> list[Action | None]:
    """Return the move that each action number stands for now, or None where it is masked."""
    options = view.options
    legal: list[Action | None] = []
    if options:
        totals = options.raise_to
        if totals and isinstance(totals, range):
            totals = (totals[0], *(pot_raise(view, size) for size in POT_SIZES), totals[-1])
        legal = [Action.fold() if options.may_fold else None, options.stay]
        legal += map(Action.raise_to, totals)
        # Where two sizes come to the same amount only one is offered, and all-in keeps its number.
        last = legal[-1] if isinstance(options.raise_to, range) and totals else None
        for number, move in enumerate(legal[:-1] if last else legal):
            if move == last or move in legal[:number]:
                legal[number] = None
    return legal + [None] * (action_count(view.rules) - len(legal))


def parts(vector: NDArray[np.float32]) -> dict[str, NDArray[np.float32]]:
    """Cut an observation into the named arrays of `LAYOUT`, which share its memory."""
    named, start = {}, 0
    for name, shape in LAYOUT.items():
        end = start + prod(shape)
        named[name] = vector[start:end].reshape(shape)
        start = end
    return named


def observe(view: View) -> dict[str, NDArray[Any]]:
    """Return a player's observation and action mask. His own seat comes first."""
    assert view.seat is not None
    vector = np.zeros(SIZE, np.float32)
    part, count, chips = parts(vector), len(view.seats), sum(view.starting_stacks)
    own = view.seats[view.seat].cards
    part["hole"][0, list(known(own[HOLE]))] = part["hole"][1, list(known(own[LAST]))] = 1
    part["common"][list(known([view.common]))] = part["dead"][list(view.dead)] = 1
    part["street"][view.street - 3] = 1
    part["price"][:] = view.pot / chips, view.options.to_call / chips if view.options else 0
    for seat, player in enumerate(view.seats):
        row = (seat - view.seat) % count
        part["up"][row, range(len(player.board)), list(player.board)] = 1
        flags = 1, player.folded, player.all_in, seat == view.to_act, seat == count - 1
        part["seats"][row] = *flags, player.stack / chips, player.bet / chips, player.paid / chips
    for event in view.events:
        if isinstance(event, Moved):
            cell = part["betting"][event.street - 3, (event.seat - view.seat) % count]
            cell[0] = event.total / chips
            if event.kind != "fold":
                kind = 1 if event.kind == "check" else 3 if event.is_raise else 2
                cell[kind] = min(1, cell[kind] + 1 / MOST_COUNTED)
    mask = np.array([move is not None for move in moves(view)], np.int8)
    return {"observation": vector, "action_mask": mask}
