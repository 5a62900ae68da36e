"""The batch's observations: making them, and cutting them into named parts."""

from math import prod

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sevenstud.encoding.states import state_of
from sevenstud.engine.view import View
from sevenstud.errors import StudError
from sevenstud.kernels.arrays import Array
from sevenstud.kernels.simulator.observation import layout, observe_rows
from sevenstud.rules import MAX_PLAYERS, MIN_PLAYERS

_WIDTHS = {n: sum(map(prod, layout(n).values())) for n in range(MIN_PLAYERS, MAX_PLAYERS + 1)}
_PLAYERS = {(width,): players for players, width in _WIDTHS.items()}


def observe_states(states: Array, players: int) -> NDArray[np.float32]:
    rows = np.empty((len(states), _WIDTHS[players]), np.float32)
    observe_rows(states, rows)
    return rows


def observe(view: View) -> NDArray[np.float32]:
    """Return the row that `Batch.observe` would give the player in turn."""
    return observe_states(state_of(view), len(view.seats)).reshape(-1)


def parts(observations: ArrayLike) -> dict[str, NDArray[np.float32]]:
    """Cut one observation, or an array of them, into named arrays."""
    rows = np.asarray(observations)
    if (players := _PLAYERS.get(rows.shape[-1:])) is None:
        raise StudError("bad_shape", f"The batch has no observations of shape {rows.shape}.")
    named, start = {}, 0
    for name, shape in layout(players).items():
        end = start + prod(shape)
        named[name] = rows[..., start:end].reshape(rows.shape[:-1] + shape)
        start = end
    return named
