"""What a route needs to know of its request: who is calling, from where, and the server's parts."""

from typing import Annotated, NamedTuple

import segno
from fastapi import Depends, Request, Response
from fastapi.requests import HTTPConnection
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from sevenstud.server import addresses
from sevenstud.server.games.access import Caller
from sevenstud.server.people.clubs import Clubs
from sevenstud.server.people.codes import CodeOffer, Codes
from sevenstud.server.people.libraries import Libraries
from sevenstud.server.people.own_hands import OwnHands
from sevenstud.server.people.owner import Owner
from sevenstud.server.people.profiles import Profiles
from sevenstud.server.tables.lobby import Lobby
from sevenstud.server.tables.room import Room
from sevenstud.wire.answers import Code

Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


class Parts(NamedTuple):
    lobby: Lobby
    profiles: Profiles
    owner: Owner
    codes: Codes
    clubs: Clubs
    libraries: Libraries
    own_hands: OwnHands


def parts_of(connection: HTTPConnection) -> Parts:
    parts: Parts = connection.app.state.parts
    return parts


def token_in(bearer: Bearer) -> str | None:
    return bearer.credentials if bearer else None


def address_of(request: Request) -> str:
    return addresses.household_of(request.client.host if request.client else "")


def shared_url(request: Request) -> str | None:
    urls: addresses.Urls = request.app.state.urls
    return urls.for_friends(_url_used(request))


def url_for_friends(request: Request, path: str) -> str:
    return f"{shared_url(request) or _url_used(request)}{path}"


def _url_used(request: Request) -> str:
    return str(request.base_url)[:300].rstrip("/")


async def enter(request: Request, table: str, bearer: Bearer) -> tuple[Room, Caller]:
    room = await parts_of(request).lobby.room(table)
    return room, room.authenticate(token_in(bearer))


async def new_code(request: Request, offer: CodeOffer) -> Code:
    code, expires = await parts_of(request).codes.make(offer)
    # After the #, a browser sends it to no proxy's log.
    url = url_for_friends(request, f"/me#{'code' if offer.profile else 'seat'}={code}")
    rows = ["".join(map(str, row)) for row in segno.make_qr(url).matrix]
    return Code(code=code, url=url, qr=rows, expires=expires)


def as_json(text: str | bytes) -> Response:
    """FastAPI would check a model once more before sending it, which busy routes cannot afford."""
    return Response(text, media_type="application/json")
