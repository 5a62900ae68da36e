"""The routes of a club."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from msgspec.json import encode

from sevenstud.server.http.context import Bearer, address_of, as_json, parts_of, token_in
from sevenstud.server.people.seasons import as_csv
from sevenstud.wire.answers import ClubMade
from sevenstud.wire.commands import ClubCommand
from sevenstud.wire.people import ClubView
from sevenstud.wire.requests import NewClub

router = APIRouter()
SeasonNumber = Annotated[int | None, Query(ge=1, description="Without it, the present one.")]


@router.post("/clubs")
async def create_a_club(request: Request, new: NewClub, bearer: Bearer) -> ClubMade:
    """The profile whose token is sent becomes its organiser."""
    parts = parts_of(request)
    device = await parts.profiles.identify(token_in(bearer))
    return ClubMade(club=await parts.clubs.create(new.name, device, address_of(request)))


@router.get("/clubs/{club}", response_model=ClubView)
async def view_a_club(
    request: Request, club: str, bearer: Bearer, season: SeasonNumber = None
) -> Response:
    parts = parts_of(request)
    device = await parts.profiles.identify(bearer.credentials) if bearer else None
    return as_json(encode(await parts.clubs.view(club, season, device)))


@router.get("/clubs/{club}/season.csv", response_class=Response)
async def download_a_season(request: Request, club: str, season: SeasonNumber = None) -> Response:
    view = await parts_of(request).clubs.view(club, season, None)
    headers = {"Content-Disposition": f'attachment; filename="season-{view.season}.csv"'}
    # Without the mark, Excel shows Hebrew names as nonsense.
    return Response(as_csv(view).encode("utf-8-sig"), headers=headers, media_type="text/csv")


@router.post("/clubs/{club}/commands", response_model=ClubView)
async def change_a_club(
    request: Request, club: str, command: ClubCommand, bearer: Bearer
) -> Response:
    """For the organiser. Each is safe to send again."""
    parts = parts_of(request)
    device = await parts.profiles.identify(token_in(bearer))
    parts.profiles.changes[device.profile].spend()
    await parts.clubs.change(club, device, command)
    season = None if command.type == "new_season" else command.season
    return await view_a_club(request, club, bearer, season)
