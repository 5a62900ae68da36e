"""The last stage: solve many spots, and fit the late network to the answers."""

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
from training.imitating import Imitator
from training.recipe import LateRecipe
from training.run import CHECKPOINTS
from training.saving import claim, replacing

_SPOTS_IN_A_FILE = 500


def train_late(
    folder: Path, recipe: LateRecipe, limit: Limit, usual: Network, jobs: int
) -> Network:
    claim(folder, recipe, [usual.layers[0][0]])
    files = [folder / f"answers-{n:04}.npy" for n in range(-(-recipe.spots // _SPOTS_IN_A_FILE))]
    save = partial(save_answers, usual, limit, min(recipe.spots, _SPOTS_IN_A_FILE), recipe.seed)
    for path in in_processes(save, [path for path in files if not path.exists()], jobs):
        print(folder.name, path.stem, f"of {len(files)}", sep="  ", flush=True)

    imitator = Imitator(recipe, np.concatenate(list(map(np.load, files)), dtype=ANSWER), usual)
    checkpoint, every, step = folder / "checkpoint.pt", -(-recipe.steps // CHECKPOINTS), 0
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
        print(
            folder.name,
            f"step {step:,}",
            f"divergence {gap:.4f}",
            f"loss {loss:.4f}",
            sep="  ",
            flush=True,
        )
    return imitator.network()
