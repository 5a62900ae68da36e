"""The solver's speed and memory, as in docs/programmers/solver-and-coach.md.

solver.py [speed | threads | memory | no-limit]

Times include the set-up, which is much of seventh street's, and of sixth street's in razz. Two
threads do not share the set-up, and wait for each other twice in an iteration. A cell is one
holding's one move at one decision.
"""

import os
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from itertools import count, islice
from multiprocessing import get_context
from random import Random
from statistics import median
from time import perf_counter

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # before NumPy loads

import numpy as np
import psutil
from rounds import machine

from sevenstud import Deck, Hand, View
from sevenstud.bots import likely_hands
from sevenstud.bots.pro import Pro
from sevenstud.rules import VARIANT_NAMES, Limit
from sevenstud.solver import Solution, solve
from sevenstud.solver.plain import PlainSolver
from sevenstud.solver.position import is_solvable
from sevenstud.stakes import parse_stakes, usual_stack

SPOTS = 21
PLAIN_SPOTS = {6: 3, 7: 7}  # by street. The plain version takes half a minute on sixth.


def spots(variant: str, street: int, limit: Limit = Limit.FIXED_LIMIT) -> list[tuple[View, dict]]:
    """Where pros start that street two-handed, from tables of two and of six in turn."""
    rules, pro = parse_stakes(variant=variant, limit=limit).rules, Pro()

    def reached(number: int) -> View | None:
        deck = Deck.shuffled(rng := Random(number))
        hand = deck.deal(Hand.start(rules, [usual_stack(rules)] * (2 if number % 2 else 6)))
        while hand.options and hand.street < street:
            hand = deck.deal(hand.act(pro.act(hand.view(hand.to_act), rng)))
        return hand.view(None) if is_solvable(hand.view(None)) else None

    views = islice(filter(None, map(reached, count())), SPOTS)
    return [(view, likely_hands(view)) for view in views]


def timed(job: Callable[[], object]) -> tuple[float, object]:
    start = perf_counter()
    result = job()
    return perf_counter() - start, result


def tuned(view: View, ranges: dict, threads: int = 1) -> tuple[float, Solution]:
    return timed(partial(solve, view, ranges=ranges, threads=threads))


def plain(view: View, ranges: dict, iterations: int) -> None:
    """It is told when to stop, so it checks its exploitability only once."""
    solver = PlainSolver(view, ranges)
    for _ in range(iterations):
        solver.iterate()
    assert solver.exploitability() < 0.006


def by_suits_too(ranges: dict) -> dict:
    """Change one weight a little, so that razz cannot go by ranks."""
    seat, weights = next(iter(ranges.items()))
    return ranges | {seat: {h: w * (1 + 0.01 * (h[0].suit == 0)) for h, w in weights.items()}}


def memory_rate() -> float:
    """Return the cells a second of one pass over as many regrets and sums as sixth street has."""
    cells = np.ones((2, 3_100_000), np.float32)
    return cells.shape[1] / median(timed(partial(cells.__imul__, 1.0))[0] for _ in range(21))


def speed() -> None:
    for variant in VARIANT_NAMES:
        for street in (6, 7):
            some = spots(variant, street)
            tuned(*some[0])
            seconds, rates, iterations, gains, plain_rates, by_rank = [], [], [], [], [], []
            for number, (view, ranges) in enumerate(some):
                took, solution = tuned(view, ranges)
                seconds.append(took)
                iterations.append(solution.iterations)
                if variant == "razz":
                    took, solution = tuned(view, by_suits_too(ranges))
                    by_rank.append(took / seconds[-1])
                updates = solution.cells * solution.iterations
                rates.append(updates / took)
                if number < PLAIN_SPOTS[street]:
                    slow, _ = timed(partial(plain, view, ranges, solution.iterations))
                    gains.append(slow / seconds[-1])
                    plain_rates.append(updates / slow)
            rate, most = median(rates) / 1e6, memory_rate() / 1e6
            print(
                f"{variant}, street {street}: {median(seconds):.3f} s, at most {max(seconds):.3f};",
                f"{median(iterations)} iterations; {rate:.0f} million cells a second,",
                f"{rate / most:.1%} of memory's {most:,.0f};",
                f"{median(gains):.0f} times the plain version ({median(plain_rates) / 1e6:.0f})",
                f"; by ranks {median(by_rank):.1f} times as quick" if by_rank else "",
                flush=True,
            )


def threads() -> None:
    """Two solutions side by side share no work, so they show the most that two cores can give."""

    def side_by_side(spot: tuple[View, dict]) -> None:
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(tuned, *zip(spot, spot, strict=True)))

    for variant in ("high", "hilo"):
        some = spots(variant, 6)
        tuned(*some[0])
        gains, ceilings = [], []
        for spot in some:
            alone, _ = tuned(*spot)
            gains.append(alone / tuned(*spot, threads=2)[0])
            ceilings.append(2 * alone / timed(partial(side_by_side, spot))[0])
        print(f"{variant}: {median(gains):.2f} times one thread, of {median(ceilings):.2f} at most")


def no_limit() -> None:
    for variant in VARIANT_NAMES:
        for street in (6, 7):
            seconds = [tuned(*spot)[0] for spot in spots(variant, street, Limit.NO_LIMIT)][1:]
            print(variant, street, f"{median(seconds):.2f} s, at most {max(seconds):.2f}")


def memory_used(some: list[tuple[View, dict]]) -> tuple[int, int]:
    """Return a new process's bytes with the kernels loaded, and the most that it then takes."""
    process, sizes = psutil.Process(), []
    solve(some[0][0], ranges=some[0][1], most_updates=1)
    loaded = process.memory_info().rss
    for view, ranges in some:
        solve(view, ranges=ranges, progress=lambda *_: sizes.append(process.memory_info().rss))
    return loaded, max(sizes)


def memory() -> None:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        loaded, most = pool.submit(memory_used, spots("razz", 6)[:1] + spots("hilo", 6)).result()
    print(f"{(most - loaded) / 1e6:.0f} MB beyond the {loaded / 1e6:.0f} of Python and libraries")


if __name__ == "__main__":
    print(machine())
    parts = {"speed": speed, "threads": threads, "memory": memory, "no-limit": no_limit}
    for name in sys.argv[1:] or parts:
        parts[name]()
