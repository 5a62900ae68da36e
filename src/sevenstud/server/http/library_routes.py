"""The routes of a profile's library. Its token alone says which library that is."""

from typing import Annotated

from fastapi import APIRouter, Depends, Path, Query, Request, Response

from sevenstud.server import limits
from sevenstud.server.http.context import FOR_THE_PAGE, Context, parts_of
from sevenstud.server.http.study_routes import TAKES_A_FILE, SeatNumber, answer, in_play, upload
from sevenstud.server.people.libraries import LibraryAccess
from sevenstud.server.worker.scheduling import Priority
from sevenstud.study.library.filters import Filters, ListedBy, Listing, Order, parse_filters
from sevenstud.study.library.page import answers
from sevenstud.wire.study import Annotation, KeptHand, OwnNames, Removal
from sevenstud.wire.study_advice import CoachingModel

router = APIRouter(prefix="/library", tags=FOR_THE_PAGE)
TABLES_PATIENCE = 3.0  # seconds, after which a page is drawn without their latest hands
FILE_NAME_KEPT = 300  # characters, from its end


async def _callers_library(context: Context) -> LibraryAccess:
    return await context.parts.libraries.of(await context.device())


async def _filters_in_query(request: Request) -> Filters:
    return parse_filters(**{name: text for name, text in request.query_params.items() if text})


_Library = Annotated[LibraryAccess, Depends(_callers_library)]
_Filters = Annotated[Filters, Depends(_filters_in_query)]
_Id = Annotated[str, Path(max_length=100)]


@router.get("", response_model=answers.Library)
async def view_the_library(
    request: Request,
    library: _Library,
    filters: _Filters,
    order: Order = "latest",
    by: ListedBy | None = None,
    listed: Annotated[int, Query(ge=0, le=limits.HANDS_LISTED)] = 50,
) -> Response:
    """The query may also have filters, written as for `sevenstud stats`."""
    if library.is_owners:
        await parts_of(request).own_hands.catch_up(TABLES_PATIENCE)
    job, listing = "sevenstud.study.library.page.requests:overview", Listing(order, by, listed)
    return await answer(request, job, library.path, filters, listing, library.is_owners)


@router.post("/files", response_model=answers.UploadResult, **TAKES_A_FILE)
async def add_a_file(request: Request, library: _Library, name: str = "upload") -> Response:
    """A history, or a zip archive of them. Sending it again changes nothing."""
    await parts_of(request).libraries.check_room(library)
    job, data = "sevenstud.study.library.receiving:add_upload", await upload(request)
    most = limits.UPLOAD_HANDS, None if library.is_owners else limits.GUESTS_HANDS
    return await answer(request, job, library.path, data, name[-FILE_NAME_KEPT:], *most)


@router.get("/hands/{id}", response_model=KeptHand)
async def view_a_kept_hand(
    request: Request, library: _Library, id: _Id, player: str | None = None
) -> Response:
    job = "sevenstud.server.views.study_hands:kept_hand"
    return await answer(request, job, library.path, id, player)


@router.post("/hands/{id}")
async def annotate_a_hand(
    request: Request, library: _Library, id: _Id, new: Annotation
) -> Response:
    job = "sevenstud.study.library.page.requests:annotate"
    return await answer(request, job, library.path, id, new.marked, new.note)


@router.post("/hands/{id}/coaching", response_model=CoachingModel)
async def coach_a_kept_hand(
    request: Request, library: _Library, id: _Id, seat: SeatNumber, background: bool = False
) -> Response:
    """As `/coaching`, but the answer is kept."""
    job = "sevenstud.server.views.study_advice:coach_kept_hand"
    priority = Priority.BACKGROUND if background else Priority.USUAL
    return await answer(request, job, library.path, id, seat, in_play(request), priority=priority)


@router.post("/hands/{id}/removal")
async def remove_a_hand(request: Request, library: _Library, id: _Id) -> Response:
    return await answer(
        request, "sevenstud.study.library.page.requests:remove_hand", library.path, id
    )


@router.post("/removal")
async def remove_the_hands_that_fit(
    request: Request, library: _Library, filters: _Filters, removal: Removal
) -> Response:
    job = "sevenstud.study.library.page.requests:remove"
    return await answer(request, job, library.path, filters, removal.count, removal.problems)


@router.get("/export", response_model=answers.Export)
async def export_the_hands_that_fit(
    request: Request, library: _Library, filters: _Filters
) -> Response:
    job = "sevenstud.study.library.page.requests:export"
    return await answer(request, job, library.path, filters, limits.HANDS_EXPORTED)


@router.get("/mistakes", response_model=answers.Mistakes)
async def list_the_latest_mistakes(
    request: Request, library: _Library, filters: _Filters
) -> Response:
    return await answer(
        request, "sevenstud.study.library.page.requests:mistakes", library.path, filters
    )


@router.post("/names")
async def join_the_owners_names(request: Request, library: _Library, own: OwnNames) -> Response:
    """They all count as the first, in place of any that were joined before."""
    job = "sevenstud.study.library.page.requests:join_names"
    return await answer(request, job, library.path, own.names)
