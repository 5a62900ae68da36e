"""The worker's own side: it reads requests from one pipe, and writes answers to the other."""

import pickle
import threading
from contextlib import suppress
from functools import partial
from pkgutil import resolve_name
from struct import Struct
from typing import IO, NamedTuple

from msgspec.json import encode

from sevenstud.errors import StudError
from sevenstud.plumbing.pausing import ON_PROGRESS, pause
from sevenstud.server.log import Fault
from sevenstud.server.worker.scheduling import Job, Priority, running

HEADER = Struct("<qQ")  # before each answer: its request's number, and its length
UNASKED = -1  # the number of a fault that belongs to no request


class JobRequest(NamedTuple):
    """To cancel it, send its number. A cancelled job still gets an answer.

    Before its answer, one that `tells_progress` may send the share that it has done.
    """

    number: int
    job: str
    arguments: tuple[object, ...]
    priority: Priority
    tells_progress: bool = False


Outcome = bytes | StudError | Fault


def serve(requests: IO[bytes], answers: IO[bytes]) -> int:
    """Return an exit status once there are no more requests."""
    jobs: dict[int, Job] = {}
    writing = threading.Lock()

    def send(number: int, outcome: Outcome | float) -> None:
        data = pickle.dumps(outcome)
        with writing, suppress(OSError):
            answers.write(HEADER.pack(number, len(data)) + data)
            answers.flush()

    def answer(request: JobRequest) -> None:
        if request.tells_progress:
            ON_PROGRESS.set(partial(send, request.number))
        with running(jobs[request.number]):
            outcome = _outcome(request)
        del jobs[request.number]
        send(request.number, outcome)

    try:
        while True:
            message = pickle.load(requests)
            if isinstance(message, JobRequest):
                jobs[message.number] = Job(message.priority)
                threading.Thread(target=answer, args=[message]).start()
            elif job := jobs.get(message):
                job.is_abandoned = True
    except (EOFError, OSError, pickle.UnpicklingError, KeyboardInterrupt):
        return 0
    except Exception as error:
        send(UNASKED, Fault.of(error))
        return 1


def _outcome(request: JobRequest) -> Outcome:
    try:
        pause()
        return encode(resolve_name(request.job)(*request.arguments))
    except StudError as error:
        return error
    except BaseException as error:  # Python would print any that ended the thread, message and all.
        return Fault.of(error)
