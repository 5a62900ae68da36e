"""Who has been at a table lately. It deals only while someone is there to see it."""

import time
from collections.abc import Collection

from sevenstud.server.games.game import Game
from sevenstud.table.table import PlayerId

AWAY_AFTER = 60.0  # seconds


def is_left_to_bots(game: Game) -> bool:
    """Such a tournament is played out with nobody there, so that it gets its result."""
    if not (tournament := game.tournament) or game.status != "running":
        return False
    still_in = [tournament.players[who] for who in tournament.left]
    return all(each.bot or each.was_removed or each.has_left for each in still_in)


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

    def attends(self, game: Game, connected: Collection[PlayerId | None]) -> bool:
        """A cash game needs one of its players. A tournament goes on for anyone who looks."""
        players = game.contest.players
        if game.tournament:
            return bool(connected) or self.saw_anyone() or is_left_to_bots(game)
        since = time.monotonic() - AWAY_AFTER
        people = [who for who in game.tables[0].stacks if not players[who].bot]
        return any(who in connected or self._last_seen.get(who, since) > since for who in people)
