"""A game in memory. Each change is computed, then stored, and only then told."""

import asyncio
import time
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import datetime

from pydantic_core import to_json

from sevenstud.engine.deck import Deck
from sevenstud.errors import StudError
from sevenstud.history.phh.writer import phh_text
from sevenstud.history.recorder import record_hand, time_fields
from sevenstud.server import limits, saving
from sevenstud.server.commands import SPECTATOR, Caller, identify, new_token, obey
from sevenstud.server.game import Game, Member
from sevenstud.server.messages import Command
from sevenstud.server.present import table_json
from sevenstud.server.store import PUBLIC, FinishedHand, Receipt, Store
from sevenstud.table import PlayerId

AWAY_AFTER = 60.0  # seconds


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


class Room:
    def __init__(self, id: str, game: Game, store: Store, shuffle: Callable[[], Deck]) -> None:
        self.id = id
        self.game = game
        self.watchers: set[Watcher] = set()
        self.changed = asyncio.Event()
        self.since = time.monotonic()  # when this turn, or this gap between hands, began
        self.used = self.since
        self._store = store
        self._shuffle = shuffle
        self._lock = asyncio.Lock()
        self._trouble: str | None = None
        self._deadline = self._new_deadline()
        self._views: dict[PlayerId | None, str] = {}
        self._last_seen: dict[PlayerId, float] = {}
        self._joins = limits.Allowance(*limits.JOINS)
        self._commands: dict[Caller, limits.Allowance] = defaultdict(
            lambda: limits.Allowance(*limits.COMMANDS)
        )

    def greet(self, token: str | None) -> Caller:
        """Say whose token this is, and note that he is here."""
        caller = identify(self.game, token)
        self._saw(caller)
        return caller

    def view(self, caller: Caller) -> str:
        if caller.player not in self._views:
            view = table_json(self.game, caller, self._deadline, self._trouble)
            self._views[caller.player] = to_json(view).decode()
        return self._views[caller.player]

    def watch(self, watcher: Watcher) -> None:
        alike = sum(other.caller == watcher.caller for other in self.watchers - {watcher})
        most = limits.SPECTATORS if watcher.caller == SPECTATOR else limits.SOCKETS_PER_PLAYER
        if alike >= most:
            raise StudError("too_many_connections", "This table has too many connections.")
        self.watchers.add(watcher)
        watcher.post(self.view(watcher.caller))

    def unwatch(self, watcher: Watcher) -> None:
        self.watchers.discard(watcher)
        self._saw(watcher.caller)

    @property
    def is_busy(self) -> bool:
        return bool(self.watchers) or self._lock.locked()

    def may_deal(self, game: Game) -> bool:
        if game.status != "running" or game.table.playing or not game.has_players:
            return False
        here = {watcher.caller.player for watcher in self.watchers}
        here |= {who for who, at in self._last_seen.items() if time.monotonic() - at < AWAY_AFTER}
        return not here.isdisjoint(game.people)

    async def join(self, name: str) -> str:
        self._joins.spend()
        token, hashed = new_token()
        async with self._lock:
            joined = self.game.join(name, Member(hashed))
            self._saw(Caller(len(joined.members) - 1))
            await self._commit(joined)
        return token

    async def command(self, caller: Caller, command: Command) -> int:
        """Carry out a command once, however often it comes. Return the turn that it led to."""
        sender = PUBLIC if caller.player is None else caller.player
        async with self._lock:
            if receipt := await self._store.receipt(self.id, sender, command.id):
                return receipt.turn
            try:
                game = obey(self.game, caller, command)
            except StudError:
                self._commands[caller].spend()
                raise
            if command.type != "act":
                self._commands[caller].spend()
            await self._commit(game, Receipt(sender, command.id, game.turn))
            return game.turn

    async def step(self, before: Game, after: Game) -> None:
        """Make a change of the dealer's, unless the game moved on while he worked it out."""
        async with self._lock:
            if self.game is before:
                await self._commit(after)

    def dealt(self, game: Game) -> Game:
        return game.deal(self._shuffle())

    async def _commit(self, game: Game, receipt: Receipt | None = None) -> None:
        states = [game]
        just_started = self.game.status == "waiting"
        if (just_started or not game.pause) and self.may_deal(game):
            states.append(self.dealt(game))
        hands: list[FinishedHand] = []
        for before, after in zip([self.game, *states], states, strict=False):
            if after.table.hands > before.table.hands:
                hands += self._records(after)
        try:
            await self._store.save(self.id, saving.dump(states[-1]), receipt, hands)
        except StudError as error:
            self.halt(error.code)
            raise
        if states[-1].status != "paused":
            self._trouble = None
        # That a game has started is no news without its first hand.
        for state in states[-1:] if just_started else states:
            self._tell(state)

    def halt(self, trouble: str) -> None:
        """Pause, and say why. The host's next `start` tries again."""
        self._trouble = trouble
        is_running = self.game.status == "running"
        self._tell(replace(self.game, status="paused") if is_running else self.game)

    def _tell(self, game: Game) -> None:
        before, self.game = self.game, game
        if _moment(before) != _moment(game):
            self.since = time.monotonic()
            self._deadline = self._new_deadline()
        self._views.clear()
        for watcher in self.watchers:
            watcher.post(self.view(watcher.caller))
        self.changed.set()

    def _new_deadline(self) -> float | None:
        game = self.game
        is_timed = game.timer and game.status == "running" and game.table.playing
        return round(time.time() + game.timer, 1) if is_timed else None

    def _saw(self, caller: Caller) -> None:
        self.used = time.monotonic()
        if caller.player is not None:
            self._last_seen[caller.player] = self.used
            if not self.game.table.playing:
                self.changed.set()  # The dealer may have been waiting for someone to come back.

    def _records(self, game: Game) -> Iterator[FinishedHand]:
        table = game.table
        # The table's id is its invitation, so a file that may be passed on gets only its start.
        details = {"table": self.id[:6], **time_fields(datetime.now())}
        for who in {None, *table.dealt_in, *game.people}:
            if (who is None or not game.members[who].bot) and (view := table.view(who)):
                record = record_hand([view], table.names, game.unit, table.hands, details)
                yield FinishedHand(PUBLIC if who is None else who, table.hands, phh_text(record))


def _moment(game: Game) -> tuple[object, ...]:
    return game.turn, game.status, game.table.hands, game.table.playing
