"""The routes behind the analysis board."""

from functools import partial

from fastapi import APIRouter, Request, Response

from sevenstud.server.http.context import FOR_THE_PAGE, parts_of
from sevenstud.server.http.study_routes import answer, in_play
from sevenstud.study.board.starts import StartingTable
from sevenstud.wire import board as wire
from sevenstud.wire.study_advice import AdviceModel

router = APIRouter(prefix="/board", tags=FOR_THE_PAGE)


@router.post("/steps", response_model=wire.FollowedHand)
async def follow_a_told_hand(request: Request, hand: wire.BoardHand) -> Response:
    """Say whose turn it is at each step and what is legal, and what must be told next."""
    return await answer(request, "sevenstud.server.views.board:follow_hand", hand)


@router.post("/analysis", response_model=wire.AnalysisModel)
async def analyse_a_step(request: Request, question: wire.AnalysisQuestion) -> Response:
    job, shares = "sevenstud.server.views.board_analysis:analyse_step", parts_of(request).progress
    note = partial(shares.__setitem__, question.ticket) if question.ticket else None
    try:
        return await answer(request, job, question, in_play(request), progress=note)
    finally:
        shares.pop(question.ticket or "", None)


@router.get("/progress/{ticket}")
async def ask_how_far_the_solver_is(request: Request, ticket: str) -> wire.SolvingProgress:
    return wire.SolvingProgress(parts_of(request).progress.get(ticket))


@router.post("/holding", response_model=AdviceModel)
async def rate_another_holding(request: Request, question: wire.HoldingQuestion) -> Response:
    """The coach's estimate, if the player in turn had these down cards."""
    job = "sevenstud.server.views.board_analysis:rate_holding"
    return await answer(request, job, question, in_play(request))


@router.post("/starts", response_model=StartingTable)
async def set_up_a_third_street(request: Request, question: wire.StartsQuestion) -> Response:
    return await answer(request, "sevenstud.server.views.board:starting_hands", question)
