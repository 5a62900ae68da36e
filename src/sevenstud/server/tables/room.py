"""A game in memory. Each change is computed, then stored, and only then told."""

import asyncio
from collections.abc import Callable

from sevenstud.engine.deck import Deck
from sevenstud.errors import StudError
from sevenstud.server import limits
from sevenstud.server.games.access import SPECTATOR, Caller
from sevenstud.server.games.game import SYSTEM_RANDOM, Game
from sevenstud.server.games.joining import TokenIssuer
from sevenstud.server.games.playing import apply_command
from sevenstud.server.games.tokens import Device, key_of
from sevenstud.server.log import log
from sevenstud.server.storage import removal
from sevenstud.server.storage.games import Receipt, Repeated, StoredGame
from sevenstud.server.storage.hands import LOG_HANDS, finished_between
from sevenstud.server.tables.audience import Audience
from sevenstud.server.tables.bot_players import BotPlayers
from sevenstud.server.tables.clock import Clock
from sevenstud.server.tables.level_clock import LevelClock
from sevenstud.server.tables.presence import Presence
from sevenstud.server.tables.run_out import RunOut
from sevenstud.server.views.run_out import Chances
from sevenstud.server.views.shared import OnShow, SharedView
from sevenstud.server.views.table import TableViews
from sevenstud.server.worker.parent import Worker
from sevenstud.table.table import PlayerId
from sevenstud.wire.answers import OwnTokens
from sevenstud.wire.commands import Command
from sevenstud.wire.requests import HeldTokens

LOOK_EVERY = 0.1  # seconds, for the end of an all-in's show


def no_such_table() -> StudError:
    return StudError("no_such_table", "There is no such table.")


