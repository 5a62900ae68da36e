"""How jobs share a worker: each has a thread, and gives way to those that have had less time.

So a quick question is answered at once whatever else is going on.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum
from time import monotonic, sleep

from sevenstud.errors import StudError
from sevenstud.plumbing.pausing import ON_PAUSE
from sevenstud.server import limits

_SLICE = 0.05  # seconds by which a job may get ahead of another
_LONGEST_WAIT = 1.0  # at one pause, so that a stream of quick jobs cannot starve a slow one


def interrupted() -> StudError:
    return StudError("busy", "The work was interrupted. Try again.")


class Priority(Enum):
    """A job starts as though it had had this many seconds already."""

    LIVE_TABLE = -10.0
    USUAL = 0.0
    BACKGROUND = float(limits.JOB_SECONDS)


class Job:
    def __init__(self, priority: Priority) -> None:
        self.is_abandoned = False
        self._began = monotonic()
        self._had = priority.value
        self._running_since: float | None = self._began

    @property
    def time_had(self) -> float:
        """It grows between pauses too, so one that is held up by the compiler holds up no other."""
        since = self._running_since
        return self._had + (0 if since is None else monotonic() - since)

    def pause(self) -> None:
        """Wait for its turn, and stop if nobody wants its answer."""
        self._had, self._running_since = self.time_had, None
        until = monotonic() + _LONGEST_WAIT
        while self._is_ahead() and not self.is_abandoned and monotonic() < until:
            sleep(_SLICE / 5)
        self._running_since = monotonic()
        if self.is_abandoned:
            raise interrupted()
        if monotonic() - self._began > limits.JOB_SECONDS:
            raise StudError("too_slow", "That takes too long to work out.")

    def _is_ahead(self) -> bool:
        return any(other.time_had < self._had - _SLICE for other in list(_jobs.values()))


_jobs: dict[int, Job] = {}  # by thread


@contextmanager
def running(job: Job) -> Iterator[None]:
    _jobs[threading.get_ident()] = job
    ON_PAUSE.set(job.pause)
    try:
        yield
    finally:
        del _jobs[threading.get_ident()]
