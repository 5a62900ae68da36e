"""The tables that are in memory. Any other is loaded when someone asks for it."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import replace

from sevenstud.engine.deck import Deck
from sevenstud.errors import StudError
from sevenstud.server import limits
from sevenstud.server.games.access import HOST, SPECTATOR
from sevenstud.server.games.game import Game
from sevenstud.server.games.results import summary_of
from sevenstud.server.log import in_background, log
from sevenstud.server.storage import hands, removal, summaries
from sevenstud.server.storage.database import Database
from sevenstud.server.storage.games import Receipt, StoredGame
from sevenstud.server.storage.summaries import SummaryRow
from sevenstud.server.tables.autoplay import autoplay, is_at_rest
from sevenstud.server.tables.presence import is_left_to_bots
from sevenstud.server.tables.room import Room, no_such_table
from sevenstud.server.worker.parent import Worker
from sevenstud.study.in_play import Boards, boards_in

IDLE_AFTER = 300.0  # seconds
CREATION = ""  # the id of the receipt for making a game, which no command can have


class Lobby:
    def __init__(self, database: Database, shuffle: Callable[[], Deck], worker: Worker) -> None:
        self.database = database
        self.rooms: dict[str, Room] = {}
        self.sockets = 0
        self._shuffle, self.worker = shuffle, worker
        self._bot_moving = asyncio.Lock()
        self._autoplays: dict[str, asyncio.Task[None]] = {}
        self._damage_checks: dict[str, asyncio.Task[None]] = {}  # by profile
        self._loading, self._creating = asyncio.Lock(), asyncio.Lock()
        self._new_tables = limits.Allowances(*limits.NEW_TABLES)

    async def create(self, id: str, game: Game, address: str, content: str = "") -> None:
        """Make a game once, however often it is asked for until it starts. `content` is the
        request's digest. With other content it replaces that game, if only its host has come."""
        stored = StoredGame(self.database, id)
        async with self._creating:
            if earlier := await self.game(id):
                receipt = await stored.receipt(SPECTATOR, CREATION)
                if earlier.status == "waiting" and receipt and receipt.content == content:
                    return
            self._new_tables[address].spend()
            if earlier:
                await self.delete(id, _check_is_unused)
            if self.database.games >= limits.STORED_TABLES:
                raise StudError("too_many_tables", "This server holds too many tables.")
            await stored.save(game, Receipt(SPECTATOR, CREATION, content, turn=0))
            self.database.games += 1

    async def game(self, id: str) -> Game | None:
        """Look at a game without waking it."""
        room = self.rooms.get(id)
        return room.game if room else await StoredGame(self.database, id).load()

    def as_shown(self, games: Iterable[SummaryRow]) -> list[SummaryRow]:
        """Return them without the result of any all-in that a table is still running out."""
        return [
            game._replace(summary=summary_of(room.shown))
            if (room := self.rooms.get(game.id)) and room.run_outs
            else game
            for game in games
        ]

    async def until_shown(self, id: str, hand: int) -> None:
        if room := self.rooms.get(id):
            await room.until_shown(hand)

    async def resume_and_mend(self) -> None:
        """Wake each tournament that must go on with nobody there. Then mend old summaries."""

        async def look_at(id: str, game: Game) -> None:
            if is_left_to_bots(game):
                await self.room(id)
            await summaries.mend(self.database, id, game)

        await self._with_each(await summaries.needing_a_look(self.database), look_at)

    async def look_for_damage(self, profile: str, patience: float) -> None:
        """Look through a profile's games, once. It goes on after the caller has stopped waiting."""

        async def look() -> None:
            ids = await self.database.select("DISTINCT game FROM roles WHERE profile = ?", profile)
            await self._with_each(
                [id for (id,) in ids], lambda id, _: hands.look_for_damage(self.database, id)
            )

        if profile not in self._damage_checks:
            self._damage_checks[profile] = in_background(look(), "Looking for damage")
        await asyncio.wait([self._damage_checks[profile]], timeout=patience)

    async def _with_each(self, ids: list[str], job: Callable[[str, Game], Awaitable[None]]) -> None:
        """A game that fails holds no other up."""
        for id in ids:
            try:
                with suppress(StudError):  # The log has it.
                    if game := await self.game(id):
                        await job(id, game)
            except Exception:
                log.exception("Table %.6s could not be looked at.", id)

    async def room(self, id: str) -> Room:
        if id not in self.rooms:
            async with self._loading:
                if id not in self.rooms:
                    await self._load(id)
        self.rooms[id].saw(None)
        return self.rooms[id]

    async def _load(self, id: str) -> None:
        stored = StoredGame(self.database, id)
        game = await stored.load()
        if game is None:
            raise no_such_table()
        if len(self.rooms) >= limits.OPEN_TABLES:
            raise StudError("too_many_tables", "Too many tables are open. Try again soon.")
        if not game.contest.last_dealt:
            with suppress(StudError):  # A full disk need not keep him from looking.
                await removal.note_visits(self.database, [id])
        level_seconds = await stored.level_seconds()
        room = self.rooms[id] = Room(stored, game, level_seconds, self._shuffle, self.worker)
        self._autoplays[id] = in_background(autoplay(room, self._bot_moving), f"Table {id:.6}")

    @property
    def running(self) -> list[Room]:
        """The games that someone is looking at, or that go on by themselves."""
        return [
            room
            for room in self.rooms.values()
            if room.shown.status != "ended"
            and (room.audience.watchers or room.is_attended(room.game) or not is_at_rest(room))
        ]

    @property
    def boards_in_play(self) -> list[Boards]:
        """The up cards of each hand that is being played where hints are off."""
        return [
            boards_in(table.deal.hand.view(None))
            for room in self.rooms.values()
            if not room.game.allows_hints
            for table in room.game.tables
            if table.deal and table.to_act is not None
        ]

    async def delete(self, id: str, check: Callable[[Game], None] | None = None) -> None:
        """`check` may refuse the game as it is at that moment. With none, a damaged one can go."""
        async with self._loading:
            if room := self.rooms.get(id):
                await room.delete(check)
                self._unload(id)
            else:
                if check and (game := await self.game(id)):
                    check(game)
                if not await removal.delete(self.database, [id]):
                    raise no_such_table()
        await self._forget_next_games([id])

    def check_tokens(self) -> None:
        for room in self.rooms.values():
            room.audience.check_tokens(room.identify)

    async def sweep(self) -> None:
        """Let idle tables go and unplayed ones expire, for as long as the server runs."""
        while True:
            await asyncio.sleep(IDLE_AFTER / 10)
            for id, room in list(self.rooms.items()):
                is_idle = time.monotonic() - room.presence.last_visit > IDLE_AFTER
                if is_idle and not room.is_busy and is_at_rest(room):
                    self._unload(id)
            with suppress(StudError):  # The log has it, and the next round tries again.
                await self.expire()

    async def expire(self) -> None:
        async with self._loading:
            if here := [id for id, room in self.rooms.items() if not room.game.contest.last_dealt]:
                await removal.note_visits(self.database, here)
            if expired := await removal.expired(self.database):
                await removal.delete(self.database, expired)
                log.info("Tables where no hand was played have expired: %d.", len(expired))
        await self._forget_next_games(expired)

    async def _forget_next_games(self, gone: list[str]) -> None:
        """A game that was opened again as one of these can be opened again once more."""
        for room in [room for room in self.rooms.values() if room.game.next_game in gone]:
            await room.change(lambda game: replace(game, next_game=None))

    def _unload(self, id: str) -> None:
        if room := self.rooms.pop(id, None):
            self._autoplays.pop(id).cancel()
            in_background(room.bots.forget(), "Letting bots go")

    def close(self) -> None:
        for task in [*self._autoplays.values(), *self._damage_checks.values()]:
            task.cancel()


def _check_is_unused(game: Game) -> None:
    host, profiles = game.access.profiles.get(HOST), game.access.profiles
    seats = range(len(game.contest.players))
    if game.status != "waiting" or any(not host or profiles.get(who) != host for who in seats):
        raise StudError("id_reused", "That secret's game is in use. Send a new one.")
