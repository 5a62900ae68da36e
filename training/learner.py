"""Policy gradient with an entropy bonus, over all moves at once, from a critic of each move."""

from copy import deepcopy
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from sevenstud.bots.pro.network import Network
from sevenstud.kernels.arrays import Array
from sevenstud.kernels.features.layout import WIDTH
from sevenstud.kernels.move_numbers import MOVES
from training.layers import WORKING, Layers, WorkingPrecision, forward
from training.recipe import Recipe
from training.rollouts import Window
from training.targets import lessons

CHUNK = 2048  # rows at a time, to stay in the processor's cache
_NEVER = -1e9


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
        hidden = [len(biases) for _, biases in start.layers[:-1]] if start else recipe.policy_layers
        self.policy = Layers((WIDTH, *hidden, MOVES))
        self.critic = Layers((sample.shape[1], *recipe.critic_layers, MOVES))
        if start:
            self._take_policy(start)
        # This is the result: self-play circles about the policy that it is after.
        self.mean_policy = deepcopy(self.policy).requires_grad_(False)
        self.optimisers = [_optimisers(layers, recipe) for layers in (self.policy, self.critic)]
        self._playing = self.policy.working_copy()
        self._inputs: list[Tensor] = []

    def network(self) -> Network:
        pairs = zip(self.mean_policy.weights, self.mean_policy.biases, strict=True)
        layers = [(weights.numpy().T.copy(), biases.numpy().copy()) for weights, biases in pairs]
        return Network(self.centre[:WIDTH].numpy(), self.scale[:WIDTH].numpy(), tuple(layers))

    @torch.no_grad()
    def chances(self, inputs: Array, mask: Array) -> Array:
        """Return the policy's chances for one turn of a window, and keep the inputs for `learn`."""
        if not self._inputs:
            self._playing = self.policy.working_copy()
        self._inputs.append((torch.from_numpy(inputs) - self.centre).div_(self.scale).to(WORKING))
        return _log_chances(self._playing, self._inputs[-1], torch.from_numpy(mask)).exp_().numpy()

    def learn(self, window: Window, step: int) -> tuple[float, float]:
        """Take one step. Return the policy's entropy, and the critic's squared error."""
        recipe, chunks = self.recipe, torch.split(torch.cat(self._inputs), CHUNK)
        self._inputs.clear()
        critic = self.critic.working_copy()
        guesses = torch.cat([forward(critic, inputs) for inputs in chunks])
        gains, errors = lessons(window, guesses.detach().numpy(), recipe)
        torch.autograd.backward(guesses, torch.from_numpy(-errors))  # as for a squared error

        bonus, floor = recipe.at(step, recipe.entropy), recipe.at(step, recipe.floor)
        entropies = []
        rows = window.mask.reshape(-1, MOVES), window.weights.reshape(-1), gains
        parts = [torch.split(torch.from_numpy(array), CHUNK) for array in rows]
        for inputs, mask, weights, gain in zip(chunks, *parts, strict=True):
            logs = _log_chances(self.policy.working_copy(), inputs, mask) * mask
            entropy = -(logs.exp() * logs).sum(dim=1)
            (-weights @ (((gain + floor) * logs).sum(dim=1) + bonus * entropy)).backward()
            entropies.append(entropy.mean().item())
        self._step(step)
        return float(np.mean(entropies)), float((errors**2).sum(axis=1).mean())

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
            for optimiser in pair:
                optimiser.param_groups[0]["lr"] = rate
                with WorkingPrecision():
                    optimiser.step()
        self.zero_grad()
        for mean, now in zip(self.mean_policy.parameters(), self.policy.parameters(), strict=True):
            mean.lerp_(now, 1 / (1 + recipe.averaged * step))

    @torch.no_grad()
    def _take_policy(self, start: Network) -> None:
        self.centre[:WIDTH], self.scale[:WIDTH] = map(torch.tensor, (start.centre, start.scale))
        for number, (weights, biases) in enumerate(start.layers):
            self.policy.weights[number].copy_(torch.tensor(weights.T))
            self.policy.biases[number].copy_(torch.tensor(biases))


def _optimisers(layers: Layers, recipe: Recipe) -> list[torch.optim.Optimizer]:
    """Muon for the hidden layers' weights, and Adam for the rest."""
    *hidden, last = layers.weights
    muon = torch.optim.Muon(
        hidden,
        momentum=recipe.momentum,
        weight_decay=recipe.weight_decay,
        adjust_lr_fn="match_rms_adamw",
    )
    return [muon, torch.optim.Adam([last, *layers.biases], betas=(recipe.momentum, 0.99))]


def _log_chances(policy: list[tuple[Tensor, Tensor]], inputs: Tensor, mask: Tensor) -> Tensor:
    logits = forward(policy, inputs[:, :WIDTH])
    return logits.masked_fill(~mask, _NEVER).log_softmax(dim=1)
