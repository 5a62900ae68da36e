"""Late decisions from real play, for the late network to learn from beside the solver's."""

import numpy as np

from sevenstud.bots.pro.networks import Networks
from sevenstud.kernels.arrays import Array
from sevenstud.kernels.features.rows import features, sensible_moves
from sevenstud.kernels.simulator.state import STATE, pick
from training.duels import Player, alone, make_moves, play_out, player_of
from training.rollouts import exploring, new_tables

_WILD_RAISES = 0.6  # of his moves
_WILD_SIZES = np.array([0, 0, 3, 1, 1, 0, 0])  # mostly the minimum; or half the pot, or the pot


def try_moves(pro: Networks, setups: Array, rng: np.random.Generator) -> tuple[Array, Array]:
    """Play a hand of each setup. Return its late decisions, and what each move there loses against
    the usual network, in pots."""
    rival = alone(pro.usual)
    states = _late_decisions(pro, rival, new_tables(setups, rng), rng)
    mask = sensible_moves(states)
    rows, actions = mask.nonzero()
    tries, seats = pick(states, rows), states["to_act"][rows]
    nets, done = make_moves(tries, actions, states["totals"][rows, actions])
    won = nets[np.arange(len(rows)), seats].astype(float)
    # A decision's moves all meet the same cards and the same luck.
    won[~done] = play_out(
        player_of(pro.chances),
        rival,
        pick(tries, ~done),
        seats[~done],
        lambda: rng.random(len(states))[rows[~done]],
    )
    values = np.full(mask.shape, -np.inf)
    values[rows, actions] = won / states["pot"][rows]
    return states, np.where(mask, values.max(axis=1, keepdims=True) - values, 0)


def face_a_wild_seat(pro: Networks, setups: Array, rng: np.random.Generator) -> tuple[Array, Array]:
    """Seat 0 raises with anything. Return the late decisions against him, and the usual play."""

    def chances(states: Array) -> Array:
        mask = sensible_moves(states)
        usual = pro.usual.chances(features(states), mask)
        return exploring(usual, mask * _WILD_SIZES, _WILD_RAISES * (states["to_act"] == 0))

    states = _late_decisions(pro, player_of(chances), new_tables(setups, rng), rng)
    states = pick(states, (states["to_act"] != 0) & (states["live"] & 1 == 1))
    return states, pro.usual.chances(features(states), sensible_moves(states), rarest=0)


def _late_decisions(
    pro: Networks, player: Player, states: Array, rng: np.random.Generator
) -> Array:
    found = []
    while len(states):
        found.append(pick(states, pro.is_late(states)))
        _, done = make_moves(states, *player(states, rng.random(len(states))))
        states = pick(states, ~done)
    return np.concatenate([each.view(f"V{STATE.itemsize}") for each in found]).view(STATE)
