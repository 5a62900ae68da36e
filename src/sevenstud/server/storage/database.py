"""The database. One thread does all of its work, so the event loop never waits for the disk."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any, TypeVar

from filelock import FileLock, Timeout

from sevenstud.errors import StudError
from sevenstud.plumbing.databases import cause_of
from sevenstud.server.storage.schema import open_database

FILE_NAME = "sevenstud.sqlite3"
UNWELL_FOR = 60.0  # seconds after a failure, so that a monitor sees one that comes and goes

T = TypeVar("T")
log = logging.getLogger("sevenstud")


class Database:
    def __init__(self, folder: Path) -> None:
        self.folder, path = folder, folder / FILE_NAME
        with ExitStack() as opened:
            try:
                _check_is_for_data(folder)
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                opened.enter_context(FileLock(folder / "sevenstud.lock", timeout=0))
                db, self.old_copy = open_database(path)
                self._db = opened.enter_context(closing(db))
                # These two are asked for too often to be looked up. Their writers keep them true.
                (self.games,) = self._db.execute("SELECT count(*) FROM games").fetchone()
                gone = self._db.execute("SELECT id FROM devices WHERE signed_out")
                self.signed_out: set[str] = {device for (device,) in gone}
            except Timeout:
                message = f"Another sevenstud server is using {folder}. Stop it, or use --data."
                raise StudError("data_in_use", message) from None
            except (OSError, sqlite3.Error) as error:
                message = f"Cannot use {path}: {cause_of(error)}. Restore a backup, or see --data."
                raise StudError("bad_data", message) from None
            self._thread = opened.enter_context(ThreadPoolExecutor(1, "database"))
            self._opened = opened.pop_all()
        self._failed_at: float | None = None
        self.damaged: set[str] = set()  # the games of which some part has failed to be read

    def __enter__(self) -> "Database":
        return self

    def __exit__(self, *_: object) -> None:
        self._opened.close()

    def note_damage(self, game: str) -> None:
        if game not in self.damaged:
            log.error("The data of table %.6s is damaged.", game)
            self.damaged.add(game)

    async def select(self, query: str, *values: object) -> list[Any]:
        return await self.transact(lambda db: db.execute("SELECT " + query, values).fetchall())

    async def write(self, statement: str, *values: object) -> None:
        await self.transact(lambda db: db.execute(statement, values).close())

    async def setting(self, name: str) -> str | None:
        rows = await self.select("value FROM server WHERE setting = ?", name)
        return str(rows[0][0]) if rows else None

    async def put_setting(self, name: str, value: str) -> None:
        await self.write("REPLACE INTO server VALUES (?, ?)", name, value)

    async def check_health(self) -> None:
        """After a failure only a write shows that all is well, as a full disk can still be read."""
        if self._failed_at is not None:
            if time.monotonic() - self._failed_at < UNWELL_FOR:
                raise StudError("storage_failed", "The server's database has just failed.")
            await self.put_setting("recovered", str(time.time()))
            self._failed_at = None
        await self.setting("recovered")

    async def transact(self, job: Callable[[sqlite3.Connection], T]) -> T:
        """Commit all that a job writes, or none of it."""

        def run() -> T:
            with self._db as db:
                return job(db)

        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, run)
        except sqlite3.Error as error:
            self._failed_at, cause = time.monotonic(), cause_of(error)
            log.error("The database failed: %s.", cause)
            raise StudError("storage_failed", f"The server's database failed: {cause}.") from None


def _check_is_for_data(folder: Path) -> None:
    """During a restore, an empty server would look like the loss of everything."""
    if folder.is_file():
        raise StudError("bad_data", f"{folder} is a file. Give --data the folder that it is in.")
    backups = sorted(folder.glob(f"sevenstud-????-??-??-*/{FILE_NAME}"))
    if backups and not (folder / FILE_NAME).exists():
        message = (
            f"{folder} holds backups. Give --data a copy of one, such as {backups[-1].parent}."
        )
        raise StudError("bad_data", message)
