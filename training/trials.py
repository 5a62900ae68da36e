"""Trying every move at late decisions against the usual network, to see what each loses."""

import numpy as np

from sevenstud.bots.pro.networks import Networks
from sevenstud.kernels.arrays import Array
from sevenstud.kernels.features.rows import sensible_moves
from sevenstud.kernels.simulator.state import STATE, pick
from training.duels import Player, alone, make_moves, play_out, player_of
from training.rollouts import new_tables


def try_moves(pro: Networks, setups: Array, rng: np.random.Generator) -> tuple[Array, Array]:
    """Play a hand of each setup. Return its late decisions, and each move's loss in pots."""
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


def _late_decisions(
    pro: Networks, player: Player, states: Array, rng: np.random.Generator
) -> Array:
    found = []
    while len(states):
        found.append(pick(states, pro.is_late(states)))
        _, done = make_moves(states, *player(states, rng.random(len(states))))
        states = pick(states, ~done)
    return np.concatenate([each.view(f"V{STATE.itemsize}") for each in found]).view(STATE)
