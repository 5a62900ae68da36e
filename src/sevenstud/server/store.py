"""The database. One thread does all of its work, so the event loop never waits for the disk."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock, Timeout

from sevenstud.errors import StudError

FILE_NAME = "sevenstud.sqlite3"
PUBLIC = -1  # stands for the spectators in `hands`, and for the host in `receipts`

# The format's version is the number of these that have run. Add to the list; never edit it.
MIGRATIONS = [
    """
    CREATE TABLE games (id TEXT PRIMARY KEY, state TEXT NOT NULL);
    CREATE TABLE receipts (
        game TEXT, caller INTEGER, id TEXT, turn INTEGER NOT NULL,
        PRIMARY KEY (game, caller, id)
    ) WITHOUT ROWID;
    CREATE TABLE hands (
        game TEXT, viewer INTEGER, number INTEGER, phh TEXT NOT NULL,
        PRIMARY KEY (game, viewer, number)
    );
    """,
]

log = logging.getLogger("sevenstud")


class Receipt(NamedTuple):
    """Proof that a command was carried out, with the answer that it got."""

    caller: int
    id: str
    turn: int


class FinishedHand(NamedTuple):
    """A hand as one viewer saw it. Each has his own copy, so no secret is ever taken out."""

    viewer: int
    number: int
    phh: str


class Store:
    def __init__(self, folder: Path) -> None:
        path = folder / FILE_NAME
        with ExitStack() as opened:
            try:
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                opened.enter_context(FileLock(folder / "sevenstud.lock", timeout=0))
                self._db = opened.enter_context(closing(_open(path)))
                (self.games,) = self._db.execute("SELECT count(*) FROM games").fetchone()
            except Timeout:
                message = f"Another sevenstud server is using {folder}. Stop it, or use --data."
                raise StudError("data_in_use", message) from None
            except (OSError, sqlite3.Error) as error:
                cause = error.strerror if isinstance(error, OSError) else error
                message = f"Cannot use {path}: {cause}. Choose another folder with --data."
                raise StudError("bad_data", message) from None
            self._thread = opened.enter_context(ThreadPoolExecutor(1, "store"))
            self._opened = opened.pop_all()

    def __enter__(self) -> "Store":
        return self

    def __exit__(self, *_: object) -> None:
        self._opened.close()

    async def save(
        self, game: str, state: str, receipt: Receipt | None, hands: Sequence[FinishedHand]
    ) -> None:
        """Commit a change to the disk: all of it or none."""

        def commit() -> None:
            with self._db as db:
                query = "INSERT INTO games VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET state = ?"
                db.execute(query, (game, state, state))
                if receipt:
                    db.execute("INSERT INTO receipts VALUES (?, ?, ?, ?)", (game, *receipt))
                db.executemany("INSERT INTO hands VALUES (?, ?, ?, ?)", [(game, *h) for h in hands])

        await self._run(commit)

    async def state(self, game: str) -> str | None:
        rows = await self._select("state FROM games WHERE id = ?", game)
        return str(rows[0][0]) if rows else None

    async def receipt(self, game: str, caller: int, id: str) -> Receipt | None:
        query = "caller, id, turn FROM receipts WHERE game = ? AND caller = ? AND id = ?"
        rows = await self._select(query, game, caller, id)
        return Receipt(*rows[0]) if rows else None

    async def hands(self, game: str, viewer: int, first: int, last: int) -> list[FinishedHand]:
        """Return the earliest of these hands: few enough to keep no move waiting for the disk."""
        query = "viewer, number, phh FROM hands WHERE game = ? AND viewer = ? AND number BETWEEN"
        rows = await self._select(
            f"{query} ? AND ? ORDER BY number LIMIT 200", game, viewer, first, last
        )
        return [FinishedHand(*row) for row in rows]

    async def _select(self, query: str, *values: object) -> Any:
        return await self._run(lambda: self._db.execute("SELECT " + query, values).fetchall())

    async def _run(self, job: Callable[[], Any]) -> Any:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, job)
        except sqlite3.Error as error:
            log.error("The database failed: %s.", error)
            raise StudError("storage_failed", f"The server's database failed: {error}.") from None


def _open(path: Path) -> sqlite3.Connection:
    if not path.exists():
        path.touch(mode=0o600)  # It will hold decks.
    version = _version(path)
    db = sqlite3.connect(path, check_same_thread=False, timeout=1)
    try:
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")  # An acknowledged move survives a power cut too.
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            db.executescript(f"BEGIN; {script} PRAGMA user_version = {number}; COMMIT;")
    except sqlite3.Error:
        db.close()
        raise
    return db


def _version(path: Path) -> int:
    """Look without writing, so that data which is refused stays as it was."""
    with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as db:
        version: int = db.execute("PRAGMA user_version").fetchone()[0]
        if version > len(MIGRATIONS):
            message = f"{path} was written by a newer sevenstud (format {version}). Upgrade first."
            raise StudError("newer_data", message)
        if db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise sqlite3.DatabaseError("the database is damaged")
        if version <= 0 and db.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise sqlite3.DatabaseError("it is another program's database")
    return version
