"""The server's side of a worker.

It is a plain child with two pipes. A pool from `multiprocessing` would add a second child that
outlives the server, and could not drop a job that has begun.
"""

import asyncio
import logging
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Awaitable, Callable
from contextlib import suppress
from itertools import count
from math import inf

from sevenstud.errors import StudError
from sevenstud.server import limits
from sevenstud.server.log import Fault
from sevenstud.server.worker.child import HEADER, UNASKED, JobRequest, Outcome
from sevenstud.server.worker.scheduling import Priority, interrupted

log = logging.getLogger(__name__)
# Less urgent jobs are refused first, so that they leave room for the others.
_SHARE_OF_ROOM = {Priority.BACKGROUND: 0.5, Priority.USUAL: 1, Priority.LIVE_TABLE: 2}


async def start_process() -> Process:
    # In a session of its own it does not hear Ctrl-C, which is the server's to deal with.
    command = sys.executable, "-P", "-m", __package__
    return await asyncio.create_subprocess_exec(
        *command, stdin=PIPE, stdout=PIPE, start_new_session=True
    )


Start = Callable[[], Awaitable[Process]]
OnProgress = Callable[[float], object]


class Worker:
    def __init__(self, start: Start = start_process, most_jobs: float = inf) -> None:
        self._start, self._most_jobs = start, most_jobs
        self._child: _Child | None = None
        self._starting = asyncio.Lock()
        self._is_closed = False

    async def run(
        self,
        job: str,
        *arguments: object,
        priority: Priority = Priority.USUAL,
        progress: OnProgress | None = None,
    ) -> bytes:
        """Return the result of the function named `module:function`, as JSON.

        Cancelling this stops the job. Only the worker imports that module.
        """
        async with self._starting:
            if self._is_closed:
                raise interrupted()
            if not self._child or self._child.has_ended:
                self._child = _Child(await self._start())
        if len(self._child.unanswered) >= self._most_jobs * _SHARE_OF_ROOM[priority]:
            raise StudError("busy", "The server is busy with other requests. Try again soon.")
        answer = await self._child.ask(job, arguments, priority, progress)
        if isinstance(answer, Fault):
            raise StudError("server_error", "The server met an error. Its log says more.")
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
        self.unanswered: dict[int, asyncio.Future[Outcome]] = {}
        self._followed: dict[int, OnProgress] = {}
        self.has_ended = False
        self.listening = asyncio.create_task(self._listen())

    async def ask(
        self,
        job: str,
        arguments: tuple[object, ...],
        priority: Priority,
        progress: OnProgress | None,
    ) -> Outcome:
        number, loop = next(self._numbers), asyncio.get_running_loop()
        self._send(JobRequest(number, job, arguments, priority, tells_progress=bool(progress)))
        if progress:
            self._followed[number] = progress
        answer: asyncio.Future[Outcome] = loop.create_future()
        self.unanswered[number] = answer
        watchdog = loop.call_later(2 * limits.JOB_SECONDS, self._give_up_on, job)
        answer.add_done_callback(lambda _: watchdog.cancel())
        answer.add_done_callback(lambda _: _log_any_fault(job, answer.result()))
        try:
            return await asyncio.shield(answer)
        except asyncio.CancelledError:
            self._send(number)
            raise
        finally:
            self._followed.pop(number, None)

    def kill(self) -> None:
        # A signal to a child that has just died would collect it, which asyncio complains of.
        if not self.has_ended:
            self.has_ended = True
            with suppress(ProcessLookupError):
                self._process.kill()

    def _give_up_on(self, job: str) -> None:
        """A job past its time stops itself. One that cannot is stuck, and takes the rest too."""
        log.error("The job %s is stuck, so its worker was stopped.", job)
        self.kill()

    def _send(self, message: JobRequest | int) -> None:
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
                if number == UNASKED:
                    log.error("The worker failed. %s", answer)
                elif isinstance(answer, float):
                    if progress := self._followed.get(number):
                        progress(answer)
                else:
                    self.unanswered.pop(number).set_result(answer)
        except (OSError, EOFError):
            was_killed_by_us, self.has_ended = self.has_ended, True
        finally:
            self.kill()
            for waiting in self.unanswered.values():
                waiting.set_result(interrupted())
        status = await self._process.wait()
        if status and not was_killed_by_us:
            log.error("The worker died with status %d. The next job starts another.", status)


def _log_any_fault(job: str, outcome: Outcome) -> None:
    """Also when nobody is waiting for the answer any more."""
    if isinstance(outcome, Fault):
        log.error("The job %s failed. %s", job, outcome)
    elif isinstance(outcome, StudError) and outcome.code == "storage_failed":
        log.error("The job %s could not use a library's file.", job)
