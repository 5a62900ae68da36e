"""The sockets that follow a game, and the views that are current."""

import asyncio
from collections import deque
from collections.abc import Callable

from sevenstud.errors import StudError
from sevenstud.server import limits
from sevenstud.server.games.access import SPECTATOR, Caller
from sevenstud.server.views.shared import SharedView
from sevenstud.server.views.table import TableViews
from sevenstud.table.table import PlayerId


class Watcher:
    """One socket's outbox. Every view is whole, so a slow client can skip the oldest."""

    def __init__(self, watch: int | None) -> None:
        self.watch = watch  # the table that he asked for
        self.token: str | None = None
        self.caller = SPECTATOR
        self._views: deque[str | StudError] = deque(maxlen=16)
        self._has_mail = asyncio.Event()

    def post(self, view: str | StudError) -> None:
        self._views.append(view)
        self._has_mail.set()

    async def next_view(self) -> str:
        """Raise the reason, once there will be no more."""
        while not self._views:
            self._has_mail.clear()
            await self._has_mail.wait()
        if isinstance(view := self._views.popleft(), StudError):
            raise view
        return view


class Audience:
    def __init__(self, shared: SharedView) -> None:
        self.shared = shared
        self.tables: dict[int, TableViews] = {}
        self.watchers: set[Watcher] = set()

    @property
    def players(self) -> set[PlayerId | None]:
        return {watcher.caller.player for watcher in self.watchers}

    def views_for(self, caller: Caller, watch: int | None) -> TableViews:
        return self.tables[self.shared.table_for(caller.player, watch)]

    def add(self, watcher: Watcher) -> None:
        alike = sum(other.caller == watcher.caller for other in self.watchers - {watcher})
        most = limits.SPECTATORS if watcher.caller == SPECTATOR else limits.SOCKETS_PER_PLAYER
        if alike >= most:
            raise StudError("too_many_connections", "This table has too many connections.")
        self.watchers.add(watcher)
        watcher.post(self.views_for(watcher.caller, watcher.watch).text(watcher.caller))

    def remove(self, watcher: Watcher) -> None:
        self.watchers.discard(watcher)

    def check_tokens(self, identify: Callable[[str | None], Caller]) -> None:
        """Send away those whose tokens are no longer good, before they are told anything more."""
        for watcher in list(self.watchers):
            try:
                watcher.caller = identify(watcher.token)
            except StudError as refusal:
                self.remove(watcher)
                watcher.post(refusal)

    def broadcast(self, shared: SharedView, redrawn: dict[int, TableViews]) -> None:
        self.shared = shared
        self.tables |= redrawn
        for watcher in self.watchers:
            if views := redrawn.get(shared.table_for(watcher.caller.player, watcher.watch)):
                watcher.post(views.text(watcher.caller))
