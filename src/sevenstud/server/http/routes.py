"""The table routes, which the page and programs share."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.requests import HTTPConnection
from fastapi.responses import StreamingResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from msgspec.json import encode

from sevenstud import bots
from sevenstud.errors import StudError
from sevenstud.server.games.tokens import SPECTATOR, Caller, new_token
from sevenstud.server.http.requests import Command, NewSeat, NewTable
from sevenstud.server.http.responses import About, SeatTaken, Stored, TableMade
from sevenstud.server.study import coach_jobs
from sevenstud.server.study.coach_models import Hint
from sevenstud.server.study.routes import answer
from sevenstud.server.tables import archive
from sevenstud.server.tables.lobby import Lobby
from sevenstud.server.tables.room import Room
from sevenstud.server.views.models import Log, TableView

router = APIRouter()
Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]
HandNumber = Annotated[int, Query(ge=1, le=10**9)]


def lobby_of(connection: HTTPConnection) -> Lobby:
    lobby: Lobby = connection.app.state.lobby
    return lobby


def _json(text: str | bytes) -> Response:
    """FastAPI would check a model once more before sending it, which busy routes cannot afford."""
    return Response(text, media_type="application/json")


async def enter(request: Request, table: str, bearer: Bearer) -> tuple[Room, Caller]:
    room = await lobby_of(request).room(table)
    return room, room.authenticate(bearer.credentials if bearer else None)


@router.get("/server")
async def about_the_server(request: Request) -> About:
    """The address to give to friends, if there is one, and the kinds of bot."""
    return About(url=request.app.state.shared_url, bots=list(bots.NAMES))


@router.post("/tables")
async def create_a_table(request: Request, settings: NewTable | None = None) -> TableMade:
    token = new_token()
    game = (settings or NewTable()).game(token)
    table = await lobby_of(request).create(game, request.client.host if request.client else "")
    return TableMade(table=table, host_token=token)


@router.post("/tables/{table}/seats")
async def take_a_seat(request: Request, table: str, seat: NewSeat) -> SeatTaken:
    room = await lobby_of(request).room(table)
    return SeatTaken(token=await room.join(seat.name, seat.secret))


@router.post("/tables/{table}/commands", response_model=Stored)
async def give_a_command(
    request: Request, table: str, command: Command, bearer: Bearer
) -> Response:
    room, caller = await enter(request, table, bearer)
    if caller == SPECTATOR:
        raise StudError("bad_token", "A command needs a token, as 'Authorization: Bearer'.")
    turn = await room.command(caller, command.typed(), command.id, command.content())
    return _json(Stored(turn=turn).model_dump_json())


@router.get("/tables/{table}", response_model=TableView)
async def view_a_table(
    request: Request, table: str, bearer: Bearer, all_events: bool = False
) -> Response:
    room, caller = await enter(request, table, bearer)
    views = room.audience.views
    return _json((views.text_with_all_events if all_events else views.text)(caller.player))


@router.get("/tables/{table}/hint", response_model=Hint)
async def ask_for_a_hint(request: Request, table: str, bearer: Bearer) -> Response:
    """The coach's advice for the caller's turn, where the view says that `hints_allowed`."""
    room, caller = await enter(request, table, bearer)
    now = room.game.table
    if not room.game.allows_hints:
        raise StudError("hints_off", "With other people at the table, the host must allow hints.")
    if now.deal is None or caller.player is None or now.to_act != caller.player:
        raise StudError("not_your_turn", "It is not your turn.")
    view = now.deal.view(caller.player)
    return await answer(
        request, coach_jobs.hint, view, now.deal.players, now.turn, room.game.show_dead
    )


@router.get("/tables/{table}/log", response_model=Log)
async def read_the_log(
    request: Request, table: str, bearer: Bearer, first: HandNumber = 1
) -> Response:
    """The latest 30 finished hands, from `first` on, with only the cards that the caller saw."""
    room, caller = await enter(request, table, bearer)
    log = await archive.log(lobby_of(request).database, table, room.game, caller.player, first)
    return _json(encode(log))


@router.get("/tables/{table}/hands.phhs", response_class=StreamingResponse)
async def download_hands(
    request: Request, table: str, bearer: Bearer, first: HandNumber = 1, last: HandNumber = 10**9
) -> StreamingResponse:
    """The finished hands from `first` to `last` as PHH, with only the cards that the caller saw."""
    room, caller = await enter(request, table, bearer)
    database = lobby_of(request).database
    hands = archive.download(database, table, room.game, caller.player, first, last)
    headers = {"Content-Disposition": 'attachment; filename="hands.phhs"'}
    return StreamingResponse(hands, headers=headers, media_type="text/plain")
