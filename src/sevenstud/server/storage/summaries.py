"""Lists of games, read from their summaries, so that no game need be loaded."""

import asyncio
import json
from contextlib import suppress
from typing import NamedTuple

from sevenstud.server import limits
from sevenstud.server.games.game import Game
from sevenstud.server.games.results import Summary, summary_of
from sevenstud.server.storage import formats
from sevenstud.server.storage.database import Database
from sevenstud.server.storage.games import StoredGame

_PAGE = 500  # summaries, so that no move waits long for the database
# One that cannot be read may be a running tournament's too.
_MAY_BE_RUNNING = """CASE WHEN json_valid(summary) THEN coalesce(
    json_extract(summary, '$.tournament') AND json_extract(summary, '$.status') = 'running', 1
) ELSE 1 END"""


class SummaryRow(NamedTuple):
    id: str
    opened: float | None  # format 1 kept no times
    changed: float
    summary: Summary


class SeasonVersion(NamedTuple):
    """It differs once any of the season's games has been opened, changed or deleted."""

    season: int
    games: int
    sum_of_times: float


async def of_season(
    database: Database, club: str, season: int, *, skips_damage: bool = False
) -> list[SummaryRow]:
    """Other lists leave a damaged game out. A season would then add up wrongly, so it fails."""
    where = "WHERE club = ? AND season = ? ORDER BY opened"
    return await _listed(database, where, club, season, skips_damage=skips_damage)


async def season_versions(database: Database, club: str) -> list[SeasonVersion]:
    """Return one for each season that has a game, the earliest first."""
    query = "season, count(*), total(changed) FROM summaries WHERE club = ?"
    rows = await database.select(f"{query} GROUP BY season ORDER BY season", club)
    return [SeasonVersion(*row) for row in rows]


async def of_club_since(database: Database, club: str, changed: float) -> list[SummaryRow]:
    where = "WHERE club = ? AND changed > ? ORDER BY opened DESC LIMIT ?"
    return await _listed(database, where, club, changed, limits.GAMES_LISTED)


async def count_of_season(database: Database, club: str, season: int, *, besides: str) -> int:
    query = "count(*) FROM summaries WHERE club = ? AND season = ? AND game != ?"
    return int((await database.select(query, club, season, besides))[0][0])


async def of_profile(database: Database, profile: str) -> list[SummaryRow]:
    where = "WHERE game IN (SELECT game FROM roles WHERE profile = ?) ORDER BY changed DESC LIMIT ?"
    return await _listed(database, where, profile, limits.GAMES_LISTED)


async def latest(database: Database, page: int) -> list[SummaryRow]:
    order, size = "ORDER BY changed DESC, rowid DESC LIMIT ? OFFSET ?", limits.GAMES_LISTED
    return await _listed(database, order, size, (page - 1) * size)


async def of_games(database: Database, ids: list[str]) -> list[SummaryRow]:
    where = "WHERE game IN (SELECT value FROM json_each(?)) ORDER BY opened DESC"
    return await _listed(database, where, json.dumps(ids))


async def needing_a_look(database: Database) -> list[str]:
    """Return the running tournaments, and then the games whose summary is missing or old."""
    running: list[str] = []
    old: list[str] = []
    query = f"game, {_MAY_BE_RUNNING}, format FROM summaries WHERE rowid > ? AND rowid <= ?"
    ((last,),) = await database.select("coalesce(max(rowid), 0) FROM summaries")
    for end in range(last, 0, -_PAGE):
        for id, is_running, format in await database.select(query, end - _PAGE, end):
            if is_running or format != formats.LATEST:
                (running if is_running else old).append(id)
    missing = await database.select("id FROM games EXCEPT SELECT game FROM summaries ORDER BY 1")
    return [*running, *[id for (id,) in missing], *old]


async def mend(database: Database, id: str, game: Game) -> None:
    """Write a game's summary if it has none, a damaged one, or one of an older format."""
    query = "format, CAST(summary AS BLOB) FROM summaries WHERE game = ?"
    format, found = next(iter(await database.select(query, id)), (None, None))
    with suppress(formats.Damaged):
        if found and format == formats.LATEST and formats.read_summary(found):
            return
    club, season = game.club or (None, None)
    # Meanwhile the game may have been played on, or deleted. Format 1 kept no times.
    await database.write(
        "INSERT INTO summaries SELECT id, ?, ?, NULL, 0, ?, ? FROM games WHERE id = ? "
        "ON CONFLICT (game) DO UPDATE SET format = excluded.format, summary = excluded.summary "
        "WHERE CAST(summary AS BLOB) IS ?",
        *(club, season, formats.LATEST, formats.write_summary(summary_of(game)), id, found),
    )


async def _listed(
    database: Database, which: str, *values: object, skips_damage: bool = True
) -> list[SummaryRow]:
    query = f"game, opened, changed, CAST(summary AS BLOB) FROM summaries {which}"
    games = []
    for id, opened, changed, text in await database.select(query, *values):
        with formats.noting_damage(database, id, skips=skips_damage):
            summary = await _read_or_rebuilt(database, id, text)
            games.append(SummaryRow(id, opened, changed, summary))
        await asyncio.sleep(0)
    return games


async def _read_or_rebuilt(database: Database, id: str, summary: bytes) -> Summary:
    try:
        return formats.read_summary(summary)
    except formats.Damaged:
        if not (game := await StoredGame(database, id).load()):
            raise
        await mend(database, id, game)
        return summary_of(game)
