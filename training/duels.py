"""Duplicate matches on the simulator."""

from collections.abc import Callable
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

Chances = Callable[[Array], Array]  # from states, to the chance of each numbered move
# From states and a number from 0 to 1 for each, to the moves' numbers and their street totals.
Player = Callable[[Array, Array], tuple[Array, Array]]


class Score(NamedTuple):
    """Big bets or bring-ins won per 100 hands, give or take `margin` at 95%."""

    per_100: float
    margin: float

    def __str__(self) -> str:
        return f"{self.per_100:+.2f} ± {self.margin:.2f}"


def player_of(chances: Chances) -> Player:
    def player(states: Array, luck: Array) -> tuple[Array, Array]:
        actions = choose(chances(states), luck)
        return actions, states["totals"][np.arange(len(states)), actions]

    return player


def alone(network: Network) -> Player:
    """A usual network plays every street, with nothing to mend its mistakes."""
    return player_of(lambda states: network.chances(features(states), sensible_moves(states)))


def duel(first: Player, others: Player, game: Array, hands: int, seed: int) -> Score:
    """Seat `first` in each seat in turn, with the same cards and the same luck in mixing."""
    players = int(game["players"][0])
    setups = np.repeat(game, min(TABLES, max(2, hands // players)))
    deals = [
        np.mean([_nets(first, others, setups, seat, [seed, part]) for seat in range(players)], 0)
        for part in range(-(-hands // (players * len(setups))))
    ]
    won = 100 * np.concatenate(deals) / game["big_bet"][0]
    return Score(float(won.mean()), float(1.96 * won.std(ddof=1) / len(won) ** 0.5))


def _nets(first: Player, others: Player, setups: Array, seat: int, seed: list[int]) -> Array:
    """Play one hand at each table."""
    rng = np.random.default_rng([*seed, 0xD0E1])  # apart from the streams of training
    states, seats = new_tables(setups, rng), np.full(len(setups), seat)
    return play_out(first, others, states, seats, lambda: rng.random(len(setups)))


def play_out(
    first: Player, others: Player, states: Array, seats: Array, luck: Callable[[], Array]
) -> Array:
    """Finish each table's hand with `first` in its one of `seats`, and return what he wins."""
    playing, won = np.arange(len(states)), np.zeros(len(states))
    while count := len(playing):
        is_first, lucks = states["to_act"] == seats[playing], luck()[playing]
        actions, totals = np.empty((2, count), np.int64)
        for player, rows in ((first, is_first), (others, ~is_first)):
            if rows.any():
                actions[rows], totals[rows] = player(pick(states, rows), lucks[rows])
        nets, done = make_moves(states, actions, totals)
        won[playing[done]] = nets[done, seats[playing[done]]]
        states, playing = pick(states, ~done), playing[~done]
    return won


def make_moves(states: Array, actions: Array, totals: Array) -> tuple[Array, Array]:
    """Return each seat's net, and where the hand has ended."""
    nets, done = np.zeros((len(states), MAX_PLAYERS), np.int64), np.empty(len(states), np.bool_)
    steps.step(states, states["setup"].copy(), actions, totals, nets, done)
    return nets, done
