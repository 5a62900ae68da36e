"""The routes behind the pages for learning, review, practice and odds."""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from starlette.requests import ClientDisconnect

from sevenstud.errors import StudError
from sevenstud.rules import MAX_PLAYERS
from sevenstud.server import limits
from sevenstud.server.http.context import FOR_THE_PAGE, Context, parts_of
from sevenstud.server.views.lesson import first_hand
from sevenstud.server.worker.parent import OnProgress
from sevenstud.server.worker.scheduling import Priority
from sevenstud.study.in_play import Boards
from sevenstud.wire.lesson import Lesson
from sevenstud.wire.study import HandList, Odds, OddsQuestion, Review
from sevenstud.wire.study_advice import CoachingModel, Hint, SpotModel, SpotQuestion

router = APIRouter()
# The guard lets these have a file's size.
UPLOADS = ("/histories", "/reviews", "/coaching", "/spots/recorded", "/library/files")
SeatNumber = Annotated[
    int, Query(ge=0, lt=MAX_PLAYERS, description="From 0, in the order of `players`.")
]
_FILE = {"requestBody": {"content": {"application/octet-stream": {}}, "required": True}}
TAKES_A_FILE: dict[str, Any] = {"max_body_size": limits.UPLOAD_BYTES, "openapi_extra": _FILE}


async def answer(
    request: Request,
    job: str,
    *arguments: object,
    priority: Priority = Priority.USUAL,
    progress: OnProgress | None = None,
) -> Response:
    """Have the worker do a job, for as long as the caller waits for it."""
    worker = parts_of(request).worker
    work = asyncio.create_task(worker.run(job, *arguments, priority=priority, progress=progress))
    leaving = asyncio.create_task(_until_gone(request))
    try:
        await asyncio.wait([work, leaving], return_when=asyncio.FIRST_COMPLETED)
        if not work.done():
            raise StudError("bad_request", "The caller has gone.")
        return Response(work.result(), media_type="application/json")
    finally:
        work.cancel()
        leaving.cancel()


async def _until_gone(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass


def in_play(request: Request) -> list[Boards]:
    """Any job that advises on a hand from outside is given these, and refuses one that is alike."""
    return parts_of(request).lobby.boards_in_play


async def upload(request: Request) -> bytes:
    try:
        return await request.body()
    except ClientDisconnect:
        raise StudError("bad_request", "The upload stopped.") from None


@router.post("/histories", response_model=HandList, **TAKES_A_FILE)
async def list_a_files_hands(request: Request) -> Response:
    """Replay a history file. Nothing is kept."""
    job = "sevenstud.server.views.study_hands:list_hands"
    return await answer(request, job, await upload(request))


@router.post("/reviews", response_model=Review, **TAKES_A_FILE)
async def review_a_hand(request: Request) -> Response:
    """Step through the first hand of a history, with the odds at each moment."""
    job = "sevenstud.server.views.study_review:review_hand"
    return await answer(request, job, await upload(request))


@router.post("/odds", response_model=Odds)
async def work_out_odds(request: Request, question: OddsQuestion) -> Response:
    return await answer(request, "sevenstud.server.views.study_review:odds", question)


@router.post("/coaching", response_model=CoachingModel, **TAKES_A_FILE)
async def coach_a_hand(request: Request, seat: SeatNumber, background: bool = False) -> Response:
    """Grade one player's decisions in the first hand of a history. It may stop early.

    In the `background` it gives way to all other work.
    """
    job = "sevenstud.server.views.study_advice:coach_hand"
    priority = Priority.BACKGROUND if background else Priority.USUAL
    return await answer(
        request, job, await upload(request), seat, in_play(request), priority=priority
    )


@router.get("/lesson", tags=FOR_THE_PAGE)
async def teach_a_first_hand() -> Lesson:
    return first_hand()


@router.post("/spots", response_model=SpotModel, tags=FOR_THE_PAGE)
async def deal_a_spot(request: Request, question: SpotQuestion) -> Response:
    """A decision to practise on, with the grade of each move."""
    return await answer(request, "sevenstud.server.views.study_advice:new_spot", question)


@router.post("/spots/recorded", response_model=SpotModel, tags=FOR_THE_PAGE, **TAKES_A_FILE)
async def set_up_a_recorded_spot(request: Request, seat: SeatNumber, number: int) -> Response:
    """One decision of `/coaching`, by its `number`, to practise on."""
    job = "sevenstud.server.views.study_advice:recorded_spot"
    return await answer(request, job, await upload(request), seat, number, in_play(request))


@router.get("/tables/{table}/hint", response_model=Hint)
async def ask_for_a_hint(context: Context, table: str) -> Response:
    """The coach's advice for the caller's turn, where the view says that `hints_allowed`."""
    room, caller = await context.enter(table)
    game, at = room.game, room.audience.shared.table_for(caller.player)
    if not game.allows_hints:
        raise StudError("hints_off", "With other people at the table, the host must allow hints.")
    deal, who = game.tables[at].deal, game.tables[at].to_act
    if deal is None or who is None or who != caller.player_in(deal.number):
        raise StudError("not_your_turn", "It is not your turn.")
    job = "sevenstud.server.views.study_advice:hint"
    asked = deal.view(who), deal.players, game.contest.turn_of(who, at), game.show_dead
    return await answer(context.request, job, *asked, priority=Priority.LIVE_TABLE)
