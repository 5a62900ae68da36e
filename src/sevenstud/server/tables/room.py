"""A game in memory. Each change is computed, then stored, and only then told."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace

from sevenstud.engine.deck import Deck
from sevenstud.errors import StudError
from sevenstud.server import limits
from sevenstud.server.games.commands import Act, AnyCommand, apply_command
from sevenstud.server.games.game import Game
from sevenstud.server.games.tokens import Caller, key_of, new_token, token_from
from sevenstud.server.storage.database import Database, Receipt, Repeated
from sevenstud.server.tables.archive import finished_between
from sevenstud.server.tables.audience import Audience
from sevenstud.server.tables.clock import Clock
from sevenstud.server.tables.presence import Presence
from sevenstud.server.views.table import TableViews, Unstored
from sevenstud.table.table import PlayerId

log = logging.getLogger("sevenstud")


class Room:
    def __init__(
        self, id: str, game: Game, database: Database, shuffle: Callable[[], Deck]
    ) -> None:
        self.id = id
        self.game = game
        self._shuffle = shuffle
        self.changed = asyncio.Event()
        self.clock = Clock(game)
        self.presence = Presence()
        self._trouble: str | None = None
        self.audience = Audience(self._views())
        self._database = database
        self._lock = asyncio.Lock()
        self._joins = limits.Allowance(*limits.JOINS)
        self._commands: dict[Caller, limits.Allowance] = defaultdict(
            lambda: limits.Allowance(*limits.COMMANDS)
        )

    @property
    def is_busy(self) -> bool:
        return bool(self.audience.watchers) or self._lock.locked()

    def authenticate(self, token: str | None) -> Caller:
        """Say whose token this is, and note that he is here."""
        caller = self.game.identify(token)
        self.saw(caller.player)
        return caller

    def saw(self, who: PlayerId | None) -> None:
        self.presence.saw(who)
        if who is not None and not self.game.table.playing:
            self.changed.set()  # The deal may have been waiting for someone to come back.

    def may_deal(self, game: Game) -> bool:
        if game.status != "running" or game.table.playing or not game.cash.has_players:
            return False
        if game.chooser is not None:
            return False
        people = game.cash.people
        return not self.audience.players.isdisjoint(people) or self.presence.saw_any(people)

    def moved_on(self, game: Game) -> Game | None:
        """Return what follows once the last hand has been shown, if anything does."""
        if self.may_deal(game):
            return game.deal(self._shuffle())
        if game.cash.leavers and not game.table.playing:
            return replace(game, cash=game.cash.let_leavers_go())
        return None

    async def join(self, name: str, secret: str | None) -> str:
        """Return the token of a new seat, or of the one that this secret has taken already."""
        async with self._lock:
            if secret and (token := self._token_taken_with(secret)):
                return token
            self._joins.spend()
            who = len(self.game.cash.accounts)
            token = token_from(secret, self.id, who) if secret else new_token()
            joined = self.game.join(name, token)
            self.saw(who)
            await self._commit(joined)
            return token

    async def command(self, caller: Caller, command: AnyCommand, id: str, content: str) -> int:
        """Carry out a command once, however often it comes. Return the turn that it led to."""
        async with self._lock:
            # Looking for a receipt takes a trip to the disk, which a fresh command can do without.
            try:
                game = apply_command(
                    self.game, caller, command, is_on_show=self.clock.is_running_out
                )
                if not isinstance(command, Act):
                    self._commands[caller].spend()
            except StudError:
                if (turn := await self._earlier_answer(caller, id, content)) is not None:
                    return turn
                self._commands[caller].spend()
                raise
            try:
                await self._commit(game, Receipt(caller, id, content, game.table.turn))
            except Repeated:
                turn = await self._earlier_answer(caller, id, content)
                assert turn is not None
                return turn
            return game.table.turn

    async def change(self, step: Callable[[Game], Game | None]) -> None:
        """Make a change that nobody asked for. `step` returns None if it is no longer due."""
        async with self._lock:
            if game := step(self.game):
                await self._commit(game)

    def halt(self, trouble: str) -> None:
        """Pause, and say why. The host's next `start` tries again."""
        self._trouble = trouble
        self.tell(self.game.halted())

    def tell(self, game: Game) -> None:
        self.clock.follow(self.game, game)
        self.game = game
        self.audience.broadcast(self._views(self.audience.views))
        self.changed.set()

    async def _commit(self, game: Game, receipt: Receipt | None = None) -> None:
        states, deal_failed = [game], False
        just_started = self.game.status == "waiting"
        try:
            if (just_started or not game.pause) and (following := self.moved_on(game)):
                states.append(following)
        except Exception:  # The change that came before it stands.
            log.exception("A hand could not be dealt.")
            deal_failed = True
        try:
            hands = finished_between([self.game, *states])
            await self._database.save(self.id, states[-1], receipt, hands)
        except StudError as error:
            self.halt(error.code)
            raise
        if game.status != "paused":
            self._trouble = None
        # That a game has started is no news without its first hand.
        for state in states[-1:] if just_started else states:
            self.tell(state)
        if deal_failed:
            self.halt("server_error")

    def _token_taken_with(self, secret: str) -> str | None:
        """One whom the host removed gets his old token too, or a retry would seat him again."""
        for who in range(len(self.game.cash.accounts)):
            token = token_from(secret, self.id, who)
            if key_of(token) in self.game.keys and not self.game.has_walked_away(who):
                return token
        return None

    async def _earlier_answer(self, caller: Caller, id: str, content: str) -> int | None:
        receipt = await self._database.receipt(self.id, caller, id)
        if receipt and receipt.content not in (None, content):
            self._commands[caller].spend()
            raise StudError("id_reused", "That id was used for another command. Send a new one.")
        return receipt.turn if receipt else None

    def _views(self, earlier: TableViews | None = None) -> TableViews:
        run_out = self.clock.run_out.model() if self.clock.run_out else None
        unstored = Unstored(self.clock.deadline, self.clock.choice_deadline, self._trouble, run_out)
        return TableViews(self.game, unstored, earlier)
