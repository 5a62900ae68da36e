"""Duplicate matches between two networks, on the simulator."""

from typing import NamedTuple

import numpy as np

from sevenstud.bots.pro.network import Network, choose
from sevenstud.kernels.arrays import Array
from sevenstud.kernels.features.rows import features, sensible_moves
from sevenstud.kernels.simulator import steps
from sevenstud.kernels.simulator.state import pick
from sevenstud.rules import MAX_PLAYERS
from training.rollouts import new_tables

TABLES = 2048


class Score(NamedTuple):
    """Big bets won per 100 hands, give or take `margin` at 95%."""

    per_100: float
    margin: float

    def __str__(self) -> str:
        return f"{self.per_100:+.2f} ± {self.margin:.2f}"


def duel(first: Network, others: Network, game: Array, hands: int, seed: int) -> Score:
    """Seat `first` in each seat in turn, with the same cards and the same luck in mixing."""
    players, setups = int(game["players"][0]), np.repeat(game, TABLES)
    deals = [
        np.mean([_nets(first, others, setups, seat, [seed, part]) for seat in range(players)], 0)
        for part in range(-(-hands // (players * TABLES)))
    ]
    won = 100 * np.concatenate(deals) / game["big_bet"][0]
    return Score(float(won.mean()), float(1.96 * won.std(ddof=1) / len(won) ** 0.5))


def _nets(first: Network, others: Network, setups: Array, seat: int, seed: list[int]) -> Array:
    """Play one hand at each table."""
    rng = np.random.default_rng([*seed, 0xD0E1])  # apart from the streams of training
    states, playing, won = new_tables(setups, rng), np.arange(TABLES), np.zeros(TABLES)
    while count := len(playing):
        rows, mask, is_first = features(states), sensible_moves(states), states["to_act"] == seat
        chances = np.empty(mask.shape)
        chances[is_first] = first.chances(rows[is_first], mask[is_first])
        chances[~is_first] = others.chances(rows[~is_first], mask[~is_first])
        actions = choose(chances, rng.random(TABLES)[playing])
        nets, done = np.zeros((count, MAX_PLAYERS), np.int64), np.empty(count, np.bool_)
        steps.step(states, setups, actions, states["totals"][np.arange(count), actions], nets, done)
        won[playing[done]] = nets[done, seat]
        states, playing = pick(states, ~done), playing[~done]
    return won
