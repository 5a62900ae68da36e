"""Listening, warming up, and stopping in good order."""

import asyncio
import errno
import gc
import os
import signal
import socket
import sys
from contextlib import suppress
from types import FrameType

import uvicorn
from fastapi import FastAPI

from sevenstud.errors import StudError, quote
from sevenstud.server import limits
from sevenstud.server.http.context import Parts
from sevenstud.server.http.guard import Guard
from sevenstud.server.http.protocol import BoundedProtocol
from sevenstud.server.log import log
from sevenstud.server.worker.parent import Worker
from sevenstud.server.worker.scheduling import Priority

GRACE = 1.0  # seconds that a stop gives to requests and downloads
COLLECT_EVERY = 600  # of Uvicorn's ticks, which makes a minute
# Seconds. A proxy must close an idle connection before we do, or it may answer 502 as it reuses
# one. Caddy waits 120, and cloudflared 90.
KEEP_ALIVE = 130
LOCAL_PROXIES = "127.0.0.1,::1,::ffff:127.0.0.1"

# Windows has numbers of its own, for which `os.strerror` has no words.
_CAUSES = {
    (errno.EADDRINUSE, 10048): "the port is in use. Stop what is using it, or try --port",
    (errno.EACCES, 10013): "the system keeps that port for itself. Try --port",
    (errno.EADDRNOTAVAIL, 10049): "that is not an address of this computer. Try --host",
    (errno.EAFNOSUPPORT, 10047): "this computer has no IPv6. Try --host 0.0.0.0",
}


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    try:
        listener = socket.create_server(
            (host, port), family=family, backlog=2048, dualstack_ipv6=both
        )
    except (OSError, TypeError, ValueError) as error:
        number = getattr(error, "errno", None)
        known = (cause for numbers, cause in _CAUSES.items() if number in numbers)
        cause = next(known, "that address cannot be used. Try --host")
        message = f"Cannot listen on {quote(host)}, port {port}: {cause}."
        raise StudError("cannot_listen", message) from None
    # Without this a small message can wait 40 ms for the one before it to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def allow_open_files() -> None:
    """Each connection is one. A program starts with 256 on macOS, and often 1,024 on Linux."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = limits.OPEN_FILES
        if most != resource.RLIM_INFINITY and most < wanted:
            log.warning("The system allows %d open files, and so fewer connections.", most)
            wanted = most
        if allowed != resource.RLIM_INFINITY and allowed < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


class Server(uvicorn.Server):
    def __init__(self, app: FastAPI, *, warm_up: bool = False) -> None:
        self._parts: Parts = app.state.parts
        urls = self._parts.urls
        # A tunnel is on this computer. To believe others too could let a guest choose his address.
        other_proxies = None if urls.is_shared else os.environ.get("FORWARDED_ALLOW_IPS")
        config = uvicorn.Config(
            Guard(app, urls),
            http=BoundedProtocol,
            loop="asyncio",  # Uvloop measured no quicker here, and forks to start the worker.
            forwarded_allow_ips=LOCAL_PROXIES if other_proxies is None else other_proxies,
            log_config=None,
            log_level="warning",
            access_log=False,  # Addresses hold table ids.
            server_header=False,
            ws_max_size=limits.MESSAGE_BYTES,
            ws_per_message_deflate=False,  # It costs memory for every socket.
            limit_concurrency=limits.CONNECTIONS,
            timeout_keep_alive=KEEP_ALIVE,
            timeout_graceful_shutdown=3,
        )
        super().__init__(config)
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
            gc.freeze()  # What is loaded by now stays, so each later collection is short.
            self._warming = asyncio.create_task(self._warm_up())

    async def on_tick(self, counter: int) -> bool:
        # A closed socket leaves cycles so old that Python might not look at them for hours.
        if counter % COLLECT_EVERY == COLLECT_EVERY - 1:
            gc.collect()
        return await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Uvicorn waits for every request, and prints a traceback for each that outlasts it.
        await self._parts.worker.close()
        asyncio.get_running_loop().call_later(GRACE, self._hang_up)
        await super().shutdown(sockets)

    def _hang_up(self) -> None:
        for connection in list(self.server_state.connections):
            connection.transport.abort()

    async def _warm_up(self) -> None:
        """The two compile different things first, so that each then finds the other's cached."""
        odds = "sevenstud.study.chances:warm_up"
        bots = "sevenstud.server.tables.table_jobs:warm_up_bots"
        coach = "sevenstud.server.views.study_advice:warm_up"
        await asyncio.gather(
            self._run_each(self._parts.lobby.worker, bots, odds),
            self._run_each(self._parts.worker, odds, coach),
        )

    async def _run_each(self, worker: Worker, *jobs: str) -> None:
        self._parts.warming_up.extend(jobs)
        for job in jobs:
            with suppress(StudError):  # The server is stopping, or the worker has said why.
                await worker.run(job, priority=Priority.BACKGROUND)
            self._parts.warming_up.remove(job)
