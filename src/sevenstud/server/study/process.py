"""The worker's own side: it reads questions from one pipe, and writes answers to the other."""

import os
import pickle
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from struct import Struct
from typing import NamedTuple

from msgspec.json import encode

from sevenstud.errors import StudError
from sevenstud.server.study.sharing import Job, running

HEADER = Struct("<QQ")  # before each answer: its question's number, and its length


class Question(NamedTuple):
    """Its number alone, sent later, takes it back. It is answered all the same."""

    number: int
    work: Callable[..., object]
    arguments: tuple[object, ...]
    in_background: bool


def serve() -> None:
    """The pipe closes when the server goes, however it goes, and that ends every job at once."""
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    jobs: dict[int, Job] = {}
    writing = threading.Lock()

    def answer(question: Question) -> None:
        with running(jobs[question.number]):
            outcome = pickle.dumps(_outcome(question))
        del jobs[question.number]
        with writing, suppress(OSError):
            answers.write(HEADER.pack(question.number, len(outcome)) + outcome)
            answers.flush()

    try:
        with suppress(EOFError, pickle.UnpicklingError, KeyboardInterrupt):
            while True:
                message = pickle.load(sys.stdin.buffer)
                if isinstance(message, Question):
                    jobs[message.number] = Job(in_background=message.in_background)
                    threading.Thread(target=answer, args=[message]).start()
                elif job := jobs.get(message):
                    job.is_abandoned = True
    except Exception:
        traceback.print_exc()
    os._exit(1)  # Python would wait for the threads, and try the broken pipe once more.


def _outcome(question: Question) -> bytes | StudError:
    try:
        return encode(question.work(*question.arguments))
    except StudError as error:
        return error
    except Exception:
        traceback.print_exc()
        return StudError("server_error", "The server met an error. Its log says more.")
