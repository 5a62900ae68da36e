"""The last stage: solve many spots, and fit the late network to the answers."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch.nn import Module
from torch.optim import Optimizer

from sevenstud.bots.pro.network import Network
from sevenstud.plumbing.processes import in_processes
from sevenstud.rules import Limit
from training.answers import ANSWER, save_answers
from training.games import all_games
from training.imitating import Imitator, widened
from training.recipe import LateRecipe
from training.run import CHECKPOINTS
from training.saving import claim, replacing

_SPOTS_IN_A_FILE = 500
_HEADS_UP = 0.12, 0.09, 0.09  # of the hands that are played in polishing, by variant


def train_late(
    folder: Path, recipes: Sequence[LateRecipe], limit: Limit, usual: Network, jobs: int
) -> Network:
    claim(folder, recipes, [usual.layers[0][0]])
    recipe = recipes[0]
    files = [folder / f"answers-{n:04}.npy" for n in range(-(-recipe.spots // _SPOTS_IN_A_FILE))]
    save = partial(save_answers, usual, limit, min(recipe.spots, _SPOTS_IN_A_FILE), recipe.seed)
    for path in in_processes(save, [path for path in files if not path.exists()], jobs):
        print(folder.name, path.stem, f"of {len(files)}", sep="  ", flush=True)

    answers = np.concatenate(list(map(np.load, files)), dtype=ANSWER)
    games = all_games(recipe.seed, limit=limit, heads_up=_HEADS_UP, count=5000)
    late = widened(usual, answers, recipe.seed)
    for number, each in enumerate(recipes, 1):
        imitator = Imitator(each, answers, games, usual=usual, start=late)
        late = _fit(imitator, folder / f"checkpoint-{number}.pt")
    return late


def _fit(imitator: Imitator, checkpoint: Path) -> Network:
    recipe, folder = imitator.recipe, checkpoint.parent
    every, step = -(-recipe.steps // CHECKPOINTS), 0
    learners: list[Module | Optimizer] = [imitator.policy, *imitator.optimisers]
    if checkpoint.exists():
        step, states = torch.load(checkpoint, weights_only=True)
        for learner, state in zip(learners, states, strict=True):
            learner.load_state_dict(state)
    while step < recipe.steps:
        steps = range(step, step := min(step + every, recipe.steps))
        gap, loss = np.mean(list(map(imitator.learn, steps)), axis=0)
        with replacing(checkpoint) as file:
            torch.save((step, [learner.state_dict() for learner in learners]), file)
        print(f"{folder.name}  step {step:,}  divergence {gap:.4f}  loss {loss:.4f}", flush=True)
    return imitator.network()
