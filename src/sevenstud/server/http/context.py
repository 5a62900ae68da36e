"""What a route needs to know of its request: who is calling, from where, and the server's parts."""

from enum import Enum
from typing import Annotated, NamedTuple

import segno
from fastapi import Depends, Request, Response
from fastapi.requests import HTTPConnection
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from sevenstud.errors import StudError
from sevenstud.server import addresses
from sevenstud.server.games.access import Caller
from sevenstud.server.games.tokens import Device
from sevenstud.server.people.clubs import Clubs
from sevenstud.server.people.codes import CodeOffer, Codes
from sevenstud.server.people.libraries import Libraries
from sevenstud.server.people.own_hands import OwnHands
from sevenstud.server.people.owner import Owner
from sevenstud.server.people.profiles import Profiles
from sevenstud.server.tables.lobby import Lobby
from sevenstud.server.tables.room import Room
from sevenstud.server.worker.parent import Worker
from sevenstud.wire.answers import Code, Reach

FOR_THE_PAGE: list[str | Enum] = ["page"]  # the tag of routes that a later version may change
Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


class Parts(NamedTuple):
    lobby: Lobby
    profiles: Profiles
    owner: Owner
    codes: Codes
    clubs: Clubs
    libraries: Libraries
    own_hands: OwnHands
    worker: Worker  # for study. The lobby has the tables' own.
    urls: addresses.Urls
    progress: dict[str, float]  # of each analysis that is being solved, by its ticket
    warming_up: list[str]  # the jobs that the workers have still to do before all is compiled


def parts_of(connection: HTTPConnection) -> Parts:
    parts: Parts = connection.app.state.parts
    return parts


class RequestContext:
    """A request and its token. Nothing is checked until the route asks, so that a request with a
    bad body is refused for that first."""

    def __init__(self, request: Request, token: str | None) -> None:
        self.request, self.token, self.parts = request, token, parts_of(request)

    async def device_if_any(self) -> Device | None:
        return await self.parts.profiles.find(self.token)

    async def device(self) -> Device:
        if (device := await self.device_if_any()) is None:
            message = "This needs a profile's token, as 'Authorization: Bearer'."
            raise StudError("bad_token", message)
        return device

    async def device_making_a_change(self) -> Device:
        device = await self.device()
        self.parts.profiles.changes[device.profile].spend()
        return device

    async def enter(self, table: str) -> tuple[Room, Caller]:
        room = await self.parts.lobby.room(table)
        return room, room.authenticate(self.token)


async def _context_of(request: Request, bearer: Bearer) -> RequestContext:
    return RequestContext(request, bearer.credentials if bearer else None)


Context = Annotated[RequestContext, Depends(_context_of)]


def address_of(request: Request) -> str:
    return addresses.household_of(request.client.host if request.client else "")


def shared_url(request: Request) -> str | None:
    return parts_of(request).urls.for_friends(_url_used(request))


def url_for_friends(request: Request, path: str) -> str:
    return f"{shared_url(request) or _url_used(request)}{path}"


def reach_of_links(request: Request) -> Reach:
    return addresses.reach_of(url_for_friends(request, ""))


def _url_used(request: Request) -> str:
    return str(request.base_url)[:300].rstrip("/")


async def new_code(request: Request, offer: CodeOffer) -> Code:
    code, expires = await parts_of(request).codes.make(offer)
    # After the #, a browser sends it to no proxy's log.
    url = url_for_friends(request, f"/me#{'code' if offer.profile else 'seat'}={code}")
    rows = ["".join(map(str, row)) for row in segno.make_qr(url).matrix]
    return Code(code=code, url=url, reach=reach_of_links(request), qr=rows, expires=expires)


def as_json(text: str | bytes) -> Response:
    """FastAPI would check a model once more before sending it, which busy routes cannot afford."""
    return Response(text, media_type="application/json")
