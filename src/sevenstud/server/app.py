"""Putting the server together, and running it."""

import asyncio
import os
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from sevenstud.engine.deck import Deck
from sevenstud.errors import StudError, quote
from sevenstud.server import api, limits, live, pages, study_api
from sevenstud.server.guard import Guard, refusal
from sevenstud.server.lobby import Lobby
from sevenstud.server.store import Store
from sevenstud.server.workshop import Workshop

API = "/api/v1"


def create_app(
    store: Store, shared_url: str | None = None, shuffle: Callable[[], Deck] = Deck.shuffled
) -> FastAPI:
    lobby, workshop = Lobby(store, shuffle), Workshop()

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        sweeper = asyncio.create_task(lobby.sweep())
        yield
        sweeper.cancel()
        lobby.close()
        workshop.close()

    app = FastAPI(
        title="sevenstud",
        version="1",
        lifespan=lifespan,
        openapi_url=f"{API}/openapi.json",
        docs_url=None,  # Those pages load scripts from other sites.
        redoc_url=None,
        max_body_size=limits.MESSAGE_BYTES,
        strict_content_type=False,  # The origin check is what stops other sites' pages.
    )
    app.state.lobby, app.state.workshop, app.state.shared_url = lobby, workshop, shared_url
    for kind in (StudError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _refuse)
    for routes in (api, live, study_api):
        app.include_router(routes.router, prefix=API)
    app.include_router(pages.router)
    app.mount("/static", StaticFiles(directory=pages.STATIC))
    return app


async def _refuse(_: Request, error: Exception) -> Response:
    if isinstance(error, StudError):
        return refusal(error.code, error.message)
    if isinstance(error, HTTPException):
        code = {404: "not_found", 413: "too_large"}.get(error.status_code, "bad_request")
        return refusal(code, f"{error.detail}.", error.status_code)
    assert isinstance(error, RequestValidationError)
    fault = error.errors()[0]
    where = ".".join(map(str, fault["loc"][1:2])) or "body"
    return refusal("bad_request", f"{quote(where)}: {fault['msg']}.", 422)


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


def server_for(app: FastAPI) -> uvicorn.Server:
    config = uvicorn.Config(
        Guard(app, app.state.shared_url),
        log_level="warning",
        access_log=False,  # Addresses hold table ids.
        server_header=False,
        ws_max_size=limits.MESSAGE_BYTES,
        ws_per_message_deflate=False,  # It costs memory for every socket.
        limit_concurrency=limits.CONNECTIONS,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=2,
    )
    return uvicorn.Server(config)


def run(listener: socket.socket, store: Store, shared_url: str | None) -> None:
    with suppress(KeyboardInterrupt):
        server_for(create_app(store, shared_url)).run([listener])
