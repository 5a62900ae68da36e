"""What many hands' losses add up to, and where they come from."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from heapq import nlargest
from typing import Generic, TypeVar

from sevenstud.engine.events import MoveKind
from sevenstud.plumbing.intervals import Mean
from sevenstud.rules import Limit
from sevenstud.study.coach.advice import BLUNDER, Grade, Graded

LISTED = 5
Place = TypeVar("Place")  # whatever leads the reader back to a hand


@dataclass(frozen=True, slots=True)
class Leak:
    """The faults of one kind on one street. `leak` names them, as the filter takes it."""

    leak: str
    street: int
    kind: MoveKind
    per_100: float
    faults: int


def leak_name(street: int, kind: MoveKind, limit: Limit) -> str:
    return f"{street} {kind} {'no-limit' if limit.no_limit else 'fixed'}"


class Totals(Generic[Place]):
    """For hands of one limit, since the two have different units."""

    def __init__(self, limit: Limit) -> None:
        self.limit = limit
        self.grades: Counter[Grade] = Counter()
        self.costliest: list[tuple[Place, Graded]] = []
        self._loss = Mean()  # in a hand
        self._faults: dict[tuple[int, MoveKind], list[float]] = defaultdict(list)

    def add(self, place: Place, moves: Sequence[Graded]) -> None:
        self._loss.add(sum([move.loss for move in moves]))
        for move in moves:
            self.grades[move.grade] += 1
            if move.loss:
                self._faults[move.street, move.kind].append(move.loss)
                faults = [*self.costliest, (place, move)]
                self.costliest = nlargest(LISTED, faults, key=lambda fault: fault[1].loss)

    @property
    def hands(self) -> int:
        return self._loss.count

    @property
    def per_100(self) -> float:
        return 100 * self._loss.mean

    @property
    def ci95(self) -> tuple[float, float] | None:
        """Of the loss per 100 hands. Most lose nothing, so it allows for a blunder not yet met."""
        worst = max([BLUNDER, *[move.loss for _, move in self.costliest]])
        interval = self._loss.ci95_within(0, worst)
        return interval and (100 * max(interval[0], 0), 100 * interval[1])

    @property
    def leaks(self) -> list[Leak]:
        """The worst first. They add up to the whole loss."""
        leaks = [
            Leak(leak_name(*what, self.limit), *what, 100 * sum(losses) / self.hands, len(losses))
            for what, losses in self._faults.items()
        ]
        return sorted(leaks, key=lambda leak: -leak.per_100)
