"""The routes of a club."""

import time
from dataclasses import replace
from typing import Annotated, Literal, assert_never

from fastapi import APIRouter, Query, Request, Response
from msgspec.json import encode
from pydantic import BaseModel, Field

from sevenstud.errors import StudError, blaming
from sevenstud.server.games.club import Club, Merge, Season
from sevenstud.server.games.names import clean_name
from sevenstud.server.http.context import Bearer, address_of, as_json, parts_of, token_in
from sevenstud.server.http.messages import Message, StrictMessage
from sevenstud.server.people.clubs import clean_title
from sevenstud.server.people.models import ClubView, Member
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
    name: str = Field(default="", description="For rename_club, rename, new_season and merge.")
    member: str | None = Field(default=None, description="For rename, merge and separate.")
    into: str | None = Field(
        default=None, description="For merge: the member who stays. For separate: as in that merge."
    )
    table: str | None = Field(default=None, description="For strike_off and count.")

    def applied(self, club: Club, view: ClubView) -> Club:
        match self.type:
            case "new_season":
                season = Season(clean_title(self.name) if self.name.strip() else None, time.time())
                return club if self._is_begun(season, club, view) else club.new_season(season)
            case "rename_club":
                return replace(club, name=clean_title(self.name))
            case "rename":
                with blaming("name"):
                    return club.rename(_member(self.member, view).member, clean_name(self.name))
            case "merge":
                return self._merged(club, view)
            case "separate":
                return self._separated(club, view)
            case "strike_off" | "count":
                if not self.table or self.table not in [game.table for game in view.games]:
                    raise StudError("no_such_table", "That game is not in this season.")
                return club.count(self.table, self.type == "count")
        assert_never(self.type)

    def _is_begun(self, season: Season, club: Club, view: ClubView) -> bool:
        """Whether this is a retry. If it names no season, it is one while the last is unplayed."""
        if self.season:
            return self.season < len(club.seasons)
        return len(club.seasons) > 1 and not view.games and club.seasons[-1].name == season.name

    def _merged(self, club: Club, view: ClubView) -> Club:
        if any((each.member, each.into) == (self.member, self.into) for each in club.merges):
            return club
        member, into = _member(self.member, view), _member(self.into, view)
        with blaming("name"):
            name = clean_name(self.name) if self.name else into.name
        return club.merge(Merge(member.member, into.member, member.name, name))

    def _separated(self, club: Club, view: ClubView) -> Club:
        if self.member and self.into:
            return club.separate(self.member, self.into)
        merges = _member(self.member, view).merges
        if merges[1:]:  # Were the latest taken, a retry would undo another.
            message = "That member has several merges. Give the `member` and `into` of one."
            raise StudError("bad_request", message)
        return club.separate(merges[0].member, merges[0].into) if merges else club


def _member(id: str | None, view: ClubView) -> Member:
    for member in view.members:
        if member.member == id:
            return member
    raise StudError("no_such_member", "That member has not played in this season.")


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
