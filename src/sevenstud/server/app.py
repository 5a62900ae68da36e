"""Putting the server together."""

import json
import re
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import cached_property
from typing import Any

from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from sevenstud.engine.deck import Deck
from sevenstud.errors import BadValue, StudError, quote
from sevenstud.server import limits
from sevenstud.server.addresses import Urls
from sevenstud.server.http import (
    board_routes,
    club_routes,
    library_routes,
    owner_routes,
    page_setup,
    pages,
    profile_routes,
    socket,
    study_routes,
    table_routes,
)
from sevenstud.server.http.context import Parts
from sevenstud.server.http.refusals import refusal
from sevenstud.server.http.strangers import keep_strangers_out
from sevenstud.server.log import in_background
from sevenstud.server.people.clubs import Clubs
from sevenstud.server.people.codes import Codes
from sevenstud.server.people.libraries import Libraries
from sevenstud.server.people.own_hands import OwnHands
from sevenstud.server.people.owner import Owner
from sevenstud.server.people.profiles import Profiles
from sevenstud.server.storage.database import Database
from sevenstud.server.tables.lobby import Lobby
from sevenstud.server.worker.parent import Start, Worker, start_process
from sevenstud.wire.answers import Refusal

API = "/api/v1"
_ROUTES = (
    table_routes,
    socket,
    profile_routes,
    owner_routes,
    club_routes,
    study_routes,
    board_routes,
    library_routes,
    page_setup,
)
_NOT_FOR_STRANGERS = club_routes, study_routes, board_routes, library_routes


class _App(FastAPI):
    def openapi(self) -> dict[str, Any]:
        return self._document

    @cached_property
    def _document(self) -> dict[str, Any]:
        """In the API, a model has its name to itself."""
        return dict(json.loads(re.sub(r"\BModel\b", "", json.dumps(super().openapi()))))


def create_app(
    database: Database,
    urls: Urls,
    shuffle: Callable[[], Deck] = Deck.shuffled,
    start_worker: Start = start_process,
) -> FastAPI:
    # The tables have a worker of their own, so that no bot waits for somebody's upload.
    for_tables, worker = Worker(start_worker), Worker(start_worker, limits.WAITING_JOBS)
    lobby = Lobby(database, shuffle, for_tables)
    profiles = Profiles(database, lobby.check_tokens)
    owner = Owner(database, is_shared=urls.is_shared)
    libraries = Libraries(database, owner, worker)
    own_hands = OwnHands(lobby, worker, libraries)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        chores = [
            in_background(lobby.sweep(), "Tidying the tables"),
            in_background(own_hands.follow(), "Copying the owner's hands"),
            in_background(lobby.resume_and_mend(), "Looking through the games"),
        ]
        yield
        for chore in chores:
            chore.cancel()
        lobby.close()
        await worker.close()
        await for_tables.close()

    app = _App(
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
    app.state.parts = Parts(
        lobby,
        profiles,
        owner,
        Codes(database),
        Clubs(lobby),
        libraries,
        own_hands,
        worker,
        urls,
        progress={},
        warming_up=[],
    )
    app.add_exception_handler(Exception, _answer_a_fault)
    for kind in (StudError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _refuse)
    for module in _ROUTES:
        app.include_router(
            module.router,
            prefix=API,
            dependencies=[Depends(keep_strangers_out)] if module in _NOT_FOR_STRANGERS else [],
            responses={400: {"model": Refusal, "description": "A refusal"}},
        )
    app.include_router(pages.router)
    app.mount("/static", StaticFiles(directory=pages.WEB))
    return app


async def _answer_a_fault(_: Request, __: Exception) -> Response:
    """Starlette then raises the error again, and so Uvicorn logs it and hangs up."""
    answer = refusal("server_error", "The server failed. Its log says where.")
    answer.headers["Connection"] = "close"
    return answer


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, BadValue):
        return refusal(error.code, error.message, field=error.field, cause=error.cause)
    if isinstance(error, StudError):
        return refusal(error.code, error.message)
    if isinstance(error, HTTPException):
        code = {404: "not_found", 413: "too_large"}.get(error.status_code, "bad_request")
        return refusal(code, f"{error.detail}.", status=error.status_code)
    assert isinstance(error, RequestValidationError)
    fault = error.errors()[0]
    place = fault["loc"][1:]
    if request.url.path.endswith("/commands"):  # The place begins with the command's type.
        place = ["type"] if fault["type"].startswith("union_tag") else place[1:]
    path = [part for part in place if part not in ("settings", "tournament")]
    field = next((part for part in (*path[:1], *place[:1]) if isinstance(part, str)), None)
    why = "Field required" if fault["type"] == "union_tag_not_found" else fault["msg"]
    message = f"{quote(field or 'body')}: {why}."
    return refusal("bad_request", message, status=422, field=field)
