"""Policy gradient with an entropy bonus, over all moves at once, from a critic of each move."""

from copy import deepcopy
from dataclasses import replace
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from sevenstud.bots.pro.network import Network
from sevenstud.kernels.arrays import Array
from sevenstud.kernels.features.layout import WIDTH
from sevenstud.kernels.move_numbers import MOVES, RAISE
from training.layers import WORKING, Layers, forward, log_chances, optimisers, step_at
from training.recipe import Recipe
from training.rollouts import Window
from training.targets import lessons


class Learner(nn.Module):
    """`sample` is of inputs, to find their usual size. The policy may go on from `start`."""

    centre: Tensor
    scale: Tensor

    def __init__(self, recipe: Recipe, sample: Array, start: Network | None) -> None:
        super().__init__()
        torch.manual_seed(recipe.seed)
        self.recipe = recipe
        self.register_buffer("centre", torch.tensor(sample.mean(axis=0)))
        self.register_buffer("scale", torch.tensor(np.maximum(sample.std(axis=0), 0.15)))
        self.policy = Layers.of(start) if start else Layers((WIDTH, *recipe.policy_layers, MOVES))
        self.critic = Layers((sample.shape[1], *recipe.critic_layers, MOVES))
        if start:
            self.centre[:WIDTH], self.scale[:WIDTH] = map(torch.tensor, (start.centre, start.scale))
        # This is the result: self-play circles about the policy that it is after.
        self.mean_policy = deepcopy(self.policy).requires_grad_(False)
        self.optimisers = [
            optimisers(layers, recipe.momentum, recipe.weight_decay)
            for layers in (self.policy, self.critic)
        ]
        self._playing = self.policy.working_copy()
        self._turns: list[tuple[Tensor, Tensor]] = []  # the inputs, and the logs of the chances

    def take_critic(self, earlier: "Learner") -> None:
        self.critic.load_state_dict(earlier.critic.state_dict())
        self.centre[WIDTH:], self.scale[WIDTH:] = earlier.centre[WIDTH:], earlier.scale[WIDTH:]

    def network(self) -> Network:
        layers = self.mean_policy.as_arrays()
        return Network(self.centre[:WIDTH].numpy(), self.scale[:WIDTH].numpy(), layers)

    def as_it_plays(self) -> Network:
        """Return the latest policy, and not the mean."""
        return replace(self.network(), layers=self.policy.as_arrays())

    def chances(self, inputs: Array, mask: Array) -> Array:
        """Return the policy's chances for one turn of a window, and keep the work for `learn`."""
        if not self._turns:
            self._playing = self.policy.working_copy()
        scaled = (torch.from_numpy(inputs) - self.centre).div_(self.scale).to(WORKING)
        logs = log_chances(self._playing, scaled[:, :WIDTH], torch.from_numpy(mask))
        self._turns.append((scaled, logs))
        return logs.detach().exp().numpy()

    def learn(self, window: Window, step: int) -> tuple[float, float]:
        """Take one step. Return the policy's entropy, and the critic's squared error."""
        recipe, critic = self.recipe, self.critic.working_copy()
        guesses = torch.cat([forward(critic, inputs) for inputs, _ in self._turns])
        gains, errors = lessons(window, guesses.detach().numpy(), recipe)
        torch.autograd.backward(guesses, torch.from_numpy(-errors))  # as for a squared error

        bonus, floor = recipe.at(step, recipe.entropy), recipe.at(step, recipe.floor)
        mask, weights = window.mask.reshape(-1, MOVES), window.weights.reshape(-1)
        logs = torch.cat([logs for _, logs in self._turns]) * torch.from_numpy(mask)
        entropy = -(logs.exp() * logs).sum(dim=1)
        gains[:, RAISE:] += recipe.huge_floor * window.is_huge.reshape(-1, 1)
        gained = (torch.from_numpy(gains + floor) * logs).sum(dim=1) + bonus * entropy
        torch.autograd.backward(gained, torch.from_numpy(-weights))
        self._turns.clear()
        self._step(step)
        return entropy.mean().item(), float((errors**2).sum(axis=1).mean())

    def get_extra_state(self) -> list[list[dict[str, Any]]]:
        return [[each.state_dict() for each in pair] for pair in self.optimisers]

    def set_extra_state(self, state: list[list[dict[str, Any]]]) -> None:
        for pair, states in zip(self.optimisers, state, strict=True):
            for optimiser, saved in zip(pair, states, strict=True):
                optimiser.load_state_dict(saved)

    @torch.no_grad()
    def _step(self, step: int) -> None:
        recipe = self.recipe
        warmth = min(1, step / recipe.warm_up) ** 2
        rates = warmth * recipe.at(step, recipe.rate), recipe.at(step, recipe.critic_rate)
        for pair, rate in zip(self.optimisers, rates, strict=True):
            step_at(pair, rate)
        for mean, now in zip(self.mean_policy.parameters(), self.policy.parameters(), strict=True):
            mean.lerp_(now, 1 / (1 + recipe.averaged * step))
