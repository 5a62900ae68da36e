"""The table routes, which the page and programs share."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import StreamingResponse
from msgspec.json import encode

from sevenstud import bots
from sevenstud.errors import StudError
from sevenstud.rules import MIN_PLAYERS, Limit
from sevenstud.server.games.access import HOST
from sevenstud.server.games.game import Game
from sevenstud.server.games.hosting import check_is_host, same_again
from sevenstud.server.games.joining import TokenIssuer
from sevenstud.server.games.settings import game_from, settings_of
from sevenstud.server.games.tokens import id_from, key_of, new_id, new_token, token_from
from sevenstud.server.http.context import (
    Bearer,
    Context,
    address_of,
    as_json,
    new_code,
    parts_of,
    reach_of_links,
    shared_url,
)
from sevenstud.server.people.codes import CodeOffer
from sevenstud.server.tables import archive
from sevenstud.table.planning import plan
from sevenstud.table.structure import MAX_ENTRANTS
from sevenstud.wire import answers
from sevenstud.wire.commands import Command
from sevenstud.wire.requests import HeldTokens, NewSeat, SeatToGiveBack
from sevenstud.wire.settings import NewTable
from sevenstud.wire.views import ChatLog, Log, TableView

router = APIRouter()
Number = Annotated[int, Query(ge=1, le=10**9)]
Watch = Annotated[int | None, Query(ge=1, description="A tournament's table, if he is at none.")]
CHAT_PAGE = 200


@router.get("/server")
async def about_the_server(request: Request) -> answers.About:
    """The address to give to friends, if there is one, the kinds of bot, and whether anyone may
    open a table."""
    parts = parts_of(request)
    return answers.About(
        url=shared_url(request),
        reach=reach_of_links(request),
        tunnel=parts.urls.tunnel,
        bots=list(bots.NAMES),
        open_to_all=await parts.owner.is_open_to_all(),
    )


@router.head("/health", include_in_schema=False)
@router.get("/health")
async def check_the_health(request: Request) -> answers.Health:
    """It answers 503 for a minute after the database has failed, and until it can be written."""
    await parts_of(request).lobby.database.check_health()
    return answers.Health(status="ok")


@router.get("/structure")
async def plan_a_tournament(
    minutes: Annotated[int, Query(ge=15, le=480)] = 60,
    players: Annotated[int, Query(ge=MIN_PLAYERS, le=MAX_ENTRANTS)] = 6,
    no_limit: bool = False,
) -> answers.PlanModel:
    stack, structure, expected = plan(minutes, players, Limit.of(no_limit=no_limit))
    return answers.PlanModel(
        minutes=round(expected), stack=stack, tournament=settings_of(structure)
    )


@router.post("/tables", response_model_exclude_none=True)
async def create_a_table(context: Context, settings: NewTable | None = None) -> answers.TableMade:
    """With a profile's token, the host's role is that profile's too."""
    parts, settings = context.parts, settings or NewTable()
    device = await context.device_if_any()
    profile = device.profile if device else None
    await parts.owner.check_may_open(profile)
    secret = settings.secret or new_token()
    table = id_from(secret, "table", profile)
    game, token, seat = game_from(settings), token_from(secret, table, "host"), None
    game = replace(game, access=game.access.grant(token, HOST, device))
    if settings.name is not None:  # Before it is stored, so that a refusal leaves no game.
        game, seat = TokenIssuer(table).join(game, settings.name, secret, device)
    club = await parts.clubs.place_for(table, settings.club) if settings.club else None
    content = settings.digest()
    await parts.lobby.create(table, replace(game, club=club), address_of(context.request), content)
    return answers.TableMade(table=table, host_token=token, token=seat)


