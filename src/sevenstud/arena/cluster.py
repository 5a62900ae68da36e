"""Playing a match on a Dask cluster, and saying what is wrong when it cannot."""

import logging
import pickle
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from time import monotonic
from typing import Any
from uuid import uuid4

from distributed import Client, Future, KilledWorker

from sevenstud.arena.cluster_worker import Order, Played, play
from sevenstud.arena.duplicate import Plan
from sevenstud.arena.fingerprints import Trial, bots_files, fingerprints, our_files, trial
from sevenstud.arena.sharing import Chunks, Sharing
from sevenstud.errors import StudError, quote
from sevenstud.plumbing.processes import TASKS_AHEAD, in_processes, looking_ahead

# In seconds.
CONNECT_WITHIN = 5
PATIENCE = 30  # with no workers, or with a scheduler that says nothing
LOOK_EVERY = 1


@contextmanager
def cluster_at(address: str, tell: Callable[[str], None]) -> Iterator[Sharing]:
    """`tell` is given news for the user."""
    # Dask would log, with tracebacks, the same troubles that are told here.
    for name in ("distributed", "distributed.client"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=CONNECT_WITHIN)
    except (OSError, ValueError):
        raise StudError("no_cluster", f"No Dask scheduler answers at {quote(address)}.") from None
    try:
        yield _Cluster(client, address, tell).play
    finally:
        with suppress(OSError):
            client.close(timeout=CONNECT_WITHIN)


@dataclass(frozen=True, slots=True)
class _PlayOnLoading:
    """Unpickling this plays a chunk. A task that names our function is lost in silence by a worker
    that cannot import it, while `pickle.loads` of this raises an error that comes back."""

    order: Order
    numbers: range

    def __reduce__(self) -> tuple[Callable[[Order, range], Played], tuple[Order, range]]:
        return play, (self.order, self.numbers)


class _Cluster:
    def __init__(self, client: Client, address: str, tell: Callable[[str], None]) -> None:
        self._client, self._address, self._tell = client, address, tell
        self._threads = 0
        self._looked_at = float("-inf")
        self._empty_since: float | None = None

    def play(self, plan: Plan, parts: Iterable[range], jobs: int) -> Chunks:
        order = Order(
            id=uuid4().hex,
            plan=plan,
            ours=fingerprints(our_files()),
            bots=fingerprints(bots_files(plan)),
        )

        def submit(numbers: range) -> Future:
            task = pickle.dumps(_PlayOnLoading(order, numbers))
            return self._client.submit(pickle.loads, task, key=f"sevenstud-{uuid4().hex}")

        def ahead() -> int:
            return TASKS_AHEAD * min(jobs, self._count_threads())

        trials = _Trials(plan, self._tell)
        with self._explaining():
            for future in looking_ahead(map(submit, parts), ahead):
                played = self._result_of(future)
                trials.compare(played)
                yield played.chunk

    def _result_of(self, future: Future) -> Played:
        while True:
            try:
                future.exception(timeout=LOOK_EVERY)
                played: Played = future.result(timeout=PATIENCE)
                return played
            except TimeoutError:
                self._count_threads()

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
            self._tell(f"The Dask cluster has no workers. Waiting up to {PATIENCE} s for one.")
        elif now - self._empty_since > PATIENCE:
            message = f"No Dask worker came. Start one with: dask worker {self._address}"
            raise StudError("no_workers", message)
        return self._threads

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except StudError:
            raise
        except KilledWorker as error:
            raise StudError(
                "worker_died",
                f"Each Dask worker that played some of these hands died, the last at "
                f"{error.last_worker.address}. See its log, or try without --dask.",
            ) from None
        except Exception as error:
            raise self._diagnosis(error) from None

    def _diagnosis(self, error: Exception) -> StudError:
        lost = StudError(
            "no_cluster",
            f"Lost the Dask scheduler at {self._address}. Run the match again when it is back.",
        )
        if self._client.status != "running" or isinstance(error, CancelledError | TimeoutError):
            return lost
        try:
            answers: dict[str, Any] = self._client.run(
                pickle.loads, pickle.dumps(play), on_error="return", callback_timeout=PATIENCE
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


class _Trials:
    """A difference is only a warning, since a bot need not take its randomness from `rng`."""

    def __init__(self, plan: Plan, tell: Callable[[str], None]) -> None:
        self._plan, self._tell = plan, tell
        self._has_warned = False

    @cached_property
    def _here(self) -> Trial:
        try:
            (nets,) = in_processes(trial, [self._plan], jobs=1)  # The bot may crash its process.
        except BrokenExecutor:
            return None
        return nets

    def compare(self, played: Played) -> None:
        if not self._has_warned and self._here not in (None, played.trial):
            self._has_warned = True
            self._tell(
                f"Warning: the Dask worker at {played.worker} plays the first deals differently "
                "from this computer, so this result may not repeat. A bot has other data or "
                "libraries there, or randomness that is not from rng."
            )
