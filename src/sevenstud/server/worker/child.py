"""The worker's own side: it reads questions from one pipe, and writes answers to the other."""

import os
import pickle
import sys
import threading
from contextlib import suppress
from pkgutil import resolve_name
from struct import Struct
from typing import NamedTuple

from msgspec.json import encode

from sevenstud.errors import StudError
from sevenstud.server.log import Fault
from sevenstud.server.worker.scheduling import Job, running

HEADER = Struct("<qQ")  # before each answer: its question's number, and its length
UNASKED = -1  # the number of a fault that belongs to no question


class Question(NamedTuple):
    """Its number alone, sent later, takes it back. It is answered all the same."""

    number: int
    job: str
    arguments: tuple[object, ...]
    in_background: bool


Outcome = bytes | StudError | Fault


def serve() -> None:
    """The pipe closes when the server goes, however it goes, and that ends every job at once."""
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    jobs: dict[int, Job] = {}
    writing = threading.Lock()

    def send(number: int, outcome: Outcome) -> None:
        data = pickle.dumps(outcome)
        with writing, suppress(OSError):
            answers.write(HEADER.pack(number, len(data)) + data)
            answers.flush()

    def answer(question: Question) -> None:
        with running(jobs[question.number]):
            outcome = _outcome(question)
        del jobs[question.number]
        send(question.number, outcome)

    try:
        while True:
            message = pickle.load(sys.stdin.buffer)
            if isinstance(message, Question):
                jobs[message.number] = Job(in_background=message.in_background)
                threading.Thread(target=answer, args=[message]).start()
            elif job := jobs.get(message):
                job.is_abandoned = True
    except (EOFError, pickle.UnpicklingError, KeyboardInterrupt):
        status = 0
    except Exception as error:
        send(UNASKED, Fault.of(error))
        status = 1
    os._exit(status)  # Python would wait for the threads, and try the broken pipe once more.


def _outcome(question: Question) -> Outcome:
    try:
        return encode(resolve_name(question.job)(*question.arguments))
    except StudError as error:
        return error
    except BaseException as error:  # Python would print any that ended the thread, message and all.
        return Fault.of(error)
