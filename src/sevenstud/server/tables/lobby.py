"""The tables that are in memory. Any other is loaded when someone asks for it."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from sevenstud.engine.deck import Deck
from sevenstud.errors import StudError
from sevenstud.server import limits
from sevenstud.server.games.game import Game
from sevenstud.server.storage.database import Database
from sevenstud.server.storage.games import StoredGame
from sevenstud.server.tables.autoplay import autoplay, is_at_rest
from sevenstud.server.tables.room import Room

IDLE_AFTER = 300.0  # seconds


class Lobby:
    def __init__(self, database: Database, shuffle: Callable[[], Deck]) -> None:
        self.database = database
        self.rooms: dict[str, Room] = {}
        self.sockets = 0
        self._shuffle = shuffle
        self._threads = ThreadPoolExecutor(thread_name_prefix="autoplay")
        self._autoplays: dict[str, asyncio.Task[None]] = {}
        self._loading = asyncio.Lock()
        self._new_tables = limits.Allowances(*limits.NEW_TABLES)

    async def create(self, id: str, game: Game, address: str) -> None:
        self._new_tables[address].spend()
        if self.database.games >= limits.STORED_TABLES:
            raise StudError("too_many_tables", "This server holds too many tables.")
        await StoredGame(self.database, id).save(game)
        self.database.games += 1

    async def room(self, id: str) -> Room:
        if id not in self.rooms:
            async with self._loading:
                if id not in self.rooms:
                    await self._load(id)
        self.rooms[id].saw(None)
        return self.rooms[id]

    async def _load(self, id: str) -> None:
        stored = StoredGame(self.database, id)
        game = await stored.load()
        if game is None:
            raise StudError("no_such_table", "There is no such table.")
        if len(self.rooms) >= limits.OPEN_TABLES:
            raise StudError("too_many_tables", "Too many tables are open. Try again soon.")
        self.rooms[id] = Room(stored, game, await stored.level_seconds(), self._shuffle)
        self._autoplays[id] = asyncio.create_task(autoplay(self.rooms[id], self._threads))

    def check_tokens(self) -> None:
        for room in self.rooms.values():
            room.audience.check_tokens(room.identify)

    async def sweep(self) -> None:
        """Let idle tables go, for as long as the server runs."""
        while True:
            await asyncio.sleep(IDLE_AFTER / 10)
            for id, room in list(self.rooms.items()):
                is_idle = time.monotonic() - room.presence.last_visit > IDLE_AFTER
                if is_idle and not room.is_busy and is_at_rest(room):
                    self._autoplays.pop(id).cancel()
                    del self.rooms[id]

    def close(self) -> None:
        for task in self._autoplays.values():
            task.cancel()
        self._threads.shutdown(wait=False, cancel_futures=True)
