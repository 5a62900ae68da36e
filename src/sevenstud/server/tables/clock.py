"""When a turn or a gap between hands began at one table, and how long it lasts."""

import asyncio
import time

from sevenstud.engine.run_out import streets_run_out
from sevenstud.server.games.game import Game
from sevenstud.server.tables.run_out import RunOut
from sevenstud.server.views.table import ClockState
from sevenstud.table.table import PlayerId

# Seconds that a bot seems to think, while people are in the hand and once they are out of it.
BOT_PACE = 0.9
BOT_HURRY = 0.3
# More seconds, for each side pot in a result, for cards that are shown, and for a game just chosen.
READING_SECONDS = 2.0


class Clock:
    def __init__(self, game: Game, at: int) -> None:
        self.at = at
        self.changed = asyncio.Event()
        self.run_out: RunOut | None = None
        self.announced_until = 0.0
        # A hand keeps those that it began with.
        self.timer, self.time_bank = game.timer, game.time_bank
        self._restart(game)
        self._ask_for_choice(game)

    @property
    def is_running_out(self) -> bool:
        return self.run_out is not None and time.monotonic() < self.run_out.ends

    def overtime(self, game: Game, who: PlayerId) -> float:
        """Return the seconds that this turn has taken from his time bank."""
        over = time.monotonic() - self.since - self.timer
        return min(over, game.bank_left(who, self.time_bank)) if self.timer else 0

    def clock_state(self) -> ClockState:
        run_out = self.run_out.model() if self.run_out else None
        return ClockState(self.timer, self.time_bank, self.deadline, self.choice_deadline, run_out)

    def follow(self, before: Game, game: Game) -> None:
        was, table = before.tables[self.at], game.tables[self.at]
        if not (was.playing and table.playing and was.hands == table.hands):
            self.timer, self.time_bank = game.timer, game.time_bank
        has_moved = self._moment(before) != self._moment(game)
        if has_moved:
            self._restart(game)
        deal, was_chooser, chooser = table.deal, before.chooser(self.at), game.chooser(self.at)
        is_news = was_chooser is not None and chooser is None
        if deal is None or table.playing:
            self.run_out = None
        elif table.hands > was.hands:
            is_shown = game.pause and streets_run_out(deal.hand.events)
            self.run_out = RunOut(deal, before) if is_shown else None
        else:
            is_news |= deal is not was.deal
        if is_news:
            self.announced_until = time.monotonic() + min(game.pause, READING_SECONDS)
        if has_moved or chooser != was_chooser:
            self._ask_for_choice(game)

    def seconds_to_move(self, game: Game) -> float | None:
        """Return how long until the player in turn is moved for, if he ever is."""
        table, players = game.tables[self.at], game.contest.players
        who, deal = table.to_act, table.deal
        if who is None or deal is None or game.status != "running":
            return None
        if game.absence_of(who):
            return 0
        if players[who].bot:
            is_watched = any(not players[deal.players[seat]].bot for seat in deal.hand.live)
            allowed = min(game.pause, BOT_PACE if is_watched else BOT_HURRY)
        elif self.timer:
            allowed = self.timer + game.bank_left(who, self.time_bank)
        else:
            return None
        return self.since + allowed - time.monotonic()

    def seconds_to_show(self, game: Game) -> float:
        """Return how much longer the last hand, or the name of the next game, is on show."""
        deal = game.tables[self.at].deal
        if deal is None or deal.hand.result is None:
            return self.announced_until - time.monotonic()
        side_pots = len(deal.hand.result.pots) - 1
        shown_from = max(self.since, self.run_out.ends) if self.run_out else self.since
        allowed = game.pause + side_pots * min(game.pause, READING_SECONDS)
        return max(shown_from + allowed, self.announced_until) - time.monotonic()

    def seconds_to_choose(self, game: Game) -> float | None:
        """Return how long the dealer has left to choose the game, if he is on the clock."""
        if not self.timer or game.chooser(self.at) is None:
            return None
        return self.asked + self.timer - time.monotonic()

    def _ask_for_choice(self, game: Game) -> None:
        self.asked = max(time.monotonic(), self.run_out.ends if self.run_out else 0)
        left = self.seconds_to_choose(game)
        self.choice_deadline = None if left is None else round(time.time() + left, 1)

    def _restart(self, game: Game) -> None:
        self.since = time.monotonic()
        is_timed = self.timer and game.status == "running" and game.tables[self.at].playing
        self.deadline = round(time.time() + self.timer, 1) if is_timed else None

    def _moment(self, game: Game) -> tuple[object, ...]:
        table = game.tables[self.at]
        return table.turn, game.status, table.hands, table.playing
