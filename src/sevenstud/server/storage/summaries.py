"""Lists of games, read from their summaries, so that no game need be loaded."""

import asyncio
from typing import NamedTuple

from sevenstud.server import limits
from sevenstud.server.games.results import Summary
from sevenstud.server.storage import formats
from sevenstud.server.storage.database import Database


class Listed(NamedTuple):
    id: str
    club: str | None
    opened: float
    changed: float
    summary: Summary


async def of_season(database: Database, club: str, season: int) -> list[Listed]:
    return await _listed(database, "WHERE club = ? AND season = ? ORDER BY opened", club, season)


async def of_club_since(database: Database, club: str, changed: float) -> list[Listed]:
    where = "WHERE club = ? AND changed > ? ORDER BY opened DESC LIMIT ?"
    return await _listed(database, where, club, changed, limits.GAMES_LISTED)


async def count_of_season(database: Database, club: str, season: int) -> int:
    query = "count(*) FROM summaries WHERE club = ? AND season = ?"
    return int((await database.select(query, club, season))[0][0])


async def of_profile(database: Database, profile: str) -> list[Listed]:
    where = "WHERE game IN (SELECT game FROM roles WHERE profile = ?) ORDER BY changed DESC LIMIT ?"
    return await _listed(database, where, profile, limits.GAMES_LISTED)


async def latest(database: Database) -> list[Listed]:
    return await _listed(database, "ORDER BY changed DESC LIMIT ?", limits.GAMES_LISTED)


async def _listed(database: Database, which: str, *values: object) -> list[Listed]:
    query = f"game, club, opened, changed, format, summary FROM summaries {which}"
    games = []
    for id, club, opened, changed, format, text in await database.select(query, *values):
        games.append(Listed(id, club, opened, changed, formats.read_summary(format, text)))
        await asyncio.sleep(0)
    return games
