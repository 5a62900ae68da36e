"""The routes of a club."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from msgspec.json import encode

from sevenstud.server.http.context import Context, address_of, as_json, parts_of
from sevenstud.server.people.seasons import as_csv
from sevenstud.wire.answers import ClubMade
from sevenstud.wire.commands import ClubCommand
from sevenstud.wire.people import ClubView
from sevenstud.wire.requests import NewClub

router = APIRouter()
SeasonNumber = Annotated[int | None, Query(ge=1, description="Without it, the present one.")]


@router.post("/clubs")
async def create_a_club(context: Context, new: NewClub) -> ClubMade:
    """The profile whose token is sent becomes its organiser."""
    device = await context.device()
    club = await context.parts.clubs.create(new.name, device, address_of(context.request))
    return ClubMade(club=club)


@router.get("/clubs/{club}", response_model=ClubView)
async def view_a_club(context: Context, club: str, season: SeasonNumber = None) -> Response:
    device = await context.device() if context.token else None
    return as_json(encode(await context.parts.clubs.view(club, season, device)))


@router.get("/clubs/{club}/season.csv", response_class=Response)
async def download_a_season(request: Request, club: str, season: SeasonNumber = None) -> Response:
    view = await parts_of(request).clubs.view(club, season, None)
    headers = {"Content-Disposition": f'attachment; filename="season-{view.season}.csv"'}
    # Without the mark, Excel shows Hebrew names as nonsense.
    return Response(as_csv(view).encode("utf-8-sig"), headers=headers, media_type="text/csv")


@router.post("/clubs/{club}/commands", response_model=ClubView)
async def change_a_club(context: Context, club: str, command: ClubCommand) -> Response:
    """For the organiser. Each is safe to send again."""
    device = await context.device_making_a_change()
    await context.parts.clubs.change(club, device, command)
    season = None if command.type == "new_season" else command.season
    return await view_a_club(context, club, season)
