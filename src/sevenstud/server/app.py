"""Putting the server together."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from sevenstud.engine.deck import Deck
from sevenstud.errors import BadValue, StudError, quote
from sevenstud.server import limits
from sevenstud.server.http import club_routes, library_routes, pages, profile_routes, routes, socket
from sevenstud.server.http.context import Parts
from sevenstud.server.http.responses import Refusal, refusal
from sevenstud.server.people.clubs import Clubs
from sevenstud.server.people.codes import Codes
from sevenstud.server.people.libraries import Libraries
from sevenstud.server.people.own_hands import OwnHands
from sevenstud.server.people.profiles import Profiles
from sevenstud.server.storage.database import Database
from sevenstud.server.study import routes as study_routes
from sevenstud.server.study.worker import Worker
from sevenstud.server.tables.lobby import Lobby

API = "/api/v1"


def create_app(
    database: Database, shared_url: str | None = None, shuffle: Callable[[], Deck] = Deck.shuffled
) -> FastAPI:
    lobby, worker = Lobby(database, shuffle), Worker()
    profiles = Profiles(database, lobby.check_tokens)
    libraries = Libraries(database.folder, profiles)
    own_hands = OwnHands(database, worker, libraries.owners)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        chores = [asyncio.create_task(each) for each in (lobby.sweep(), own_hands.follow())]
        await asyncio.to_thread(libraries.tidy)
        yield
        for chore in chores:
            chore.cancel()
        lobby.close()
        await worker.close()

    app = FastAPI(
        title="sevenstud",
        version="1",
        lifespan=lifespan,
        openapi_url=f"{API}/openapi.json",
        docs_url=None,  # Those pages load scripts from other sites.
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False},
        max_body_size=limits.MESSAGE_BYTES,
        strict_content_type=False,  # The origin check is what stops other sites' pages.
    )
    app.state.parts = Parts(lobby, profiles, Codes(database), Clubs(database), libraries, own_hands)
    app.state.worker, app.state.shared_url = worker, shared_url
    for kind in (StudError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _refuse)
    for module in (routes, socket, profile_routes, club_routes, study_routes, library_routes):
        app.include_router(
            module.router,
            prefix=API,
            responses={400: {"model": Refusal, "description": "A refusal"}},
        )
    app.include_router(pages.router)
    app.mount("/static", StaticFiles(directory=pages.STATIC))
    return app


async def _refuse(_: Request, error: Exception) -> Response:
    if isinstance(error, BadValue):
        return refusal(error.code, error.message, field=error.field, cause=error.cause)
    if isinstance(error, StudError):
        return refusal(error.code, error.message)
    if isinstance(error, HTTPException):
        code = {404: "not_found", 413: "too_large"}.get(error.status_code, "bad_request")
        return refusal(code, f"{error.detail}.", status=error.status_code)
    assert isinstance(error, RequestValidationError)
    fault = error.errors()[0]
    path = [part for part in fault["loc"][1:] if part not in ("settings", "tournament")]
    field = next((part for part in (*path[:1], *fault["loc"][1:2]) if isinstance(part, str)), None)
    message = f"{quote(field or 'body')}: {fault['msg']}."
    return refusal("bad_request", message, status=422, field=field)
