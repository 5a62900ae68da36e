"""The routes behind the review and odds pages."""

from collections.abc import Callable

from fastapi import APIRouter, Request, Response
from starlette.requests import ClientDisconnect

from sevenstud.errors import StudError
from sevenstud.server import limits, study_jobs
from sevenstud.server.messages import OddsQuestion

router = APIRouter()
UPLOADS = ("/histories", "/reviews")
_FILE = {"requestBody": {"content": {"application/octet-stream": {}}, "required": True}}


async def _answer(request: Request, job: Callable[..., object], *arguments: object) -> Response:
    answer = await request.app.state.workshop.run(job, *arguments)
    return Response(answer, media_type="application/json")


async def _upload(request: Request) -> bytes:
    try:
        return await request.body()
    except ClientDisconnect:
        raise StudError("bad_request", "The upload stopped.") from None


@router.post(UPLOADS[0], max_body_size=limits.UPLOAD_BYTES, openapi_extra=_FILE)
async def list_a_files_hands(request: Request) -> Response:
    """Replay a history file. Nothing is kept."""
    return await _answer(request, study_jobs.list_hands, await _upload(request))


@router.post(UPLOADS[1], max_body_size=limits.UPLOAD_BYTES, openapi_extra=_FILE)
async def review_a_hand(request: Request) -> Response:
    """Step through the first hand of a history, with the odds at each moment."""
    return await _answer(request, study_jobs.review_hand, await _upload(request))


@router.post("/odds")
async def work_out_odds(request: Request, question: OddsQuestion) -> Response:
    return await _answer(request, study_jobs.odds, question.hands, question.dead, question.common)
