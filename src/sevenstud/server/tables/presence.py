"""Who has been at a table lately. It deals only while someone is there to see it."""

import time
from collections.abc import Iterable

from sevenstud.table.table import PlayerId

AWAY_AFTER = 60.0  # seconds


class Presence:
    def __init__(self) -> None:
        self.last_visit = time.monotonic()  # by anyone
        self._last_seen: dict[PlayerId, float] = {}

    def saw(self, who: PlayerId | None) -> None:
        self.last_visit = time.monotonic()
        if who is not None:
            self._last_seen[who] = self.last_visit

    def saw_anyone(self) -> bool:
        return time.monotonic() - self.last_visit < AWAY_AFTER

    def saw_any(self, players: Iterable[PlayerId]) -> bool:
        since = time.monotonic() - AWAY_AFTER
        return any(self._last_seen.get(who, since) > since for who in players)
