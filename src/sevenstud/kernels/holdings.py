"""What a player may hold, in the form that the kernels take."""

from dataclasses import dataclass

import numpy as np

from sevenstud.kernels.arrays import Array


@dataclass(frozen=True, slots=True)
class Holdings:
    """The sets of cards that one player may hold, and how many more he is still to get."""

    keys: Array
    masks: Array
    weights: Array
    need: int

    @property
    def certain(self) -> int:
        """The mask of the cards that he holds in every case."""
        return int(np.bitwise_and.reduce(self.masks))

    @property
    def is_even(self) -> bool:
        return bool(self.weights.min() == self.weights.max())

    def without(self, mask: int) -> "Holdings":
        kept = self.masks & mask == 0
        return Holdings(self.keys[kept], self.masks[kept], self.weights[kept], self.need)
