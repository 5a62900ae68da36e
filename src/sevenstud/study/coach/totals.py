"""What many hands' losses add up to, and where they come from."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from heapq import nlargest
from typing import NamedTuple

from sevenstud.plumbing.intervals import Mean
from sevenstud.study.coach.clauses import Grade
from sevenstud.study.coach.grades import BLUNDER

LISTED = 5


class Graded(NamedTuple):
    """A decision, with as much as the totals need. `number` is its place among the hand's moves."""

    number: int
    street: int
    kind: str
    loss: float
    grade: Grade


class Fault(NamedTuple):
    place: str
    move: Graded


@dataclass(slots=True)
class Leak:
    loss: float = 0.0
    faults: int = 0


@dataclass(slots=True)
class Totals:
    """For hands of one limit, since the two have different units."""

    loss: Mean = field(default_factory=Mean)  # in a hand
    grades: Counter[Grade] = field(default_factory=Counter)
    costliest: list[Fault] = field(default_factory=list)
    _leaks: dict[tuple[int, str], Leak] = field(default_factory=lambda: defaultdict(Leak))

    def add(self, place: str, moves: Sequence[Graded]) -> None:
        self.loss.add(sum([move.loss for move in moves]))
        for move in moves:
            self.grades[move.grade] += 1
            if move.loss:
                leak = self._leaks[move.street, move.kind]
                leak.loss += move.loss
                leak.faults += 1
                faults = [*self.costliest, Fault(place, move)]
                self.costliest = nlargest(LISTED, faults, key=lambda fault: fault.move.loss)

    @property
    def ci95(self) -> tuple[float, float] | None:
        """Of the loss in a hand. Most lose nothing, so it allows for a blunder not yet met."""
        worst = max([BLUNDER, *[fault.move.loss for fault in self.costliest]])
        interval = self.loss.ci95_within(0, worst)
        return interval and (max(interval[0], 0), interval[1])

    @property
    def leaks(self) -> list[tuple[tuple[int, str], Leak]]:
        """By street and kind of move, worst first. They add up to the whole loss."""
        return sorted(self._leaks.items(), key=lambda item: -item[1].loss)
