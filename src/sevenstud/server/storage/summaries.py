"""Lists of games, read from their summaries, so that no game need be loaded."""

import asyncio
import json
import logging
from typing import NamedTuple

from sevenstud.errors import StudError
from sevenstud.server import limits
from sevenstud.server.games.results import Summary, summary_of
from sevenstud.server.storage import formats
from sevenstud.server.storage.database import Database

_DAMAGED = "The data of table %.6s is damaged."

log = logging.getLogger("sevenstud")


class Listed(NamedTuple):
    id: str
    club: str | None
    opened: float | None  # format 1 kept no times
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


async def latest(database: Database, page: int) -> list[Listed]:
    order, size = "ORDER BY changed DESC, rowid DESC LIMIT ? OFFSET ?", limits.GAMES_LISTED
    return await _listed(database, order, size, (page - 1) * size, skips_damage=True)


async def of_games(database: Database, ids: list[str]) -> list[Listed]:
    where = "WHERE game IN (SELECT value FROM json_each(?)) ORDER BY opened DESC"
    return await _listed(database, where, json.dumps(ids), skips_damage=True)


async def fill_in(database: Database) -> None:
    """Give each of the first release's games a summary, so that the owner sees it too."""
    lacking = (
        "rowid, id, state FROM games WHERE rowid > ? AND format = 1 "
        "AND NOT EXISTS (SELECT 1 FROM summaries WHERE game = id) ORDER BY rowid LIMIT 100"
    )
    last = 0
    while games := await database.select(lacking, last):
        last, rows = games[-1][0], []
        for _, id, state in games:
            try:
                summary = summary_of(formats.read_game(1, state, []))
            except StudError:
                log.error(_DAMAGED, id)
            else:
                rows.append((formats.LATEST, formats.write_summary(summary), id))
            await asyncio.sleep(0)
        await _add(database, rows)


async def _add(database: Database, rows: list[tuple[int, str, str]]) -> None:
    # Meanwhile a game may have been played on, or deleted.
    add = (
        "INSERT OR IGNORE INTO summaries "
        "SELECT id, NULL, NULL, NULL, 0, ?, ? FROM games WHERE id = ?"
    )
    await database.transact(lambda db: db.executemany(add, rows).close())


async def _listed(
    database: Database, which: str, *values: object, skips_damage: bool = False
) -> list[Listed]:
    """A season that skipped a game would add up wrongly, but the owner's page must open."""
    query = f"game, club, opened, changed, format, summary FROM summaries {which}"
    games = []
    for id, club, opened, changed, format, text in await database.select(query, *values):
        try:
            games.append(Listed(id, club, opened, changed, formats.read_summary(format, text)))
        except StudError:
            log.error(_DAMAGED, id)
            if not skips_damage:
                raise
        await asyncio.sleep(0)
    return games
