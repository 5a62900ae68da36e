"""Work on several cores, by processes that never outlive it.

`ProcessPoolExecutor` cannot be stopped at once: it waits for ever for a result that was cut off.
"""

import gc
import io
import multiprocessing
import os
import signal
import sys
import traceback
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from itertools import chain, islice
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from multiprocessing.context import SpawnProcess
from queue import SimpleQueue
from threading import Thread
from typing import TypeVar

MOST_PROCESSES = 61  # Windows can wait for no more.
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
    rest = iter(tasks)
    first = list(islice(rest, min(jobs, MOST_PROCESSES)))
    processes: list[SpawnProcess] = []
    idle: SimpleQueue[Connection] = SimpleQueue()

    def ask_a_process(task: Task) -> Result:
        pipe = idle.get()
        try:
            pipe.send((function, task))
            if pipe not in wait([pipe, *[process.sentinel for process in processes]]):
                raise EOFError
            result: Result | BaseException = pipe.recv()
        except (EOFError, OSError):
            raise BrokenExecutor from None
        finally:
            idle.put(pipe)
        if isinstance(result, BaseException):
            raise result
        return result

    with ExitStack() as ends, ExitStack() as pipes, ThreadPoolExecutor(len(first) or 1) as threads:
        try:
            for _ in first:
                ours, theirs = context.Pipe()
                idle.put(pipes.enter_context(ours))
                with theirs, _ctrl_c_held():
                    process = context.Process(target=_work, args=[theirs], daemon=True)
                    process.start()
                    processes.append(process)
                    ends.callback(process.join)
            yield from on_executor(threads, ask_a_process, chain(first, rest), jobs)
        except BaseException:
            for process in processes:
                process.kill()
            raise


def on_executor(
    executor: Executor, function: Callable[[Task], Result], tasks: Iterable[Task], jobs: int
) -> Iterator[Result]:
    """As `Executor.map`, which would submit all of the tasks at once and hold all their results."""
    futures: deque[Future[Result]] = deque()
    try:
        for task in tasks:
            futures.append(executor.submit(function, task))
            if len(futures) > TASKS_AHEAD * jobs:
                yield futures.popleft().result()
        while futures:
            yield futures.popleft().result()
    finally:
        for future in futures:
            future.cancel()


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """A process started in here is deaf to Ctrl-C even while it loads, so it gives no traceback."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # Starting that would let Ctrl-C through again.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _work(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    multiprocessing.current_process().daemon = False  # A task may start processes of its own.
    if isinstance(sys.stderr, io.TextIOWrapper):  # Never leave half a line before the parent's.
        sys.stderr.reconfigure(line_buffering=True, write_through=False)
    gc.set_threshold(50_000)  # The usual one spends much of the time looking for garbage.
    Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):  # The parent has closed its end.
        while True:
            function, task = pipe.recv()
            try:
                result = function(task)
            except BaseException as error:
                error.add_note(traceback.format_exc())
                result = error
            pipe.send(result)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
