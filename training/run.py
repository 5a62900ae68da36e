"""The loop: play, learn, and now and then save. A run goes on from its last checkpoint."""

import csv
import time
from dataclasses import replace
from math import inf
from pathlib import Path
from typing import Any

import numpy as np
import torch

from sevenstud.bots.pro.network import Network
from sevenstud.bots.pro.networks import Networks
from sevenstud.kernels.arrays import Array
from sevenstud.kernels.features.layout import WIDTH
from sevenstud.kernels.simulator.state import pick
from training.learner import Learner
from training.recipe import RIVAL, Recipe
from training.rollouts import Policy, Window, new_tables, play
from training.saving import claim, replacing

CHECKPOINTS = 20


class Run:
    """Self-play over `games`, or play in one seat against a frozen `opponent`.

    Where the recipe is `rivalled`, a second run learns to exploit this one, step for step.
    """

    def __init__(
        self,
        folder: Path,
        recipe: Recipe,
        games: Array,
        *,
        start: Network | None = None,
        opponent: Networks | None = None,
        critic_of: Learner | None = None,
    ) -> None:
        torch.set_num_threads(1)  # The products are too small to share.
        self.folder, self.recipe, self.games = folder, recipe, games
        self.opponent = opponent
        self.step = self.hands = 0
        self.seconds = 0.0  # of processor time
        rng = np.random.default_rng(recipe.seed)
        self.window = Window.empty(recipe.window, recipe.tables)
        self.tables = new_tables(rng.choice(games, recipe.tables), rng)
        self.learner = Learner(recipe, self._sample(rng), start)
        if critic_of:
            self.learner.take_critic(critic_of)
        networks = [start, opponent.usual, opponent.late] if opponent else [start]
        weights = [network.layers[0][0] for network in networks if network]
        claim(folder, recipe, [*(games[name] for name in games.dtype.names or ()), *weights])
        self.rival = None
        if recipe.rivalled:
            settings = replace(RIVAL, seed=recipe.seed + 1, steps=recipe.steps)
            victim = Networks(self.learner.network())
            self.rival = Run(
                folder / "rival", settings, games, start=start, opponent=victim, critic_of=critic_of
            )
        if (folder / "checkpoint.pt").exists():
            self._resume(torch.load(folder / "checkpoint.pt", weights_only=True))

    def train(self, minutes: float = inf) -> Network:
        """Go on to the last step, or to the first checkpoint past so much processor time."""
        every = -(-self.recipe.steps // CHECKPOINTS)
        while self.step < self.recipe.steps and self.seconds < 60 * minutes:
            count, began = min(every, self.recipe.steps - self.step), time.process_time()
            entropy, critic_error = np.mean([self._learn() for _ in range(count)], axis=0)
            self.seconds += time.process_time() - began
            self._save()
            self._log(entropy, critic_error)
        return self.learner.network()

    def _learn(self) -> tuple[float, float]:
        if self.rival:
            self.rival.opponent = Networks(self.learner.as_it_plays())
            self.rival._learn()
        self._play(self._policy, np.random.default_rng([self.recipe.seed, self.step, 1]))
        figures = self.learner.learn(self.window, self.step)
        self.step += 1
        self.hands += int(self.window.done.sum())
        return figures

    def _play(self, policy: Policy, rng: np.random.Generator) -> None:
        one_seat = self.opponent is not None
        play(self.tables, self.games, policy, self.window, self.recipe, rng, one_seat=one_seat)

    def _policy(self, inputs: Array, mask: Array, learns: Array) -> Array:
        chances = self.learner.chances(inputs, mask)
        if self.opponent:
            chances[~learns] = self.opponent.chances(pick(self.tables, ~learns))
        elif self.rival:
            rival, rows = self.rival.learner.network(), ~learns
            chances[rows] = rival.chances(inputs[rows, :WIDTH], mask[rows])
        return chances

    def _sample(self, rng: np.random.Generator) -> Array:
        """Return the inputs of some loose play, which reaches every street."""
        sample = []
        for _ in range(4):
            self._play(lambda inputs, mask, learns: mask * [0.3, 1, 0.4, 0.1, 0.1, 0.03, 0.03], rng)
            sample.append(np.concatenate(self.window.inputs))
        return np.concatenate(sample)

    def _save(self) -> None:
        with replacing(self.folder / f"step-{self.step:07}.npz") as file:
            self.learner.network().save(file)
        with replacing(self.folder / "checkpoint.pt") as file:
            torch.save(self._state(), file)

    def _state(self) -> dict[str, Any]:
        return {
            "learner": self.learner.state_dict(),
            "tables": torch.from_numpy(self.tables.view(np.uint8)),
            "credence": torch.from_numpy(self.window.credence),
            "progress": (self.step, self.hands, self.seconds),
            "rival": self.rival and self.rival._state(),
        }

    def _resume(self, saved: dict[str, Any]) -> None:
        self.learner.load_state_dict(saved["learner"])
        self.tables = saved["tables"].numpy().view(self.tables.dtype)
        self.window.credence[:] = saved["credence"].numpy()
        self.step, self.hands, self.seconds = saved["progress"]
        if self.rival:
            self.rival._resume(saved["rival"])

    def _log(self, entropy: float, critic_error: float) -> None:
        row = {
            "step": self.step,
            "hands": self.hands,
            "cpu_minutes": round(self.seconds / 60, 1),
            "entropy": round(entropy, 4),
            "critic_error": round(critic_error, 4),
        }
        figures = [f"{name} {value:,}" for name, value in row.items()]
        print(self.folder.name, *figures, sep="  ", flush=True)
        with (self.folder / "log.csv").open("a", newline="") as file:
            writer = csv.DictWriter(file, row)
            if not file.tell():
                writer.writeheader()
            writer.writerow(row)
