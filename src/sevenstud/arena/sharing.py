"""Where a match's chunks are played: here, in processes, or on the caller's executor."""

from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager
from functools import partial

from sevenstud.arena.duplicate import Chunk, Plan, play_hands
from sevenstud.errors import StudError
from sevenstud.plumbing.processes import TASKS_AHEAD, in_processes, looking_ahead

Chunks = Generator[Chunk, None, None]
# Plays each range of hands, so many at a time, and yields them in order.
Sharing = Callable[[Plan, Iterable[range], int], Chunks]


def on_this_computer(plan: Plan, parts: Iterable[range], jobs: int) -> Chunks:
    play = partial(play_hands, plan)
    with _explaining_deaths():
        yield from map(play, parts) if jobs == 1 else in_processes(play, parts, jobs)


def on_executor(executor: Executor, plan: Plan, parts: Iterable[range], jobs: int) -> Chunks:
    unfinished: set[Future[Chunk]] = set()

    def submit(part: range) -> Future[Chunk]:
        future = executor.submit(play_hands, plan, part)
        unfinished.add(future)
        return future

    try:
        with _explaining_deaths():
            for future in looking_ahead(map(submit, parts), lambda: TASKS_AHEAD * jobs):
                yield future.result()
                unfinished.remove(future)
    finally:
        for future in unfinished:
            future.cancel()


@contextmanager
def _explaining_deaths() -> Iterator[None]:
    try:
        yield
    except BrokenExecutor:
        raise StudError("worker_died", "A worker process died. Try one job.") from None
