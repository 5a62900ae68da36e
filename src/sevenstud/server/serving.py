"""Listening, warming up, and stopping in good order."""

import asyncio
import logging
import os
import signal
import socket
import threading
from contextlib import suppress
from types import FrameType

import uvicorn
from fastapi import FastAPI

from sevenstud.bots.registry import KINDS
from sevenstud.errors import StudError, quote
from sevenstud.server import limits
from sevenstud.server.http.guard import Guard
from sevenstud.server.http.protocol import BoundedProtocol
from sevenstud.server.study import coach_jobs, jobs
from sevenstud.server.study.worker import Worker
from sevenstud.server.tables import run_out

GRACE = 1.0  # seconds that a stop gives to requests and downloads

log = logging.getLogger("sevenstud")


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, TypeError, ValueError) as error:
        number = getattr(error, "errno", None) or 0
        cause = os.strerror(number) if number > 0 else "there is no such address"
        message = f"Cannot listen on {quote(host)}, port {port}: {cause}. Try --port or --host."
        raise StudError("cannot_listen", message) from None
    # Without this a small message can wait 40 ms for the one before it to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class Server(uvicorn.Server):
    def __init__(self, app: FastAPI, *, warm_up: bool = False) -> None:
        config = uvicorn.Config(
            Guard(app, app.state.shared_url),
            http=BoundedProtocol,
            loop="asyncio",  # Uvloop measured no quicker here, and forks to start the worker.
            log_level="warning",
            access_log=False,  # Addresses hold table ids.
            server_header=False,
            ws_max_size=limits.MESSAGE_BYTES,
            ws_per_message_deflate=False,  # It costs memory for every socket.
            limit_concurrency=limits.CONNECTIONS,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=3,
        )
        super().__init__(config)
        self._worker: Worker = app.state.worker
        self._warms_up = warm_up

    def stop_on_signals(self) -> None:
        """Uvicorn misses SIGHUP, and listens for the others only while it runs."""
        for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
                signal.signal(number, self.handle_exit)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        # Uvicorn would send the signal again once it had stopped, before the database is closed.
        self.should_exit = True

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if self._warms_up:
            threading.Thread(target=_warm_up_tables, daemon=True).start()
            self._warming = asyncio.create_task(self._warm_up_worker())

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Uvicorn waits for every request, and prints a traceback for each that outlasts it.
        await self._worker.close()
        asyncio.get_running_loop().call_later(GRACE, self._hang_up)
        await super().shutdown(sockets)

    def _hang_up(self) -> None:
        for connection in list(self.server_state.connections):
            connection.transport.abort()

    async def _warm_up_worker(self) -> None:
        with suppress(StudError):  # The server is stopping, or the worker has said why.
            for warm_up in (jobs.warm_up, coach_jobs.warm_up):
                await self._worker.run(warm_up, in_background=True)


def _warm_up_tables() -> None:
    for warm_up in [run_out.warm_up, *(kind.warm for kind in KINDS.values())]:
        try:
            warm_up()
        except Exception:
            log.exception("Warming up failed.")
