"""A separate process for heavy work, which a thread would do at the tables' expense."""

import asyncio
import faulthandler
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from pathlib import Path
from typing import Any

from pydantic_core import to_json

from sevenstud.errors import StudError
from sevenstud.server import limits


class Workshop:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._waiting = 0

    async def run(self, job: Callable[..., object], *arguments: object) -> bytes:
        """Return a job's result as JSON."""
        if self._waiting >= limits.WAITING_JOBS:
            raise StudError("busy", "The server is busy with other requests. Try again soon.")
        spawn = multiprocessing.get_context("spawn")
        pool = self._pool = self._pool or ProcessPoolExecutor(1, spawn, initializer=_settle_in)
        self._waiting += 1
        try:
            return await asyncio.wrap_future(pool.submit(_as_json, job, *arguments))
        except BrokenExecutor:
            self._pool = None if self._pool is pool else self._pool
            raise StudError("busy", "The work was interrupted. Try again.") from None
        finally:
            self._waiting -= 1

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)


def _as_json(job: Callable[..., object], *arguments: Any) -> bytes:
    # A job that is stuck ends this process, and the next job gets a new one.
    with Path(os.devnull).open("wb") as nowhere:
        faulthandler.dump_traceback_later(limits.JOB_SECONDS, exit=True, file=nowhere)
        try:
            return to_json(job(*arguments))
        finally:
            faulthandler.cancel_dump_traceback_later()


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=_leave_with_the_server, daemon=True).start()


def _leave_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
