"""The routes behind the review and odds pages."""

from collections.abc import Callable

from fastapi import APIRouter, Request, Response
from starlette.requests import ClientDisconnect

from sevenstud.errors import StudError
from sevenstud.server import limits
from sevenstud.server.study import jobs
from sevenstud.server.study.models import HandList, Odds, OddsQuestion, Review

router = APIRouter()
UPLOADS = ("/histories", "/reviews")
_FILE = {"requestBody": {"content": {"application/octet-stream": {}}, "required": True}}


async def _answer(request: Request, job: Callable[..., object], *arguments: object) -> Response:
    answer = await request.app.state.worker.run(job, *arguments)
    return Response(answer, media_type="application/json")


async def _upload(request: Request) -> bytes:
    try:
        return await request.body()
    except ClientDisconnect:
        raise StudError("bad_request", "The upload stopped.") from None


@router.post(
    UPLOADS[0], response_model=HandList, max_body_size=limits.UPLOAD_BYTES, openapi_extra=_FILE
)
async def list_a_files_hands(request: Request) -> Response:
    """Replay a history file. Nothing is kept."""
    return await _answer(request, jobs.list_hands, await _upload(request))


@router.post(
    UPLOADS[1], response_model=Review, max_body_size=limits.UPLOAD_BYTES, openapi_extra=_FILE
)
async def review_a_hand(request: Request) -> Response:
    """Step through the first hand of a history, with the odds at each moment."""
    return await _answer(request, jobs.review_hand, await _upload(request))


@router.post("/odds", response_model=Odds)
async def work_out_odds(request: Request, question: OddsQuestion) -> Response:
    return await _answer(
        request, jobs.odds, question.hands, question.dead, question.common, question.variant
    )
