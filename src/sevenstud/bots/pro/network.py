"""The pro's network, and the file that holds it.

The file is a NumPy archive of float32 arrays. It is read with pickling off, so it can run no code,
and holds a digest of the features' names, so weights for other features are refused.
"""

from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import IO, Any

import numpy as np

from sevenstud.errors import StudError
from sevenstud.kernels.arrays import Array
from sevenstud.kernels.features.layout import LATE_ROW, LATE_WIDTH, ROW, WIDTH
from sevenstud.kernels.move_numbers import MOVES

# Training keeps a little of every move alive. In play, moves this rare are only mistakes.
RAREST = 0.03

_FEATURES = {
    width: np.frombuffer(sha256(repr(row.descr).encode()).digest(), np.uint8)
    for width, row in ((WIDTH, ROW), (LATE_WIDTH, LATE_ROW))
}


@dataclass(frozen=True, eq=False, repr=False)
class Network:
    """Features are standardised by `centre` and `scale`, and then go through the `layers`."""

    centre: Array
    scale: Array
    layers: tuple[tuple[Array, Array], ...]

    def chances(self, features: Array, mask: Array, rarest: float = RAREST) -> Array:
        """Return the chance of each move, for each row."""
        *hidden, (last_weights, last_biases) = self._layers_from_features
        values = features
        for weights, biases in hidden:
            values = values @ weights
            values += biases  # In place, since new arrays would take as long as the products.
            np.maximum(values, 0, out=values)
        logits = np.where(mask, values @ last_weights + last_biases, -np.inf)
        logits = logits.astype(np.float64, "F")  # NumPy is slow along a short row in memory.
        chances = np.exp(logits - logits.max(axis=1, keepdims=True))
        return without_rare_moves(chances / chances.sum(axis=1, keepdims=True), rarest)

    @cached_property
    def _layers_from_features(self) -> tuple[tuple[Array, Array], ...]:
        """The layers, with `centre` and `scale` folded into the first. That saves two passes."""
        (weights, biases), *rest = self.layers
        scaled = weights / self.scale[:, None].astype(np.float64)
        first = scaled.astype(np.float32), (biases - self.centre @ scaled).astype(np.float32)
        return first, *rest

    def save(self, file: IO[bytes]) -> None:
        features = _FEATURES[len(self.centre)]
        arrays: dict[str, Any] = {"features": features, "centre": self.centre, "scale": self.scale}
        for number, (weights, biases) in enumerate(self.layers):
            arrays[f"weights{number}"], arrays[f"biases{number}"] = weights, biases
        np.savez(file, **arrays)  # NumPy 2.1 would save `allow_pickle` as one more array.


def without_rare_moves(chances: Array, rarest: float = RAREST) -> Array:
    kept = chances * (chances >= rarest)
    return np.asarray(kept / kept.sum(axis=1, keepdims=True))


def choose(chances: Array, luck: Array) -> Array:
    """Draw a move for each row of `chances`. `luck` has a random number from 0 to 1 for each."""
    sums = chances.cumsum(axis=1, dtype=np.float64)
    return np.asarray((sums <= luck[:, None] * sums[:, -1:]).sum(axis=1))


def load(path: Path, width: int = WIDTH) -> Network:
    _warm_up_blas()
    try:
        with np.load(path, allow_pickle=False) as archive:
            return _checked(dict(archive), width)
    except Exception as error:  # A damaged archive can fail in the zip, the header or the data.
        message = f"The pro's weights in {path} cannot be used ({error}). Install sevenstud again."
        raise StudError("bad_weights", message) from error


def _warm_up_blas() -> None:
    """On some processors OpenBLAS is three times as slow at our layers, until a wider product has
    touched more of its buffer."""
    np.matmul(np.ones((64, 512), np.float32), np.ones((512, 512), np.float32))


def _checked(arrays: dict[str, Array], width: int) -> Network:
    if not np.array_equal(arrays.pop("features"), _FEATURES[width]):
        raise ValueError("they were trained on other features")
    if not all(array.dtype == np.float32 and np.isfinite(array).all() for array in arrays.values()):
        raise ValueError("they are not all numbers")
    centre, scale = arrays.pop("centre"), arrays.pop("scale")
    layers = [(arrays[f"weights{n}"], arrays[f"biases{n}"]) for n in range(len(arrays) // 2)]
    widths = [width, *[len(biases) for _, biases in layers[:-1]], MOVES]
    wanted = [((widths[n], widths[n + 1]), (widths[n + 1],)) for n in range(len(widths) - 1)]
    shapes = [(weights.shape, biases.shape) for weights, biases in layers]
    if shapes != wanted or centre.shape != (width,) or scale.shape != (width,) or not scale.all():
        raise ValueError("their layers do not fit together")
    return Network(centre, scale, tuple(layers))
