"""When something has gone unused for so long that it may be deleted.

Nobody could use it while the server was off, or while its data lay in a backup. So after such a
gap the days are counted afresh.
"""

import sqlite3
import time

from sevenstud.server.storage.database import Database

DAY = 24 * 3600
LONGEST_GAP = DAY
NOTE_EVERY = 3600  # seconds


async def cut_off(database: Database, days: float) -> float:
    """Return the time before which a last use is too long ago. It is 0 while none is."""
    oldest = time.time() - days * DAY
    return oldest if await note_running(database) <= oldest else 0


async def note_running(database: Database) -> float:
    """Return since when the server has run without a gap."""

    def note(db: sqlite3.Connection) -> float:
        query = "SELECT setting, value FROM server WHERE setting IN ('last_running', 'back_since')"
        found, now = {name: float(value) for name, value in db.execute(query)}, time.time()
        gap = now - found.get("last_running", now)
        if gap > LONGEST_GAP:
            found["back_since"] = now
            db.execute("REPLACE INTO server VALUES ('back_since', ?)", [now])
        if gap > NOTE_EVERY or "last_running" not in found:
            db.execute("REPLACE INTO server VALUES ('last_running', ?)", [now])
        return found.get("back_since", 0)

    return await database.transact(note)
