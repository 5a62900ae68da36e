"""A separate process for heavy work, which a thread would do at the tables' expense.

It is a plain child with two pipes. A pool from `multiprocessing` would add a second child that
outlives the server, and could not drop a job that has begun.
"""

import asyncio
import faulthandler
import os
import pickle
import sys
import threading
import traceback
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from struct import Struct

from msgspec.json import encode

from sevenstud.errors import StudError
from sevenstud.server import limits

_LENGTH = Struct("<Q")  # goes before each answer
_Question = tuple[Callable[..., object], tuple[object, ...]]


class Worker:
    def __init__(self) -> None:
        self._process: Process | None = None
        self._turn = asyncio.Lock()
        self._waiting = 0
        self._is_closed = False

    async def run(self, job: Callable[..., object], *arguments: object) -> bytes:
        """Return a job's result as JSON."""
        if self._waiting >= limits.WAITING_JOBS:
            raise StudError("busy", "The server is busy with other requests. Try again soon.")
        self._waiting += 1
        try:
            async with self._turn:
                answer = await self._ask(pickle.dumps((job, arguments)))
        finally:
            self._waiting -= 1
        if isinstance(answer, StudError):
            raise answer
        return answer

    async def close(self) -> None:
        """End the job in hand, and refuse those that wait."""
        self._is_closed = True
        await self._kill()

    async def _ask(self, question: bytes) -> bytes | StudError:
        answer: bytes | StudError | None = None
        try:
            with suppress(OSError, EOFError):
                if not self._is_closed and (not self._process or self._process.returncode):
                    self._process = await _start()
                if not self._is_closed and self._process:
                    answer = await _exchange(self._process, question)
        finally:
            if answer is None:  # Or the next job would get this one's answer.
                await self._kill()
        return answer or StudError("busy", "The work was interrupted. Try again.")

    async def _kill(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()


async def _start() -> Process:
    # In a session of its own it does not hear Ctrl-C, which is the server's to deal with.
    command = sys.executable, "-P", "-m", __name__
    return await asyncio.create_subprocess_exec(
        *command, stdin=PIPE, stdout=PIPE, start_new_session=True
    )


async def _exchange(process: Process, question: bytes) -> bytes | StudError:
    assert process.stdin and process.stdout
    process.stdin.write(question)
    await process.stdin.drain()
    (length,) = _LENGTH.unpack(await process.stdout.readexactly(_LENGTH.size))
    answer: bytes | StudError = pickle.loads(await process.stdout.readexactly(length))
    return answer


def _work() -> None:
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    questions: SimpleQueue[_Question] = SimpleQueue()
    threading.Thread(target=_listen, args=[questions], daemon=True).start()
    with Path(os.devnull).open("wb") as nowhere, suppress(OSError, KeyboardInterrupt):
        while True:
            job, arguments = questions.get()
            # A job that is stuck ends this process, and the next job gets a new one.
            faulthandler.dump_traceback_later(limits.JOB_SECONDS, exit=True, file=nowhere)
            answer = pickle.dumps(_outcome(job, arguments))
            faulthandler.cancel_dump_traceback_later()
            answers.write(_LENGTH.pack(len(answer)) + answer)
            answers.flush()
    os._exit(1)  # Python would try the broken pipe once more, and complain.


def _listen(questions: SimpleQueue[_Question]) -> None:
    """The pipe closes when the server goes, however it goes, and that ends any job at once."""
    try:
        with suppress(EOFError, pickle.UnpicklingError):
            while True:
                questions.put(pickle.load(sys.stdin.buffer))
    except Exception:
        traceback.print_exc()
    os._exit(1)


def _outcome(job: Callable[..., object], arguments: tuple[object, ...]) -> bytes | StudError:
    try:
        return encode(job(*arguments))
    except StudError as error:
        return error
    except Exception:
        traceback.print_exc()
        return StudError("server_error", "The server met an error. Its log says more.")


if __name__ == "__main__":
    _work()
