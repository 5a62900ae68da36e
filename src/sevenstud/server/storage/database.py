"""The database. One thread does all of its work, so the event loop never waits for the disk."""

import asyncio
import json
import logging
import sqlite3
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from filelock import FileLock, Timeout

from sevenstud.errors import StudError
from sevenstud.server.games.game import Game
from sevenstud.server.games.tokens import Caller
from sevenstud.server.storage import formats
from sevenstud.server.storage.schema import open_database
from sevenstud.table.table import Deal, PlayerId

FILE_NAME = "sevenstud.sqlite3"
_PAGE = 50  # hands read at once: few enough to keep no move waiting
_NO_PLAYER = -1  # the host in `receipts`, and the spectators in `format_1_hands`
_ONLY_TABLE = 0  # a cash game has one

T = TypeVar("T")
log = logging.getLogger("sevenstud")


class Receipt(NamedTuple):
    """Proof that a command was carried out, with the answer that it got."""

    caller: Caller
    id: str
    content: str | None  # format 1 kept none
    turn: int


class Repeated(Exception):
    """The command has a receipt already, so nothing was saved."""


class FinishedHand(NamedTuple):
    deal: Deal
    ended: datetime
    witnesses: Sequence[PlayerId]  # those who were at the table


class Database:
    def __init__(self, folder: Path) -> None:
        path = folder / FILE_NAME
        with ExitStack() as opened:
            try:
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                opened.enter_context(FileLock(folder / "sevenstud.lock", timeout=0))
                self._db = opened.enter_context(closing(open_database(path)))
                (self.games,) = self._db.execute("SELECT count(*) FROM games").fetchone()
            except Timeout:
                message = f"Another sevenstud server is using {folder}. Stop it, or use --data."
                raise StudError("data_in_use", message) from None
            except (OSError, sqlite3.Error) as error:
                cause = error.strerror if isinstance(error, OSError) else error
                message = f"Cannot use {path}: {cause}. Choose another folder with --data."
                raise StudError("bad_data", message) from None
            self._thread = opened.enter_context(ThreadPoolExecutor(1, "database"))
            self._opened = opened.pop_all()

    def __enter__(self) -> "Database":
        return self

    def __exit__(self, *_: object) -> None:
        self._opened.close()

    async def save(
        self,
        id: str,
        game: Game,
        receipt: Receipt | None = None,
        hands: Sequence[FinishedHand] = (),
    ) -> None:
        """Commit a change to the disk: all of it or none."""
        game_row = id, formats.write_game(game), formats.LATEST
        table_row = id, _ONLY_TABLE, formats.write_table(game.table)
        hand_rows = [_hand_row(id, hand) for hand in hands]

        def commit() -> None:
            with self._db as db:
                if receipt:
                    _add_receipt(db, id, receipt)
                # Most moves leave the game's own row as it is, and then it is not written.
                db.execute(
                    "INSERT INTO games (id, state, format) VALUES (?, ?, ?) ON CONFLICT (id) "
                    "DO UPDATE SET state = excluded.state, format = excluded.format "
                    "WHERE state != excluded.state",
                    game_row,
                )
                db.execute(
                    "INSERT INTO tables VALUES (?, ?, ?) ON CONFLICT (game, number) "
                    "DO UPDATE SET state = excluded.state",
                    table_row,
                )
                for row in hand_rows:
                    db.execute("INSERT INTO hands VALUES (?, ?, ?, ?, ?, ?, ?)", row)

        await self._run(commit)

    async def load(self, id: str) -> Game | None:
        games = await self._select("format, state FROM games WHERE id = ?", id)
        if not games:
            return None
        tables = await self._select("state FROM tables WHERE game = ? ORDER BY number", id)
        ((format, state),) = games
        return formats.read_game(format, state, [table for (table,) in tables])

    async def receipt(self, game: str, caller: Caller, id: str) -> Receipt | None:
        query = "content, turn FROM receipts WHERE game = ? AND caller = ? AND id = ?"
        rows = await self._select(query, game, _number_of(caller.player), id)
        return Receipt(caller, id, *rows[0]) if rows else None

    async def hands(self, game: str, first: int, last: int) -> AsyncIterator[FinishedHand]:
        query = "format, hand, ended, witnesses FROM hands WHERE game = ? AND table_number = ?"
        rows = self._each(query, game, _ONLY_TABLE, first, last)
        async for _, format, hand, ended, present in rows:
            deal = formats.read_hand(format, hand)
            yield FinishedHand(deal, datetime.fromisoformat(ended), json.loads(present))

    def format_1_hands(
        self, game: str, viewer: PlayerId | None, first: int, last: int
    ) -> AsyncIterator[tuple[int, str]]:
        """Yield the first release's hands, each as its number and one viewer's PHH."""
        query = "phh FROM format_1_hands WHERE game = ? AND viewer = ?"
        return self._each(query, game, _number_of(viewer), first, last)

    async def _each(
        self, query: str, game: str, within: int, first: int, last: int
    ) -> AsyncIterator[Any]:
        """Yield the rows numbered `first` to `last`, letting the tables move between them."""
        paged = f"number, {query} AND number BETWEEN ? AND ? ORDER BY number LIMIT {_PAGE}"
        while rows := await self._select(paged, game, within, first, last):
            first = rows[-1][0] + 1
            for row in rows:
                yield row
                await asyncio.sleep(0)

    async def _select(self, query: str, *values: object) -> list[Any]:
        return await self._run(lambda: self._db.execute("SELECT " + query, values).fetchall())

    async def _run(self, job: Callable[[], T]) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, job)
        except sqlite3.Error as error:
            log.error("The database failed: %s.", error)
            raise StudError("storage_failed", f"The server's database failed: {error}.") from None


def _number_of(player: PlayerId | None) -> int:
    return _NO_PLAYER if player is None else player


def _add_receipt(db: sqlite3.Connection, game: str, receipt: Receipt) -> None:
    added = db.execute(
        "INSERT OR IGNORE INTO receipts (game, caller, id, content, turn) VALUES (?, ?, ?, ?, ?)",
        (game, _number_of(receipt.caller.player), receipt.id, receipt.content, receipt.turn),
    )
    if not added.rowcount:
        raise Repeated


def _hand_row(game: str, hand: FinishedHand) -> tuple[object, ...]:
    ended, witnesses = hand.ended.isoformat(timespec="seconds"), json.dumps(hand.witnesses)
    text = formats.write_hand(hand.deal)
    return game, _ONLY_TABLE, hand.deal.number, formats.LATEST, ended, witnesses, text
