"""The routes of a club."""

import time
from dataclasses import replace
from typing import Annotated, Literal, assert_never

from fastapi import APIRouter, Query, Request, Response
from msgspec.json import encode
from pydantic import BaseModel, Field

from sevenstud.errors import StudError, blaming
from sevenstud.server.games.club import Club, Season
from sevenstud.server.games.names import clean_name
from sevenstud.server.http.context import Bearer, address_of, as_json, parts_of, token_in
from sevenstud.server.http.messages import Message, StrictMessage
from sevenstud.server.people.clubs import clean_title
from sevenstud.server.people.models import ClubView
from sevenstud.server.people.seasons import as_csv

router = APIRouter()
SeasonNumber = Annotated[int | None, Query(ge=1, description="Without it, the present one.")]


class NewClub(Message):
    name: str


class ClubMade(BaseModel):
    club: str


class ClubCommand(StrictMessage):
    type: Literal["new_season", "rename_club", "rename", "merge", "separate", "strike_off", "count"]
    season: int | None = Field(
        default=None, ge=1, description="The one in view. A new_season follows it only once."
    )
    name: str = Field(default="", description="For rename_club and rename, and for new_season.")
    member: str | None = Field(default=None, description="For rename, merge and separate.")
    into: str | None = Field(default=None, description="For merge: the member who stays.")
    table: str | None = Field(default=None, description="For strike_off and count.")

    def applied(self, club: Club, view: ClubView) -> Club:
        match self.type:
            case "new_season":
                season = Season(clean_title(self.name) if self.name.strip() else None, time.time())
                return club.new_season(season) if view.season == len(club.seasons) else club
            case "rename_club":
                return replace(club, name=clean_title(self.name))
            case "rename":
                with blaming("name"):
                    return club.rename(_member(self.member, view), clean_name(self.name))
            case "merge":
                if self.member and self.into and club.merged.get(self.member) == self.into:
                    return club
                member, into = _member(self.member, view), _member(self.into, view)
                name = next(each.name for each in view.members if each.member == into)
                return club.merge(member, into).rename(into, name)
            case "separate":
                return club.separate(_member(self.member, view))
            case "strike_off" | "count":
                if not self.table or self.table not in [game.table for game in view.games]:
                    raise StudError("no_such_table", "That game is not in this season.")
                return club.count(self.table, self.type == "count")
        assert_never(self.type)


def _member(id: str | None, view: ClubView) -> str:
    if id is None or id not in [each.member for each in view.members]:
        raise StudError("no_such_member", "That member has not played in this season.")
    return id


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
    await parts.clubs.change(club, device, command.season, command.applied)
    season = None if command.type == "new_season" else command.season
    return await view_a_club(request, club, bearer, season)
