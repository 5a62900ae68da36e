"""When a turn or a gap between hands began, and how long it lasts."""

import time

from sevenstud.engine.run_out import streets_run_out
from sevenstud.server.games.game import Game
from sevenstud.server.tables.run_out import RunOut

# Seconds that a bot seems to think, while people are in the hand and once they are out of it.
BOT_PACE = 0.9
BOT_HURRY = 0.3
READING_SECONDS = 2.0  # more, for each side pot in a result, and for a game that was just chosen


class Clock:
    def __init__(self, game: Game) -> None:
        self.run_out: RunOut | None = None
        self.announced_until = 0.0
        self._restart(game)
        self._ask_for_choice(game)

    @property
    def is_running_out(self) -> bool:
        return self.run_out is not None and time.monotonic() < self.run_out.ends

    def follow(self, before: Game, game: Game) -> None:
        has_moved = _moment(before) != _moment(game)
        if has_moved:
            self._restart(game)
        deal = game.table.deal
        if deal is None or game.table.playing:
            self.run_out = None
        elif game.table.hands > before.table.hands:
            is_shown = game.pause and streets_run_out(deal.hand.events)
            self.run_out = RunOut(deal, before) if is_shown else None
        if before.chooser is not None and game.chooser is None:
            self.announced_until = time.monotonic() + min(game.pause, READING_SECONDS)
        if has_moved or game.chooser != before.chooser:
            self._ask_for_choice(game)

    def seconds_to_move(self, game: Game) -> float | None:
        """Return how long until the player in turn is moved for, if he ever is."""
        who, deal, accounts = game.table.to_act, game.table.deal, game.cash.accounts
        if who is None or deal is None or game.status != "running":
            return None
        if game.cash.absence_of(who):
            return 0
        if accounts[who].bot:
            is_watched = any(not accounts[deal.players[seat]].bot for seat in deal.hand.live)
            allowed = min(game.pause, BOT_PACE if is_watched else BOT_HURRY)
        elif game.timer:
            allowed = game.timer
        else:
            return None
        return self.since + allowed - time.monotonic()

    def seconds_to_show(self, game: Game) -> float:
        """Return how much longer the last hand, or the name of the next game, is on show."""
        deal = game.table.deal
        if deal is None or deal.hand.result is None:
            return self.announced_until - time.monotonic()
        side_pots = len(deal.hand.result.pots) - 1
        shown_from = max(self.since, self.run_out.ends) if self.run_out else self.since
        allowed = game.pause + side_pots * min(game.pause, READING_SECONDS)
        return max(shown_from + allowed, self.announced_until) - time.monotonic()

    def seconds_to_choose(self, game: Game) -> float | None:
        """Return how long the dealer has left to choose the game, if he is on the clock."""
        if game.chooser is None or not game.timer:
            return None
        return self.asked + game.timer - time.monotonic()

    def _ask_for_choice(self, game: Game) -> None:
        self.asked = max(time.monotonic(), self.run_out.ends if self.run_out else 0)
        left = self.seconds_to_choose(game)
        self.choice_deadline = None if left is None else round(time.time() + left, 1)

    def _restart(self, game: Game) -> None:
        self.since = time.monotonic()
        is_timed = game.timer and game.status == "running" and game.table.playing
        self.deadline = round(time.time() + game.timer, 1) if is_timed else None


def _moment(game: Game) -> tuple[object, ...]:
    return game.table.turn, game.status, game.table.hands, game.table.playing
