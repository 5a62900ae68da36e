"""Fitting the late network to the solver's answers. It starts as a copy of the usual one.

It learns to make each move as often as the solver does, and to lose little by the solver's values.
The number of different spots is what holds it back, and not its size: it fits those that it has
seen better than new ones. Noise on the boards' features keeps it from learning spots by heart.
"""

from dataclasses import replace

import numpy as np
import torch
from torch import Tensor

from sevenstud.bots.pro.network import Network
from sevenstud.bots.pro.networks import Networks
from sevenstud.engine.faces import FACE_DOWN
from sevenstud.kernels.arrays import Array
from sevenstud.kernels.features.late import late_features
from sevenstud.kernels.features.layout import LATE_ROW, LATE_WIDTH, WIDTH
from sevenstud.kernels.features.rows import sensible_moves
from sevenstud.kernels.simulator.state import pick
from training.answers import HOLDINGS
from training.layers import WORKING, Layers, log_chances, optimisers, step_at
from training.recipe import LateRecipe
from training.trials import face_a_wild_seat, try_moves


def _telltale_columns() -> Array:
    marks = np.zeros(1, LATE_ROW)
    row, price = marks["usual"], marks["usual"]["price"]
    row["own_board"] = row["rivals_board"] = row["hand"]["by_rank"] = row["hand"]["hole"] = 1
    price["ante"] = price["bring_in"] = price["small_bet"] = row["seats"]["dealt_in"] = 1
    return np.flatnonzero(marks.view(np.float32))


_TELLTALE = _telltale_columns()  # Together they tell one spot from all others.


def widened(usual: Network, answers: Array, seed: int) -> Network:
    """Return a late network that plays as the usual one does."""
    sample = late_features(_examples(answers, np.random.default_rng(seed), 20_000)[0])
    extra, ((weights, biases), *rest) = sample[:, WIDTH:], usual.layers
    return Network(
        np.concatenate([usual.centre, extra.mean(axis=0)]),
        np.concatenate([usual.scale, extra.std(axis=0).clip(0.15)]),
        ((np.pad(weights, ((0, extra.shape[1]), (0, 0))), biases), *rest),
    )


class Imitator:
    """Trains a late network, from `start`. In polishing it plays these `games` with `usual`."""

    def __init__(
        self, recipe: LateRecipe, answers: Array, games: Array, *, usual: Network, start: Network
    ) -> None:
        torch.set_num_threads(1)
        self.recipe, self._answers, self._games = recipe, answers, games
        self._usual, self._start = usual, start
        self.policy = Layers.of(self._start)
        self.optimisers = optimisers(self.policy, recipe.momentum, recipe.weight_decay)

    def network(self) -> Network:
        return replace(self._start, layers=self.policy.as_arrays())

    def learn(self, step: int) -> tuple[float, float]:
        """Take one step. Return how far its chances are from the solver's, and what they lose."""
        rng = np.random.default_rng([self.recipe.seed, step])
        noise = np.zeros((self.recipe.rows, LATE_WIDTH), np.float32)
        noise[:, _TELLTALE] = rng.standard_normal((self.recipe.rows, len(_TELLTALE)), np.float32)
        examples = _examples(self._answers, rng, self.recipe.rows)
        gaps, losses, weights = self.errors(*examples, self.recipe.blur * noise)
        torch.autograd.backward(gaps + self.recipe.loss_weight * losses, weights)
        if self.recipe.hands:
            self._learn_from_play(rng)
        left = min(1, (1 - step / self.recipe.steps) / self.recipe.cooling)
        step_at(self.optimisers, self.recipe.rate * left * min(1, (step + 1) / 50))
        return (weights @ gaps).item(), (weights @ losses).item()

    def _learn_from_play(self, rng: np.random.Generator) -> None:
        recipe, pro = self.recipe, Networks(self._usual, self.network())
        setups, no_noise = rng.choice(self._games, recipe.hands), np.zeros(1, np.float32)
        if recipe.trial_weight:
            states, losses = try_moves(pro, setups, rng)
            _, lost, weights = self.errors(states, 0 * losses, losses, no_noise)
            torch.autograd.backward(recipe.trial_weight * lost, weights)
        if recipe.usual_weight:
            states, chances = face_a_wild_seat(pro, setups, rng)
            gaps, _, weights = self.errors(states, chances, 0 * chances, no_noise)
            torch.autograd.backward(recipe.usual_weight * gaps, weights)

    def errors(
        self, states: Array, chances: Array, losses: Array, noise: Array
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Return each example's divergence from the solver, its loss, and its weight."""
        rows, mask = late_features(states), torch.from_numpy(sensible_moves(states))
        scaled = (rows - self._start.centre) / self._start.scale
        inputs = torch.from_numpy(scaled + noise).to(WORKING)
        logs = log_chances(self.policy.working_copy(), inputs, mask) * mask
        wanted = torch.from_numpy(chances).float() * mask
        gaps = (torch.xlogy(wanted, wanted) - wanted * logs).sum(dim=1)
        lost = ((logs.exp() * mask - wanted) * torch.from_numpy(losses).float()).sum(dim=1)
        weights = np.exp(0.5 * rows.view(LATE_ROW)[:, 0]["usual"]["price"]["pot"].clip(0, 2.5))
        return gaps, lost, torch.from_numpy(weights / weights.sum())


def _examples(answers: Array, rng: np.random.Generator, count: int) -> tuple[Array, Array, Array]:
    """Return some states with their down cards, the solver's chances and each move's loss."""
    which, holding = rng.integers(len(answers), size=count), rng.integers(HOLDINGS, size=count)
    states = pick(answers["state"], which)
    cards = np.arange(count)[:, None], states["to_act"][:, None], np.array(FACE_DOWN)
    states["cards"][cards] = answers["holdings"][which, holding]
    chances, losses = [
        answers[name][which, holding].astype(np.float32) for name in ("chances", "losses")
    ]
    return states, chances, losses
