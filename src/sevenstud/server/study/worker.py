"""A separate process for heavy work, which a thread would do at the tables' expense.

It is a plain child with two pipes. A pool from `multiprocessing` would add a second child that
outlives the server, and could not drop a job that has begun.
"""

import asyncio
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from contextlib import suppress
from itertools import count

from sevenstud.errors import StudError
from sevenstud.server import limits
from sevenstud.server.study.process import HEADER, Question, serve

_Answer = asyncio.Future[bytes | StudError]
_INTERRUPTED = "busy", "The work was interrupted. Try again."


class Worker:
    def __init__(self) -> None:
        self._child: _Child | None = None
        self._starting = asyncio.Lock()
        self._is_closed = False

    async def run(
        self, work: Callable[..., object], *arguments: object, in_background: bool = False
    ) -> bytes:
        """Return a job's result as JSON. Cancelling this stops the job."""
        async with self._starting:
            if self._is_closed:
                raise StudError(*_INTERRUPTED)
            if not self._child or self._child.has_ended:
                self._child = _Child(await _start())
        room = limits.WAITING_JOBS // 2 if in_background else limits.WAITING_JOBS
        if len(self._child.unanswered) >= room:
            raise StudError("busy", "The server is busy with other requests. Try again soon.")
        answer = await self._child.ask(work, arguments, in_background)
        if isinstance(answer, StudError):
            raise answer
        return answer

    async def close(self) -> None:
        """End the jobs in hand, and refuse any more."""
        async with self._starting:
            self._is_closed = True
        if self._child:
            self._child.kill()
            await self._child.listening


class _Child:
    def __init__(self, process: Process) -> None:
        self._process = process
        self._numbers = count()
        self.unanswered: dict[int, _Answer] = {}
        self.has_ended = False
        self.listening = asyncio.create_task(self._listen())

    async def ask(
        self, work: Callable[..., object], arguments: tuple[object, ...], in_background: bool
    ) -> bytes | StudError:
        number, loop = next(self._numbers), asyncio.get_running_loop()
        self._send(Question(number, work, arguments, in_background))
        answer: _Answer = loop.create_future()
        self.unanswered[number] = answer
        # A job past its time stops itself. One that cannot is stuck, and takes the rest with it.
        watchdog = loop.call_later(2 * limits.JOB_SECONDS, self.kill)
        answer.add_done_callback(lambda _: watchdog.cancel())
        try:
            return await asyncio.shield(answer)
        except asyncio.CancelledError:
            self._send(number)
            raise

    def kill(self) -> None:
        # A signal to a child that has just died would collect it, which asyncio complains of.
        if not self.has_ended:
            self.has_ended = True
            with suppress(ProcessLookupError):
                self._process.kill()

    def _send(self, message: Question | int) -> None:
        assert self._process.stdin
        if not self._process.stdin.is_closing():
            self._process.stdin.write(pickle.dumps(message))

    async def _listen(self) -> None:
        answers = self._process.stdout
        assert answers
        try:
            while True:
                number, length = HEADER.unpack(await answers.readexactly(HEADER.size))
                answer = pickle.loads(await answers.readexactly(length))
                self.unanswered.pop(number).set_result(answer)
        except (OSError, EOFError):
            self.has_ended = True
        finally:
            self.kill()
            for waiting in self.unanswered.values():
                waiting.set_result(StudError(*_INTERRUPTED))
        await self._process.wait()


async def _start() -> Process:
    # In a session of its own it does not hear Ctrl-C, which is the server's to deal with.
    command = sys.executable, "-P", "-m", __name__
    return await asyncio.create_subprocess_exec(
        *command, stdin=PIPE, stdout=PIPE, start_new_session=True
    )


if __name__ == "__main__":
    serve()
