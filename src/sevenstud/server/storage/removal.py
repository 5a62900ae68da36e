"""Deleting games: those that the owner names, and those that nobody played or came back to."""

import json
import sqlite3
import time
from collections.abc import Sequence

from sevenstud.server import limits
from sevenstud.server.storage import expiry
from sevenstud.server.storage.database import Database

AT_A_TIME = 500  # games, so that no move waits long for the database

# Every table with a `game` column.
PARTS = (
    "tables",
    "hands",
    "format_1_hands",
    "receipts",
    "chat",
    "level_clocks",
    "summaries",
    "roles",
    "codes",
    "unplayed",
)


async def delete(database: Database, ids: Sequence[str]) -> int:
    """Return how many of them there were."""

    def remove(db: sqlite3.Connection) -> int:
        rows = [(id,) for id in ids]
        for part in PARTS:
            db.executemany(f"DELETE FROM {part} WHERE game = ?", rows)
        return db.executemany("DELETE FROM games WHERE id = ?", rows).rowcount

    count = await database.transact(remove)
    database.games -= count
    database.damaged.difference_update(ids)
    return count


async def note_visits(database: Database, ids: Sequence[str]) -> None:
    which = "game IN (SELECT value FROM json_each(?))"
    await database.write(
        f"UPDATE unplayed SET visited = ? WHERE {which}", time.time(), json.dumps(ids)
    )


async def expired(database: Database) -> list[str]:
    oldest = await expiry.cut_off(database, limits.UNPLAYED_DAYS)
    rows = await database.select("game FROM unplayed WHERE visited < ? LIMIT ?", oldest, AT_A_TIME)
    return [id for (id,) in rows]
