"""Playing many tables for a while, and keeping what happened."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from sevenstud.bots.pro.network import RAREST, choose
from sevenstud.kernels.arrays import Array
from sevenstud.kernels.features.layout import WIDTH
from sevenstud.kernels.features.rows import sensible_moves
from sevenstud.kernels.move_numbers import MOVES, RAISE, STAY
from sevenstud.kernels.simulator import steps
from sevenstud.kernels.simulator.state import STATE
from sevenstud.rules import MAX_PLAYERS
from training.hindsight import HIDDEN_WIDTH, SPOT, describe_for_training
from training.huge_bets import hand_out_good_cards
from training.recipe import Recipe
from training.sizes import offer_one_size

# From features, the mask and which rows are the learner's, to the chance of each move.
Policy = Callable[[Array, Array, Array], Array]


@dataclass(frozen=True, slots=True)
class Window:
    """Each array is by move, and then by table."""

    inputs: Array
    spots: Array
    mask: Array
    chances: Array
    actions: Array
    odds: Array  # the policy's chance of the action, over the chance with which it was made
    weights: Array  # of each decision, in the policy's gradient
    is_huge: Array  # the only raise that he may make
    is_handed: Array  # new hole cards, so that nothing before leads to this
    done: Array
    nets: Array
    credence: Array  # by table and seat: the weight of his next decision. It outlasts the window.

    @staticmethod
    def empty(*shape: int) -> "Window":
        return Window(
            inputs=np.empty((*shape, WIDTH + HIDDEN_WIDTH), np.float32),
            spots=np.empty(shape, SPOT),
            mask=np.empty((*shape, MOVES), np.bool_),
            chances=np.empty((*shape, MOVES), np.float32),
            actions=np.empty(shape, np.int64),
            odds=np.empty(shape, np.float32),
            weights=np.ones(shape, np.float32),
            is_huge=np.zeros(shape, np.bool_),
            is_handed=np.zeros(shape, np.bool_),
            done=np.empty(shape, np.bool_),
            nets=np.zeros((*shape, MAX_PLAYERS), np.int64),
            credence=np.ones((shape[1], MAX_PLAYERS), np.float32),
        )


def new_tables(setups: Array, rng: np.random.Generator) -> Array:
    states = np.zeros(len(setups), STATE)
    states["seed"] = rng.integers(1 << 63, size=len(setups))
    steps.deal_hands(states, setups)
    return states


def play(
    states: Array,
    games: Array,
    policy: Policy,
    window: Window,
    recipe: Recipe,
    rng: np.random.Generator,
    *,
    one_seat: bool,
) -> None:
    """Fill the window. Each table's next hands are of one of `games`."""
    setups, rows = rng.choice(games, len(states)), np.arange(len(states))
    raises = np.arange(MOVES) >= RAISE
    wild_moves = np.arange(MOVES) >= (STAY if recipe.wild_calls else RAISE)
    for turn in range(recipe.window):
        if recipe.one_size:
            offer_one_size(states, recipe.one_size, rng.random(len(states)))
            window.is_huge[turn], window.is_handed[turn] = hand_out_good_cards(states, rng)
        describe_for_training(states, window.inputs[turn], window.spots[turn])
        mask = window.mask[turn] = sensible_moves(states)
        seats = states["to_act"].copy()
        is_singled_out = seats == rows // 2 % states["setup"]["players"]
        is_rival = is_singled_out & (rows % 2 == 1) & (rows < 2 * recipe.rivalled * len(rows))
        learns = seats == rows % 2 if one_seat else ~is_rival
        chances = window.chances[turn] = policy(window.inputs[turn], mask, learns)
        mixed = exploring(chances, mask, recipe.exploration * learns)
        is_wild = is_singled_out & (rows % 2 == 0)
        mixed = exploring(mixed, mask & wild_moves, recipe.wildness * is_wild)
        is_handed = window.is_handed[turn]
        mixed = exploring(mixed, mask & raises, 1.0 * is_handed)
        actions = window.actions[turn] = choose(mixed, rng.random(len(states)))
        odds = window.odds[turn] = chances[rows, actions] / mixed[rows, actions]
        totals = states["totals"][rows, actions]
        pots = (totals - states["totals"][:, STAY]) / (states["pot"] + states["to_call"])
        steps.step(states, setups, actions, totals, window.nets[turn], window.done[turn])

        # A seat may explore freely, but the others must not learn to expect it, and least of all
        # to pay off a huge bet.
        own = window.credence[rows, seats]
        window.weights[turn] = own * learns
        in_earnest = np.where(is_handed, 1, odds * (chances[rows, actions] >= RAREST))
        anyway = recipe.credence / pots.clip(1)
        window.credence[:] *= (anyway + (1 - anyway) * in_earnest)[:, None]
        window.credence[rows, seats] = own
        window.credence[window.done[turn]] = 1


def exploring(chances: Array, moves: Array, shares: Array) -> Array:
    """Spread a share of each row's chances over some moves, by their weights, where it has any."""
    counts = moves.sum(axis=1, keepdims=True)
    shares = shares[:, None] * (counts > 0)
    return np.asarray((1 - shares) * chances + shares * moves / np.maximum(counts, 1))
