"""The tables that are in memory. Any other is loaded when someone asks for it."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable
from secrets import token_hex

from sevenstud.engine.deck import Deck
from sevenstud.errors import StudError
from sevenstud.server import limits, saving
from sevenstud.server.commands import new_game, new_token
from sevenstud.server.dealer import run_table, seconds_until_due
from sevenstud.server.messages import NewTable
from sevenstud.server.room import Room
from sevenstud.server.store import Store

IDLE_AFTER = 300.0  # seconds


class Lobby:
    def __init__(self, store: Store, shuffle: Callable[[], Deck]) -> None:
        self.store = store
        self.rooms: dict[str, Room] = {}
        self.sockets = 0
        self._shuffle = shuffle
        self._dealers: dict[str, asyncio.Task[None]] = {}
        self._loading = asyncio.Lock()
        self._new_tables: dict[str, limits.Allowance] = defaultdict(
            lambda: limits.Allowance(*limits.NEW_TABLES)
        )

    async def create(self, wish: NewTable, address: str) -> tuple[str, str]:
        """Return a new table's id and its host's token."""
        token, hashed = new_token()
        game = new_game(wish, hashed)
        self._new_tables[address].spend()
        if self.store.games >= limits.STORED_TABLES:
            raise StudError("too_many_tables", "This server holds too many tables.")
        # Hex, because chat apps cut a link short at a trailing dash or underscore.
        id = token_hex(12)
        await self.store.save(id, saving.dump(game), None, ())
        self.store.games += 1
        return id, token

    async def room(self, id: str) -> Room:
        if id not in self.rooms:
            async with self._loading:
                if id not in self.rooms:
                    await self._load(id)
        self.rooms[id].used = time.monotonic()
        return self.rooms[id]

    async def _load(self, id: str) -> None:
        state = await self.store.state(id)
        if state is None:
            raise StudError("no_such_table", "There is no such table.")
        if len(self.rooms) >= limits.OPEN_TABLES:
            raise StudError("too_many_tables", "Too many tables are open. Try again soon.")
        try:
            game = saving.load(state)
        except (ValueError, LookupError, TypeError):
            raise StudError("storage_failed", "This table's data is damaged.") from None
        self.rooms[id] = Room(id, game, self.store, self._shuffle)
        self._dealers[id] = asyncio.create_task(run_table(self.rooms[id]))

    async def sweep(self) -> None:
        """Let idle tables go, for as long as the server runs."""
        while True:
            await asyncio.sleep(IDLE_AFTER / 10)
            for id, room in list(self.rooms.items()):
                is_idle = time.monotonic() - room.used > IDLE_AFTER
                if is_idle and not room.is_busy and seconds_until_due(room) is None:
                    self._dealers.pop(id).cancel()
                    del self.rooms[id]
            for address, allowance in list(self._new_tables.items()):
                if allowance.is_full:
                    del self._new_tables[address]

    def close(self) -> None:
        for dealer in self._dealers.values():
            dealer.cancel()
