"""The pro of release 0.2, from git, to measure today's against."""

import io
import subprocess
from pathlib import Path

import numpy as np

from sevenstud.bots.pro.network import Network
from sevenstud.kernels.arrays import Array
from sevenstud.kernels.features.rows import features
from sevenstud.kernels.move_numbers import FOLD
from sevenstud.kernels.simulator.state import MASKED
from sevenstud.rules import Limit
from training.duels import Player, player_of

_FILES = "b473e86:src/sevenstud/bots/pro/{}-limit.npz"


def released_pro(limit: Limit) -> Player:
    """It has one network, which reads the first of today's features and may make any bet."""
    command = "git", "show", _FILES.format("no" if limit.no_limit else "fixed")
    content = subprocess.check_output(command, cwd=Path(__file__).parent)
    arrays = dict(np.load(io.BytesIO(content), allow_pickle=False))
    layers = tuple([(arrays[f"weights{n}"], arrays[f"biases{n}"]) for n in range(4)])
    network = Network(arrays["centre"], arrays["scale"], layers)

    def chances(states: Array) -> Array:
        mask = states["totals"] != MASKED
        mask[:, FOLD] &= states["to_call"] > 0
        return network.chances(features(states)[:, : len(network.centre)], mask)

    return player_of(chances)
