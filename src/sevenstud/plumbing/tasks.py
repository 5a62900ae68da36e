"""Doing tasks here, in processes, on an executor or on a Dask cluster, to the same results."""

from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor, Executor
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Generic

from sevenstud.errors import StudError
from sevenstud.plumbing.processes import Result, Task, in_processes, on_executor

MAX_JOBS = 1024


@dataclass(frozen=True)
class Work(Generic[Task, Result]):
    """What to do with each task. All of it must pickle.

    A cluster's worker must have the same `files`, each under a name that is the same on every
    computer. It should also get the same from a short `trial`, which shows what files cannot.
    """

    function: Callable[[Task], Result]
    files: Callable[[], Iterable[tuple[str, Path]]]
    trial: Callable[[], object]


@dataclass(frozen=True, slots=True)
class Cluster:
    """A Dask scheduler's address, and where news of it goes."""

    address: str
    tell: Callable[[str], object]


def run_tasks(
    work: Work[Task, Result], tasks: Iterable[Task], jobs: int, on: Executor | Cluster | None = None
) -> Generator[Result, None, None]:
    """Yield the results in order, doing `jobs` tasks at a time. Close it to stop the work."""
    try:
        if isinstance(on, Cluster):
            if not find_spec("distributed"):
                raise StudError("no_extra", '--dask needs Dask: pip install "dask[distributed]"')
            from sevenstud.plumbing.cluster import on_cluster

            yield from on_cluster(on, work, tasks, jobs)
        elif on is not None:
            yield from on_executor(on, work.function, tasks, jobs)
        elif jobs > 1:
            yield from in_processes(work.function, tasks, jobs)
        else:
            yield from map(work.function, tasks)
    except BrokenExecutor:
        raise StudError("worker_died", "A worker process died. Try one job.") from None
