"""The sockets that follow a table."""

import asyncio
from collections import deque

from sevenstud.errors import StudError
from sevenstud.server import limits
from sevenstud.server.games.tokens import SPECTATOR, Caller
from sevenstud.server.views.table import TableViews
from sevenstud.table.table import PlayerId


class Watcher:
    """One socket's outbox. Every view is whole, so a slow client can skip the oldest."""

    def __init__(self, caller: Caller) -> None:
        self.caller = caller
        self._views: deque[str] = deque(maxlen=16)
        self._has_mail = asyncio.Event()

    def post(self, view: str) -> None:
        self._views.append(view)
        self._has_mail.set()

    async def next_view(self) -> str:
        while not self._views:
            self._has_mail.clear()
            await self._has_mail.wait()
        return self._views.popleft()


class Audience:
    def __init__(self, views: TableViews) -> None:
        self.views = views
        self.watchers: set[Watcher] = set()

    @property
    def players(self) -> set[PlayerId | None]:
        return {watcher.caller.player for watcher in self.watchers}

    def add(self, watcher: Watcher) -> None:
        alike = sum(other.caller == watcher.caller for other in self.watchers - {watcher})
        most = limits.SPECTATORS if watcher.caller == SPECTATOR else limits.SOCKETS_PER_PLAYER
        if alike >= most:
            raise StudError("too_many_connections", "This table has too many connections.")
        self.watchers.add(watcher)
        watcher.post(self.views.text(watcher.caller.player))

    def remove(self, watcher: Watcher) -> None:
        self.watchers.discard(watcher)

    def broadcast(self, views: TableViews) -> None:
        self.views = views
        for watcher in self.watchers:
            watcher.post(views.text(watcher.caller.player))
