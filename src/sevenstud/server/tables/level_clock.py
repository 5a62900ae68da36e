"""How much of a tournament's level, or of its break, has gone (T2)."""

import asyncio
import time

from sevenstud.server.games.game import Game
from sevenstud.server.views.tournament import LevelTime

SAVE_EVERY = 2.0  # seconds; a crash gives the level at most this much back


class LevelClock:
    """In a cash game, and in a level that is counted in hands, it never runs."""

    def __init__(self, game: Game, seconds: float) -> None:
        self.changed = asyncio.Event()
        self._period, self._length = _period_of(game), _length_of(game)
        self._gone = seconds  # when it last started or stopped
        self._started: float | None = None
        self.time = self._time()

    @property
    def runs(self) -> bool:
        return self._started is not None

    @property
    def seconds_left(self) -> float | None:
        return self._length - self._seconds_gone() if self._length and self.runs else None

    def seconds_gone_in(self, game: Game) -> float | None:
        """Return what to store with a game that is about to be adopted."""
        if _length_of(game) is None:
            return None
        return self._seconds_gone() if _period_of(game) == self._period else 0

    def follow(self, game: Game, *, is_attended: bool) -> None:
        if not (tournament := game.tournament):
            return
        period, length = _period_of(game), _length_of(game)
        is_held = tournament.on_break and tournament.playing  # A break is for every table.
        runs = bool(length) and game.status == "running" and is_attended and not is_held
        if (period, length, runs) != (self._period, self._length, self.runs):
            self._gone = self.seconds_gone_in(game) or 0
            self._period, self._length = period, length
            self._started = time.monotonic() if runs else None
            self.time = self._time()
            self.changed.set()

    def _seconds_gone(self) -> float:
        return self._gone + (0 if self._started is None else time.monotonic() - self._started)

    def _time(self) -> LevelTime:
        if self._length is None:
            return LevelTime()
        left = max(0, self._length - self._gone)
        if self.runs:
            return LevelTime(deadline=round(time.time() + left, 1))
        return LevelTime(seconds_left=round(left, 1))


def _period_of(game: Game) -> tuple[int, bool] | None:
    return (game.tournament.level, game.tournament.on_break) if game.tournament else None


def _length_of(game: Game) -> float | None:
    if not (tournament := game.tournament):
        return None
    structure = tournament.structure
    minutes = structure.break_minutes if tournament.on_break else structure.level_minutes
    return minutes and 60 * minutes
