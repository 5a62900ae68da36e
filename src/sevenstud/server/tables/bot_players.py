"""A game's bots. Each player is one instance, which lives in the tables' worker."""

import asyncio
import logging
from collections import defaultdict

from msgspec.json import decode

from sevenstud.bots.moves import give_up, options_of
from sevenstud.engine.actions import Action
from sevenstud.engine.refusals import refusal
from sevenstud.errors import StudError
from sevenstud.server import limits
from sevenstud.server.games.game import Game
from sevenstud.server.worker.parent import Worker
from sevenstud.table.table import Deal, PlayerId, Reason

ACT = "sevenstud.server.tables.table_jobs:act"

log = logging.getLogger("sevenstud")


class BotPlayers:
    def __init__(self, game: str, worker: Worker) -> None:
        self._game, self._worker = game, worker
        # A bot hears how its hands ended when it is next asked to move.
        self._untold: defaultdict[PlayerId, dict[int, Deal]] = defaultdict(dict)
        self._last_asked: dict[PlayerId, int] = {}  # in which hand

    def note_ended(self, game: Game, deal: Deal) -> None:
        """A hand comes again if someone has shown his cards since."""
        for who in deal.players:
            if game.contest.players[who].bot and deal.number >= self._last_asked.get(who, 0):
                self._untold[who][deal.number] = deal

    async def ask(self, game: Game, deal: Deal, who: PlayerId) -> tuple[Action, Reason | None]:
        players, view = game.contest.players, deal.view(who)
        ended = [
            (each.view(who), tuple([players[player].name for player in each.players]))
            for each in self._untold.pop(who, {}).values()
        ]
        self._last_asked[who], kind = deal.number, players[who].bot
        try:
            async with asyncio.timeout(limits.BOT_SECONDS):
                move = await self._think(self._game, who, kind, ended, view)
            action = decode(move, type=Action)
            if not options_of(view).allows(action):
                raise refusal(options_of(view), action, variant=view.rules.variant)
        except Exception:
            log.exception("The %s bot failed, and gives up its turn.", kind)
            return give_up(view), "bot_failed"
        return action, None

    async def _think(self, *arguments: object) -> bytes:
        """If the worker dies, the bot need not lose its hand: the next job starts another."""
        try:
            return await self._worker.run(ACT, *arguments)
        except StudError as error:
            if error.code != "busy":
                raise
        return await self._worker.run(ACT, *arguments)

    async def forget(self) -> None:
        if self._last_asked:
            await self._worker.run("sevenstud.server.tables.table_jobs:forget_bots", self._game)
