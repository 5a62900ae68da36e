"""Work on several cores, by processes that never outlive it."""

import gc
import io
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection, wait
from typing import TypeVar

MOST_PROCESSES = 61  # Windows allows no more.
TASKS_AHEAD = 2  # for each job, so that none waits for work

Task = TypeVar("Task")
Result = TypeVar("Result")


def in_processes(
    function: Callable[[Task], Result], tasks: Iterable[Task], jobs: int
) -> Generator[Result, None, None]:
    """Yield the results in order. Raise `BrokenExecutor` if a process dies.

    Closing it early ends the processes at once, and so does the death of this one.
    """
    context = multiprocessing.get_context("spawn")  # as on every system
    their_end, our_end = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(min(jobs, MOST_PROCESSES), context, _begin_working, (their_end,))

    def submitted() -> Iterator[Callable[[], Result]]:
        for task in tasks:
            with _ctrl_c_held():
                future = pool.submit(function, task)
            yield future.result

    with their_end, our_end, pool:
        try:
            for result in looking_ahead(submitted(), lambda: TASKS_AHEAD * jobs):
                yield result()
        except BaseException:
            our_end.close()
            # While this is open, the pool waits for ever for the rest of a result that was cut off.
            with suppress(AttributeError):  # It is private, and may go.
                pool._result_queue._writer.close()  # type: ignore[attr-defined]
            raise


def looking_ahead(items: Iterable[Task], count: Callable[[], int]) -> Iterator[Task]:
    """Yield each item once `count()` more have been drawn.

    `Executor.map` would submit all of the work at once, and hold all of its results.
    """
    drawn: deque[Task] = deque()
    for item in items:
        drawn.append(item)
        if len(drawn) > count():
            yield drawn.popleft()
    yield from drawn


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """A process started in here is deaf to Ctrl-C even while it loads, so it gives no traceback."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _begin_working(parent: Connection) -> None:
    def end_with_parent() -> None:
        wait([parent])  # Nothing is ever sent, so this returns when the other end closes.
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if isinstance(sys.stderr, io.TextIOWrapper):  # Never leave half a line before the parent's.
        sys.stderr.reconfigure(line_buffering=True, write_through=False)
    gc.set_threshold(50_000)  # The usual one spends much of the time looking for garbage.
    threading.Thread(target=end_with_parent, daemon=True).start()
