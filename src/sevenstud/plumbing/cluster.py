"""Sharing work among a Dask cluster's workers, and saying what is wrong when that fails."""

import logging
import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import suppress
from functools import cached_property
from operator import call
from time import monotonic
from typing import Any
from uuid import uuid4

from distributed import Client, Future, KilledWorker

from sevenstud.errors import StudError, quote
from sevenstud.plumbing.cluster_worker import do_task, fingerprint
from sevenstud.plumbing.processes import TASKS_AHEAD, Result, Task, in_processes
from sevenstud.plumbing.tasks import Cluster, Work

# In seconds.
CONNECT_WITHIN = 5
PATIENCE = 30  # with no workers, or with a scheduler that says nothing
LOOK_EVERY = 1


def on_cluster(
    cluster: Cluster, work: Work[Task, Result], tasks: Iterable[Task], jobs: int
) -> Iterator[Result]:
    # Dask would log, with tracebacks, the same troubles that are told here.
    for name in ("distributed", "distributed.client"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        client = Client(cluster.address, timeout=CONNECT_WITHIN)
    except (OSError, ValueError):
        message = f"No Dask scheduler answers at {quote(cluster.address)}."
        raise StudError("no_cluster", message) from None
    try:
        yield from _Dispatcher(client, cluster, work).results(tasks, jobs)
    except StudError:
        raise
    except Exception as error:
        raise _diagnosis(client, cluster.address, error) from None
    finally:
        with suppress(OSError):
            client.close(timeout=CONNECT_WITHIN)


class _RunOnLoading:
    """Unpickling this does a task. A task that names our function is lost in silence by a worker
    that cannot import it, while `pickle.loads` of this raises an error that comes back."""

    def __init__(self, *arguments: object) -> None:
        self._arguments = arguments

    def __reduce__(self) -> tuple[Callable[..., object], tuple[object, ...]]:
        return do_task, self._arguments


class _Dispatcher:
    def __init__(self, client: Client, cluster: Cluster, work: Work[Any, Any]) -> None:
        self._client, self._cluster, self._work = client, cluster, work
        self._threads, self._looked_at = 0, float("-inf")
        self._empty_since: float | None = None
        self._has_warned = False

    def results(self, tasks: Iterable[object], jobs: int) -> Iterator[Any]:
        run_id, prints = uuid4().hex, {name: fingerprint(file) for name, file in self._work.files()}
        futures: deque[Future] = deque()
        for task in tasks:
            parcel = pickle.dumps(_RunOnLoading(run_id, self._work, prints, task))
            key = f"sevenstud-{uuid4().hex}"
            futures.append(self._client.submit(pickle.loads, parcel, key=key))
            if len(futures) > TASKS_AHEAD * min(jobs, self._count_threads()):
                yield self._result_of(futures.popleft())
        yield from map(self._result_of, futures)

    def _result_of(self, future: Future) -> object:
        while True:
            try:
                future.exception(timeout=LOOK_EVERY)
                worker, trial, result = future.result(timeout=PATIENCE)
                break
            except TimeoutError:
                self._count_threads()
        # It is only a warning, since a user's code need not take its randomness from the seed.
        if not self._has_warned and self._trial_here not in (None, trial):
            self._has_warned = True
            self._cluster.tell(
                f"Warning: the Dask worker at {worker} differs from this computer in a short "
                "trial, so this result may not repeat. The cause is other data or libraries "
                "there, or randomness that is not from the seed."
            )
        return result

    @cached_property
    def _trial_here(self) -> object:
        try:
            (result,) = in_processes(call, [self._work.trial], jobs=1)  # It may crash.
        except BrokenExecutor:
            return None
        return result

    def _count_threads(self) -> int:
        """Workers come and go, so ask again now and then. Give up if none comes."""
        if monotonic() - self._looked_at < LOOK_EVERY:
            return self._threads
        self._threads = sum(self._client.nthreads(callback_timeout=PATIENCE).values())
        self._looked_at = now = monotonic()
        if self._threads:
            self._empty_since = None
        elif self._empty_since is None:
            self._empty_since = now
            news = f"The Dask cluster has no workers. Waiting up to {PATIENCE} s for one."
            self._cluster.tell(news)
        elif now - self._empty_since > PATIENCE:
            message = f"No Dask worker came. Start one with: dask worker {self._cluster.address}"
            raise StudError("no_workers", message)
        return self._threads


def _diagnosis(client: Client, address: str, error: Exception) -> StudError:
    if isinstance(error, KilledWorker):
        return StudError(
            "worker_died",
            "Each Dask worker that took one part of the work died, the last at "
            f"{error.last_worker.address}. See its log, or try without --dask.",
        )
    lost = StudError(
        "no_cluster", f"Lost the Dask scheduler at {address}. Run this again when it is back."
    )
    if client.status != "running" or isinstance(error, CancelledError | TimeoutError):
        return lost
    try:
        answers: dict[str, Any] = client.run(
            pickle.loads, pickle.dumps(do_task), on_error="return", callback_timeout=PATIENCE
        )
    except OSError:
        return lost
    for worker, answer in answers.items():
        if isinstance(answer, Exception):
            return StudError(
                "other_code",
                f"The Dask worker at {worker} cannot import this version of sevenstud "
                f"({answer}). Install it there, and restart the worker.",
            )
    return StudError(
        "worker_failed",
        f"A Dask worker failed ({type(error).__name__}: {error}). "
        "See that each has this version of sevenstud, and restart them.",
    )
