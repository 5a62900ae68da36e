"""The routes of a profile's library. Its token alone says which library that is."""

from typing import Annotated

from fastapi import APIRouter, Depends, Path, Query, Request, Response
from pydantic import Field

from sevenstud.server import limits
from sevenstud.server.http.context import Bearer, parts_of, token_in
from sevenstud.server.http.study_routes import FILE, FOR_THE_PAGE, SeatNumber, answer, upload
from sevenstud.server.study import library_models as models
from sevenstud.server.study.coach_models import Coaching
from sevenstud.server.study.library_jobs import Shelf
from sevenstud.wire.messages import StrictMessage

router = APIRouter(prefix="/library", tags=FOR_THE_PAGE)
TABLES_PATIENCE = 3.0  # seconds, after which a page is drawn without their latest hands


async def _shelf(request: Request, bearer: Bearer) -> Shelf:
    parts = parts_of(request)
    return await parts.libraries.of(await parts.profiles.identify(token_in(bearer)))


_Shelf = Annotated[Shelf, Depends(_shelf)]
_Question = Annotated[models.Question, Query()]
_Id = Annotated[str, Path(max_length=100)]


class Annotation(StrictMessage):
    marked: bool | None = None
    note: str | None = None


class Removal(StrictMessage):
    count: int = Field(description="How many hands he was shown. If more or fewer fit, none goes.")
    problems: bool = Field(default=False, description="All that are not verified, whatever fits.")


class OwnNames(StrictMessage):
    names: list[str] = Field(max_length=limits.NAMES_LISTED)


@router.get("", response_model=models.Library)
async def view_the_library(request: Request, shelf: _Shelf, question: _Question) -> Response:
    if shelf.is_owners:
        await parts_of(request).own_hands.catch_up(TABLES_PATIENCE)
    return await answer(request, "sevenstud.server.study.library_jobs:overview", shelf, question)


@router.post(
    "/files", response_model=models.Added, max_body_size=limits.UPLOAD_BYTES, openapi_extra=FILE
)
async def add_a_file(
    request: Request, shelf: _Shelf, name: Annotated[str, Query(max_length=300)] = "upload"
) -> Response:
    """A history, or a zip archive of them. Sending it again changes nothing."""
    await parts_of(request).libraries.check_room(shelf)
    return await answer(
        request, "sevenstud.server.study.library_jobs:add_file", shelf, await upload(request), name
    )


@router.get("/hands/{id}", response_model=models.KeptHand)
async def view_a_kept_hand(
    request: Request, shelf: _Shelf, id: _Id, player: str | None = None
) -> Response:
    return await answer(request, "sevenstud.server.study.library_jobs:open_hand", shelf, id, player)


@router.post("/hands/{id}", response_model=models.Changed)
async def annotate_a_hand(request: Request, shelf: _Shelf, id: _Id, new: Annotation) -> Response:
    return await answer(
        request, "sevenstud.server.study.library_jobs:annotate", shelf, id, new.marked, new.note
    )


@router.post("/hands/{id}/coaching", response_model=Coaching)
async def coach_a_kept_hand(
    request: Request, shelf: _Shelf, id: _Id, seat: SeatNumber, background: bool = False
) -> Response:
    """As `/coaching`, but the answer is kept."""
    return await answer(
        request,
        "sevenstud.server.study.library_jobs:coach_hand",
        shelf,
        id,
        seat,
        in_background=background,
    )


@router.post("/hands/{id}/removal", response_model=models.Changed)
async def remove_a_hand(request: Request, shelf: _Shelf, id: _Id) -> Response:
    return await answer(request, "sevenstud.server.study.library_jobs:remove_hand", shelf, id)


@router.post("/removal", response_model=models.Changed)
async def remove_the_hands_that_fit(
    request: Request, shelf: _Shelf, question: _Question, removal: Removal
) -> Response:
    return await answer(
        request,
        "sevenstud.server.study.library_jobs:remove",
        shelf,
        question,
        removal.count,
        removal.problems,
    )


@router.get("/export", response_model=models.Export)
async def export_the_hands_that_fit(
    request: Request, shelf: _Shelf, question: _Question
) -> Response:
    return await answer(request, "sevenstud.server.study.library_jobs:export", shelf, question)


@router.get("/mistakes", response_model=models.Mistakes)
async def list_the_latest_mistakes(
    request: Request, shelf: _Shelf, question: _Question
) -> Response:
    return await answer(request, "sevenstud.server.study.library_jobs:mistakes", shelf, question)


@router.post("/names", response_model=models.Changed)
async def join_the_owners_names(request: Request, shelf: _Shelf, own: OwnNames) -> Response:
    """They all count as the first, in place of any that were joined before."""
    return await answer(request, "sevenstud.server.study.library_jobs:join_names", shelf, own.names)
