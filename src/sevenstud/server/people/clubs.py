"""Clubs. Anyone with the link sees one and opens games in it, and its organiser keeps its books."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import replace

from sevenstud.errors import StudError
from sevenstud.server import limits
from sevenstud.server.games.club import Club, Season
from sevenstud.server.games.game import InClub
from sevenstud.server.games.names import clean_title
from sevenstud.server.games.tokens import Device, new_id
from sevenstud.server.people import seasons
from sevenstud.server.people.attendance import Attendances
from sevenstud.server.people.club_commands import apply_to_club
from sevenstud.server.people.namesakes import namesakes_in
from sevenstud.server.storage import formats, summaries
from sevenstud.server.tables.lobby import Lobby
from sevenstud.wire.commands import ClubCommand
from sevenstud.wire.people import ClubName, ClubView, ListedGame, SeasonName


class Clubs:
    def __init__(self, lobby: Lobby) -> None:
        self._lobby, self._database = lobby, lobby.database
        self._lock = asyncio.Lock()
        self._attendances = Attendances(lobby.database)
        self._new_clubs = limits.Allowances(*limits.NEW_CLUBS)

    async def create(self, name: str, organiser: Device, address: str) -> str:
        """Until a game has been opened in it, asking again gives the same club."""
        first = Season(None, time.time())
        club = Club(
            id=new_id(), name=clean_title(name), organiser=organiser.profile, seasons=(first,)
        )
        unused = "WHERE organiser = ? AND NOT EXISTS (SELECT 1 FROM summaries WHERE club = id)"
        async with self._lock:
            for earlier in await self._names(unused, organiser.profile):
                if earlier.name == club.name:
                    return earlier.club
            self._new_clubs[address].spend()
            await self._save(club)
        return club.id

    async def load(self, id: str) -> Club:
        rows = await self._database.select("format, state FROM clubs WHERE id = ?", id)
        if not rows:
            raise StudError("no_such_club", "There is no such club.")
        return formats.read_club(*rows[0])

    async def place_for(self, game: str, id: str) -> InClub:
        season = len((await self.load(id)).seasons)
        others = await summaries.count_of_season(self._database, id, season, besides=game)
        if others >= limits.GAMES_A_SEASON:
            message = f"A season has at most {limits.GAMES_A_SEASON} games. Start a new one."
            raise StudError("season_full", message)
        return InClub(id, season)

    async def view(self, id: str, season: int | None, device: Device | None) -> ClubView:
        club = await self.load(id)
        view = await self._view(club, season, device)
        if view.is_organiser:
            view.namesakes = namesakes_in(club, await self._attendances.of(club))
        return view

    async def change(self, id: str, device: Device, command: ClubCommand) -> None:
        async with self._lock:
            club = await self.load(id)
            if club.organiser != device.profile:
                raise StudError("organiser_only", "Only the club's organiser can do that.")
            view = await self._view(club, command.season, device)
            everyone = await self._attendances.of(club)
            names = {who: club.name_of(who) or his.last_name for who, his in everyone.items()}
            await self._save(apply_to_club(club, view, names, command))

    async def hand_to(self, id: str, organiser: Device) -> None:
        async with self._lock:
            await self._save(replace(await self.load(id), organiser=organiser.profile))

    async def of_profile(self, profile: str) -> list[ClubName]:
        played = "SELECT club FROM summaries JOIN roles USING (game) WHERE profile = ?"
        return await self._names(f"WHERE organiser = ? OR id IN ({played})", profile, profile)

    async def latest(self) -> list[ClubName]:
        return await self._names("")

    async def _names(self, where: str, *values: object) -> list[ClubName]:
        query = f"format, state FROM clubs {where} ORDER BY rowid DESC LIMIT {limits.GAMES_LISTED}"
        clubs = []
        for row in await self._database.select(query, *values):
            with suppress(formats.Damaged):  # Its own page says so. This one must still open.
                clubs.append(formats.read_club(*row))
        return [ClubName(club.id, club.name) for club in clubs]

    async def _view(self, club: Club, season: int | None, device: Device | None) -> ClubView:
        season = season or len(club.seasons)
        if season > len(club.seasons):
            raise StudError("not_found", f"The seasons are 1 to {len(club.seasons)}.")
        listed = self._lobby.as_shown(await summaries.of_season(self._database, club.id, season))
        games = [game async for game in _club_games(club, listed) if game.hands]
        since = time.time() - seasons.CURRENT_FOR
        recent = self._lobby.as_shown(await summaries.of_club_since(self._database, club.id, since))
        currencies, merges = seasons.currencies_of(games), seasons.merges_of(club, listed)
        return ClubView(
            name=club.name,
            is_organiser=device is not None and device.profile == club.organiser,
            you=club.member(device.profile) if device else None,
            running=[game async for game in _club_games(club, recent) if game.current],
            seasons=[SeasonName(n, *each) for n, each in enumerate(club.seasons, 1)],
            season=season,
            games=games,
            currencies=currencies,
            members=seasons.members_of(club, games, currencies, merges),
            namesakes=[],
        )

    async def _save(self, club: Club) -> None:
        await self._database.write(
            "INSERT INTO clubs VALUES (?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET "
            "organiser = excluded.organiser, format = excluded.format, state = excluded.state",
            club.id,
            club.organiser,
            formats.LATEST,
            formats.write_club(club),
        )


async def _club_games(club: Club, games: list[summaries.SummaryRow]) -> AsyncIterator[ListedGame]:
    for game in games:
        yield seasons.club_game(club, game)
        await asyncio.sleep(0)
