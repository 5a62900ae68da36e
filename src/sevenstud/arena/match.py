"""Sharing a match out in chunks, and adding up the results in order."""

import multiprocessing
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from secrets import randbelow

from sevenstud import history
from sevenstud.arena.duplicate import Plan, play_hands
from sevenstud.arena.entrants import is_best_response, makers_of
from sevenstud.bots.loading import Entrant, check_they_know
from sevenstud.errors import StudError
from sevenstud.history.files import AnyPath
from sevenstud.history.record import Record
from sevenstud.intervals import Mean
from sevenstud.money import Unit
from sevenstud.rules import MAX_PLAYERS, MIN_PLAYERS, Chips, FixedLimit, Rules, big_bet, whole
from sevenstud.stakes import Stakes, parse_stakes, usual_stack

# Bots are made afresh for each chunk. Its size is fixed, so even one that learns as it plays
# gets the same result with any number of jobs.
CHUNK = 25  # deals
CURVE_POINTS = 500
MAX_JOBS = 1024

Chunk = tuple[list[list[Chips]], list[Record]]


@dataclass(frozen=True, slots=True)
class Standing:
    """`ci95` is None after a single deal. `curve` is (hands played, big bets won) over time."""

    bot: str
    big_bets_per_100: float
    ci95: tuple[float, float] | None
    curve: tuple[tuple[int, float], ...] = field(repr=False)


@dataclass(frozen=True, slots=True)
class Match:
    """`big_bet` is in chips; in no limit it is the bring-in. `standings` keep the bots' order."""

    hands: int
    seed: int
    big_bet: Chips
    standings: tuple[Standing, ...]


def run(
    bots: Sequence[Entrant],
    *,
    hands: int = 2000,
    seed: int | None = None,
    rules: Rules | None = None,
    stack: Chips | None = None,
    jobs: int = 1,
    executor: Executor | None = None,
    save: AnyPath | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Match:
    """Play `hands` hands, rounded up to whole deals, between bots given by name or by class.

    `rules` name the game. More than one job means that many processes, or that many chunks at a
    time on `executor`.
    """
    rules = rules or parse_stakes().rules
    stakes = Stakes(rules, Unit(), usual_stack(rules) if stack is None else stack)
    plan = plan_match(bots, stakes, seed, records=save is not None)
    return play_match(plan, hands, jobs, executor, save, progress)


def plan_match(bots: Sequence[Entrant], stakes: Stakes, seed: int | None, *, records: bool) -> Plan:
    if isinstance(bots, str) or not MIN_PLAYERS <= len(bots) <= MAX_PLAYERS:
        raise StudError("player_count", f"A match takes {MIN_PLAYERS} to {MAX_PLAYERS} bots.")
    if any(map(is_best_response, bots)) and not isinstance(stakes.rules, FixedLimit):
        raise StudError("bad_match", "lbr plays fixed limit only.")
    check_they_know(bots, stakes.rules.variant)
    makers_of(bots)
    return Plan(tuple(bots), stakes, randbelow(10**9) if seed is None else seed, records)


def play_match(
    plan: Plan,
    hands: int,
    jobs: int,
    executor: Executor | None,
    save: AnyPath | None,
    progress: Callable[[int, int], object] | None,
) -> Match:
    count, unit = len(plan.entrants), big_bet(plan.stakes.rules)
    deals = -(-whole(hands, "The number of hands", 1) // count)
    jobs = min(whole(jobs, "The number of jobs", 1), MAX_JOBS, -(-deals // CHUNK))
    means = [Mean() for _ in range(count)]
    curves = [[(0, 0.0)] for _ in range(count)]

    def scored() -> Iterator[Record]:
        with closing(_chunks(plan, deals * count, jobs, executor)) as chunks:
            for nets, records in chunks:
                for first in range(0, len(nets), count):
                    # The hands of a deal are not independent, so each deal is one observation.
                    for bot, (mean, curve) in enumerate(zip(means, curves, strict=True)):
                        won = sum(hand[bot] for hand in nets[first : first + count])
                        mean.add(100 * won / unit / count)
                        if mean.count % -(-deals // CURVE_POINTS) == 0 or mean.count == deals:
                            curve.append((mean.count * count, mean.mean * mean.count * count / 100))
                if progress:
                    progress(means[0].count * count, deals * count)
                yield from records

    if save is None:
        deque(scored(), maxlen=0)
    else:
        history.write(scored(), save)
    standings = [
        Standing(name, mean.mean, mean.ci95, tuple(curve))
        for name, mean, curve in zip(plan.names, means, curves, strict=True)
    ]
    return Match(deals * count, plan.seed, unit, tuple(standings))


def _chunks(
    plan: Plan, hands: int, jobs: int, executor: Executor | None
) -> Generator[Chunk, None, None]:
    size, numbers = CHUNK * len(plan.entrants), range(1, hands + 1)
    parts = (numbers[start : start + size] for start in range(0, hands, size))
    if executor is None and jobs == 1:
        yield from (play_hands(plan, part) for part in parts)
        return
    waiting: deque[Future[Chunk]] = deque()
    with ExitStack() as pools:
        executor = executor or pools.enter_context(_processes(jobs))
        try:
            # `Executor.map` would submit the whole match at once, and hold all of its results.
            for part in parts:
                waiting.append(executor.submit(play_hands, plan, part))
                if len(waiting) > 3 * jobs:
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()
        except BrokenExecutor:
            raise StudError("worker_died", "A worker process died. Try one job.") from None
        finally:
            for future in waiting:
                future.cancel()


def _processes(jobs: int) -> ProcessPoolExecutor:
    # Spawned, as on every system. Ctrl-C then ends the workers at once and without a traceback.
    return ProcessPoolExecutor(
        min(jobs, 61),  # Windows allows no more.
        multiprocessing.get_context("spawn"),
        initializer=signal.signal,
        initargs=(signal.SIGINT, signal.SIG_DFL),
    )
