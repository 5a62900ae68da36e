"""Discounted CFR: the players learn in turn, until a best response wins little from their average.

The method is Brown and Sandholm's (arXiv 1809.04040). The discounts here took the fewest iterations
in spots that the pro reaches.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from math import ceil

from sevenstud.kernels.solver.betting import BEST, LEARN, RECORD
from sevenstud.rules import Seat
from sevenstud.solver.position import pot_in_play
from sevenstud.solver.subgame import Subgame, Task

Progress = Callable[[int, int], object]  # iterations done, and about how many it will take

MOST_ITERATIONS = 2000
_FIRST_CHECK = 16
_PACE = 2.2  # Exploitability falls as about this power of the iterations.


@dataclass(frozen=True, slots=True)
class Learnt:
    exploitability: float
    values: dict[Seat, float]
    iterations: int


def discounts(iteration: int) -> tuple[float, float]:
    """Return the share of a positive regret that is kept, and this iteration's weight."""
    return iteration**1.5 / (iteration**1.5 + 1), float(iteration**4)


def learn(game: Subgame, target: float, most_updates: int | None, progress: Progress) -> Learnt:
    """Leave the average play in the game's sums, and each move's values in place of its regrets."""
    view, done = game.matchup.position.view, 0
    target *= pot_in_play(view) / view.pot
    most_iterations = MOST_ITERATIONS
    if most_updates:
        most_iterations = min(most_iterations, ceil(most_updates / game.cells))
    due = expected = min(_FIRST_CHECK, most_iterations)
    with ThreadPoolExecutor(max(game.threads - 1, 1)) as helpers:
        while True:
            while done < due:
                progress(done, expected)
                done += 1
                for seat in view.live:
                    game.walk(seat, Task(LEARN, *discounts(done)), helpers)
            # A check costs as much as an iteration, so it waits until the target is likely met.
            found = as_exploitability(
                view.pot, [game.walk(s, Task(BEST), helpers) for s in view.live]
            )
            if found <= target or done == most_iterations:
                break
            expected = min(ceil(done * (found / target) ** (1 / _PACE)) + 1, most_iterations)
            due = min(expected, 2 * done)
        return Learnt(found, {s: game.walk(s, Task(RECORD), helpers) for s in view.live}, done)


def as_exploitability(pot: int, best_responses: list[float]) -> float:
    """The two seats' values add up to the pot, so all that best responses get beyond it is won."""
    return max(0.0, (sum(best_responses) - pot) / 2 / pot)