class Room:
    """It has one lock. Each of its tables has its own clock, and is redrawn on its own."""

    def __init__(
        self,
        stored: StoredGame,
        game: Game,
        level_seconds: float,
        shuffle: Callable[[], Deck],
        worker: Worker,
    ) -> None:
        self.id, self.stored, self.game = stored.id, stored, game
        self._shuffle, self.worker = shuffle, worker
        self.bots = BotPlayers(self.id, worker)
        self.clocks: list[Clock] = []
        self.level_clock = LevelClock(game, level_seconds)
        self.presence = Presence()
        self.chances: dict[int, Chances | None] = {}  # of the latest all-ins, by hand, for the log
        self._trouble: str | None = None
        self._is_deleted = False
        self.audience = Audience(SharedView(game, self.level_clock.time))
        self._tokens = TokenIssuer(self.id, stored.database.signed_out)
        self._lock = asyncio.Lock()
        self.opening_again = asyncio.Lock()
        self._joins = limits.Allowance(*limits.JOINS)
        self._commands = limits.Allowances(*limits.COMMANDS)
        self._chat = limits.Allowances(*limits.CHAT)
        self._all_chat = limits.Allowance(*limits.ALL_CHAT)
        self.tell(game)

    @property
    def is_busy(self) -> bool:
        return bool(self.audience.watchers) or self._lock.locked()

    @property
    def is_watched(self) -> bool:
        return bool(self.audience.watchers) or self.presence.saw_anyone()

    @property
    def run_outs(self) -> dict[int, RunOut]:
        """The all-ins that are being shown, by table. No other route may tell how they end."""
        return {c.at: c.run_out for c in self.clocks if c.run_out and c.is_running_out}

    @property
    def shown(self) -> Game:
        """The game as it was before any all-in that is still being shown."""
        first = min(self.run_outs.values(), key=lambda each: each.started, default=None)
        return first.before if first else self.game

    def note_chances(self, run_out: RunOut) -> None:
        self.chances[run_out.deal.number] = run_out.chances
        if len(self.chances) > LOG_HANDS * len(self.clocks):
            del self.chances[min(self.chances)]

    def is_on_show(self, hand: int) -> bool:
        return any(each.deal.number == hand for each in self.run_outs.values())

    async def until_shown(self, hand: int) -> None:
        while self.is_on_show(hand):
            await asyncio.sleep(LOOK_EVERY)

    def identify(self, token: str | None) -> Caller:
        if self._is_deleted:
            raise no_such_table()
        return self.game.access.identify(token, self._tokens.signed_out)

    def authenticate(self, token: str | None) -> Caller:
        """Say whose token this is, and note that he is here."""
        caller = self.identify(token)
        self.saw(caller.player)
        return caller

    def spend(self, caller: Caller) -> None:
        self._commands[caller].spend()

    def saw(self, who: PlayerId | None) -> None:
        """The game may have been waiting for someone to come back."""
        was_attended = self.presence.saw_anyone()
        self.presence.saw(who)
        if self.game.tournament and not was_attended:
            self.tell(self.game)
        elif who is not None and not self.game.tables[0].playing:
            self.clocks[0].changed.set()

    def is_attended(self, game: Game) -> bool:
        return self.presence.attends(game, self.audience.players)

    def may_deal(self, game: Game, at: int) -> bool:
        return game.can_deal(at) and self.is_attended(game)

    def moved_on(self, game: Game, at: int) -> Game | None:
        """Return what follows at a table once its last hand has been shown, if anything does."""
        cleared = None
        if game.contest.must_clear(at):
            game = cleared = game.with_contest(game.contest.clear(at, SYSTEM_RANDOM))
        return game.deal(self._shuffle(), at) if self.may_deal(game, at) else cleared

    async def join(self, name: str, secret: str | None, device: Device | None, wait: bool) -> str:
        """Return the token of a new seat, or of the one that is his already."""
        async with self._lock:
            try:
                game, token = self._tokens.join(self.game, name, secret, device, wait=wait)
            except StudError:
                self._joins.spend()
                raise
            if game != self.game:
                self._joins.spend()
                self.presence.saw(game.access.identify(token).player)
                await self._commit(game)
            return token

    async def tokens_for(self, device: Device, held: HeldTokens) -> OwnTokens:
        async with self._lock:
            game, tokens = self._tokens.tokens_for(self.game, device, held)
            if game != self.game:
                await self._commit(game)
            return tokens

    async def command(self, token: str, command: Command) -> int:
        """Carry out a command once, however often it comes. Return the turn that it led to."""
        id, content = command.id, command.digest()
        async with self._lock:
            try:
                caller = self.authenticate(token)
            except StudError:
                # A host who has handed over has no token left with which to ask again.
                receipt = await self.stored.receipt(SPECTATOR, id)
                if receipt and receipt.content == content and receipt.key == key_of(token):
                    return receipt.turn
                raise
            # Looking for a receipt takes a trip to the disk, which a fresh command can do without.
            try:
                game = self._apply(caller, command)
            except StudError:
                if (turn := await self._earlier_answer(caller, id, content)) is not None:
                    return turn
                self.spend(caller)
                raise
            turn = game.contest.turn_of(caller.player, game.contest.table_of(caller.player) or 0)
            key = None if game.access.grant_for(token, ()) else key_of(token)
            try:
                await self._commit(game, Receipt(caller, id, content, turn, key))
            except Repeated:
                turn = await self._earlier_answer(caller, id, content)
                assert turn is not None
            return turn

    async def change(self, step: Callable[[Game], Game | None]) -> None:
        """Make a change that is no command. `step` returns None if there is nothing to do."""
        async with self._lock:
            if game := step(self.game):
                await self._commit(game)

    async def save_the_time(self) -> None:
        async with self._lock:
            await self._save([self.game])
        if not self.is_attended(self.game):
            self.tell(self.game)

    async def delete(self, check: Callable[[Game], None] | None = None) -> None:
        async with self._lock:
            if check:
                check(self.game)
            await removal.delete(self.stored.database, [self.id])
            self._is_deleted = True
        self.audience.check_tokens(self.identify)

    def halt(self, trouble: str) -> None:
        """Pause, and say why. The host's next `start` tries again."""
        self._trouble = trouble
        self.tell(self.game.halted())

    def tell(self, game: Game) -> None:
        before, self.game = self.game, game
        if game.access is not before.access:
            self.audience.check_tokens(self.identify)
        self.level_clock.follow(game, is_attended=not game.tournament or self.is_attended(game))
        for clock in self.clocks:
            clock.follow(before, game)
        for at in range(len(self.clocks), len(game.tables)):
            self.clocks.append(Clock(game, at))
            self.level_clock.changed.set()  # That wakes `autoplay`, which starts the new table.
        shared, changed = self.audience.shared, []
        run_outs = self.run_outs if game.tables[1:] else {}
        on_show = {at: OnShow(each.deal, each.before) for at, each in run_outs.items()}
        if shared.holds_for(game, self.level_clock.time, self._trouble, on_show):
            changed = [at for at, table in enumerate(game.tables) if table is not before.tables[at]]
        else:
            shared = SharedView(game, self.level_clock.time, self._trouble, on_show)
        redrawn = {}
        for at in changed or range(len(game.tables)):
            earlier = self.audience.tables.get(at)
            redrawn[at] = TableViews(game, at, shared, self.clocks[at].clock_state(), earlier)
            self.clocks[at].changed.set()
        self.audience.broadcast(shared, redrawn)

    def _apply(self, caller: Caller, command: Command) -> Game:
        clock = self.clocks[self.audience.shared.table_for(caller.player)]
        game = apply_command(self.game, caller, command, is_on_show=clock.is_running_out)
        if command.type == "act":
            assert caller.player is not None
            return game.use_bank(caller.player, clock.overtime(self.game, caller.player))
        if command.type == "chat":
            self._chat[caller].spend()
            self._all_chat.spend()
        else:
            self.spend(caller)
        return game

    async def _commit(self, game: Game, receipt: Receipt | None = None) -> None:
        states, deal_failed = [game], False
        just_started = self.game.status == "waiting"
        try:
            for at in range(len(game.tables)) if just_started or not game.pause else ():
                if following := self.moved_on(states[-1], at):
                    states.append(following)
        except Exception:  # The change that came before it stands.
            log.exception("Table %.6s could not deal a hand.", self.id)
            deal_failed = True
        await self._save(states, receipt)
        if game.status != "paused":
            self._trouble = None
        # That a game has started is no news without its first hand.
        for state in states[-1:] if just_started else states:
            self.tell(state)
        if deal_failed:
            self.halt("server_error")

    async def _save(self, states: list[Game], receipt: Receipt | None = None) -> None:
        if self._is_deleted:  # while this change waited for the lock
            raise no_such_table()
        game, hands = states[-1], finished_between([self.game, *states])
        try:
            await self.stored.save(game, receipt, hands, self.level_clock.seconds_gone_in(game))
        except StudError as error:
            self.halt(error.code)
            raise
        for hand in hands:
            self.bots.note_ended(game, hand.deal)

    async def _earlier_answer(self, caller: Caller, id: str, content: str) -> int | None:
        receipt = await self.stored.receipt(caller, id)
        if receipt and receipt.content not in (None, content):
            self.spend(caller)
            raise StudError("id_reused", "That id was used for another command. Send a new one.")
        return receipt.turn if receipt else None
