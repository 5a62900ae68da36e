"""The coach's words, as facts that each reader puts in his own language. This loads no Numba."""

from dataclasses import dataclass, field
from typing import Literal

from sevenstud.rules import Seat

Grade = Literal["good", "inaccuracy", "mistake", "blunder"]


@dataclass(frozen=True, slots=True)
class Clause:
    """A catalogue key, and what fills its places: shares from 0 to 1, counts, other catalogue keys,
    and the `player` whose name it has."""

    key: str
    shares: dict[str, float] = field(default_factory=dict)
    counts: dict[str, int] = field(default_factory=dict)
    terms: dict[str, str] = field(default_factory=dict)
    player: Seat | None = None
