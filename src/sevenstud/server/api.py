"""The table routes, which the page and programs share."""

from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.requests import HTTPConnection
from fastapi.responses import StreamingResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BaseModel

from sevenstud import bots
from sevenstud.errors import StudError
from sevenstud.history.phh.writer import phhs_table
from sevenstud.server.commands import SPECTATOR, Caller
from sevenstud.server.lobby import Lobby
from sevenstud.server.messages import Command, NewSeat, NewTable
from sevenstud.server.room import Room
from sevenstud.server.store import PUBLIC

router = APIRouter()
Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]
HandNumber = Annotated[int, Query(ge=1, le=10**9)]


class About(BaseModel):
    url: str | None
    bots: list[str]


class TableMade(BaseModel):
    table: str
    host_token: str


class SeatTaken(BaseModel):
    token: str


class Stored(BaseModel):
    turn: int


def lobby_of(connection: HTTPConnection) -> Lobby:
    lobby: Lobby = connection.app.state.lobby
    return lobby


async def enter(request: Request, table: str, bearer: Bearer) -> tuple[Room, Caller]:
    room = await lobby_of(request).room(table)
    return room, room.greet(bearer.credentials if bearer else None)


@router.get("/server")
async def about_the_server(request: Request) -> About:
    """The address to give to friends, if there is one, and the kinds of bot."""
    return About(url=request.app.state.shared_url, bots=list(bots.NAMES))


@router.post("/tables")
async def create_a_table(request: Request, wish: NewTable | None = None) -> TableMade:
    address = request.client.host if request.client else ""
    table, token = await lobby_of(request).create(wish or NewTable(), address)
    return TableMade(table=table, host_token=token)


@router.post("/tables/{table}/seats")
async def take_a_seat(request: Request, table: str, seat: NewSeat) -> SeatTaken:
    room = await lobby_of(request).room(table)
    return SeatTaken(token=await room.join(seat.name))


@router.post("/tables/{table}/commands")
async def give_a_command(request: Request, table: str, command: Command, bearer: Bearer) -> Stored:
    room, caller = await enter(request, table, bearer)
    if caller == SPECTATOR:
        raise StudError("bad_token", "A command needs a token, as 'Authorization: Bearer'.")
    return Stored(turn=await room.command(caller, command))


@router.get("/tables/{table}")
async def view_a_table(request: Request, table: str, bearer: Bearer) -> Response:
    room, caller = await enter(request, table, bearer)
    return Response(room.view(caller), media_type="application/json")


@router.get("/tables/{table}/hands.phhs", response_class=StreamingResponse)
async def download_hands(
    request: Request, table: str, bearer: Bearer, first: HandNumber = 1, last: HandNumber = 10**9
) -> StreamingResponse:
    """The finished hands from `first` to `last` as PHH, with only the cards that the caller saw."""
    _, caller = await enter(request, table, bearer)
    store, viewer = lobby_of(request).store, PUBLIC if caller.player is None else caller.player

    async def pages() -> AsyncIterator[str]:
        start = first
        while hands := await store.hands(table, viewer, start, last):
            start = hands[-1].number + 1
            yield "".join([phhs_table(hand.number, hand.phh) for hand in hands])

    headers = {"Content-Disposition": 'attachment; filename="hands.phhs"'}
    return StreamingResponse(pages(), headers=headers, media_type="text/plain")