@router.post("/tables/{table}/again", response_model_exclude_none=True)
async def open_the_same_game_again(context: Context, table: str) -> answers.TableMade:
    """For the host. Until the new game starts, asking again gives that same one."""
    parts, token = context.parts, context.token or ""
    room = await parts.lobby.room(table)
    async with room.opening_again:
        was, caller = room.game, room.authenticate(context.token)
        check_is_host(caller)
        profile = was.access.profiles.get(caller.player)

        def hosted_by_him(game: Game, id: str) -> Game:
            access = game.access.with_host_of(was.access, token, token_from(token, id))
            return replace(game, access=access)

        following = await parts.lobby.room(was.next_game) if was.next_game else None
        if following and following.game.status == "waiting":
            id, access = following.id, following.game.access
            made = answers.TableMade(table=id, host_token=token_from(token, id))
            if access.grant_for(made.host_token, parts.lobby.database.signed_out):
                return made
            if profile and access.profiles.get(HOST) == profile:  # on another of his devices
                await following.change(lambda game: hosted_by_him(game, id))
                return made
        new = new_id()
        await parts.owner.check_may_open(profile)
        club = await parts.clubs.place_for(new, was.club.club) if was.club else None
        game = hosted_by_him(replace(same_again(was), club=club), new)
        await parts.lobby.create(new, game, address_of(context.request))
        try:
            await room.change(lambda now: replace(now, next_game=new))
        except StudError:
            await parts.lobby.delete(new)  # Nothing leads to it, and a retry makes another.
            raise
    return answers.TableMade(table=new, host_token=token_from(token, new))


@router.post("/tables/{table}/seats")
async def take_a_seat(context: Context, table: str, seat: NewSeat) -> answers.SeatTaken:
    """With a profile's token, the seat is that profile's too."""
    device = await context.device_if_any()
    room = await context.parts.lobby.room(table)
    return answers.SeatTaken(token=await room.join(seat.name, seat.secret, device, seat.wait))


@router.post("/tables/{table}/tokens")
async def fetch_own_tokens(context: Context, table: str, held: HeldTokens) -> answers.OwnTokens:
    """With a profile's token: the tokens for its seat and its host's role. Those that are sent,
    if they belong to no profile yet, become this one's."""
    device = await context.device()
    room = await context.parts.lobby.room(table)
    return await room.tokens_for(device, held)


@router.post("/tables/{table}/codes")
async def give_a_seat_back(context: Context, table: str, seat: SeatToGiveBack) -> answers.Code:
    """For the host: a code that gives this seat to whoever uses it, from the next hand."""
    room, caller = await context.enter(table)
    check_is_host(caller)
    room.spend(caller)
    room.game.check_not_ended()
    who, host_key = room.game.person(seat.player), key_of(context.token or "")
    return await new_code(context.request, CodeOffer(None, table, who, host_key))


@router.post("/tables/{table}/commands", response_model=answers.Stored)
async def give_a_command(
    request: Request, table: str, command: Command, bearer: Bearer
) -> Response:
    # The busiest route goes without a `Context`, which is one more dependency to resolve.
    room = await parts_of(request).lobby.room(table)
    if bearer is None:
        raise StudError("bad_token", "A command needs a token, as 'Authorization: Bearer'.")
    turn = await room.command(bearer.credentials, command)
    return as_json(answers.Stored(turn=turn).model_dump_json())


@router.get("/tables/{table}", response_model=TableView)
async def view_a_table(
    context: Context, table: str, all_events: bool = False, watch: Watch = None
) -> Response:
    room, caller = await context.enter(table)
    views = room.audience.views_for(caller, watch)
    return as_json((views.text_with_all_events if all_events else views.text)(caller))


@router.get("/tables/{table}/chat", response_model=ChatLog)
async def read_the_chat(context: Context, table: str, before: Number = 10**9) -> Response:
    """The latest 200 lines whose numbers are below `before`."""
    room, _ = await context.enter(table)
    return as_json(encode(ChatLog(await room.stored.chat(before=before, most=CHAT_PAGE))))


@router.get("/tables/{table}/log", response_model=Log)
async def read_the_log(
    context: Context,
    table: str,
    first: Number = 1,
    last: Number = 10**9,
    watch: Watch = None,
    all_events: bool = False,
) -> Response:
    """The latest 30 finished hands from `first` to `last`, as the caller saw them."""
    room, caller = await context.enter(table)
    return as_json(encode(await archive.log(room, caller, watch, first, last, all_events)))


@router.get("/tables/{table}/hands.phhs", response_class=StreamingResponse)
async def download_hands(
    context: Context, table: str, first: Number = 1, last: Number = 10**9
) -> StreamingResponse:
    """The finished hands from `first` to `last` as PHH, with only the cards that the caller saw."""
    room, caller = await context.enter(table)
    hands = archive.download(room.stored, room.game, caller, first, last, room.until_shown)
    headers = {"Content-Disposition": 'attachment; filename="hands.phhs"'}
    return StreamingResponse(hands, headers=headers, media_type="text/plain")
