"""Where a command's tasks are done."""

import os

from sevenstud.cli.console.terminal import warn
from sevenstud.plumbing.tasks import MAX_JOBS, Cluster


def workers(jobs: int | None, dask: str | None) -> tuple[int, Cluster | None]:
    """Return how many tasks to do at a time, and on which cluster, for `--jobs` and `--dask`."""
    cluster = None if dask is None else Cluster(dask, warn)
    return min(jobs or (MAX_JOBS if cluster else os.cpu_count() or 1), MAX_JOBS), cluster
