"""Copying the owner's hands from this server's tables to his library, as he would download them."""

import asyncio
import json
from functools import partial

from sevenstud.errors import StudError
from sevenstud.history.phh.documents import header_numbers
from sevenstud.server.games.access import Caller
from sevenstud.server.log import log
from sevenstud.server.people.libraries import Libraries
from sevenstud.server.storage.formats import Damaged
from sevenstud.server.storage.games import StoredGame
from sevenstud.server.tables import archive
from sevenstud.server.tables.lobby import Lobby
from sevenstud.server.worker.parent import Worker

LOOK_EVERY = 60.0  # seconds
AT_A_TIME = 500  # hands

# A tournament's hands may end out of their order, so their count tells of news and not the last.
_HIS_SEATS = """
    game, player,
    (SELECT count(*) FROM hands WHERE game = roles.game)
    + (SELECT count(*) FROM format_1_hands WHERE game = roles.game AND viewer = player)
    FROM roles WHERE player >= 0 AND profile = (SELECT value FROM server WHERE setting = 'owner')
"""


class OwnHands:
    """For each seat, the library notes how many hands its game had, and the last one copied."""

    def __init__(self, lobby: Lobby, worker: Worker, libraries: Libraries) -> None:
        self._lobby, self._database, self._worker = lobby, lobby.database, worker
        self._libraries, self._path = libraries, libraries.owners.path
        self._copied: list[tuple[str, int, int]] = []
        self._task: asyncio.Task[None] | None = None

    async def follow(self) -> None:
        try:
            while True:
                await asyncio.sleep(LOOK_EVERY)
                await self.catch_up(LOOK_EVERY)
        finally:
            if self._task:
                self._task.cancel()

    async def catch_up(self, patience: float) -> None:
        """It goes on after the caller has stopped waiting."""
        if not self._task or self._task.done():
            self._task = asyncio.create_task(self._copy_all())
        await asyncio.wait([self._task], timeout=patience)

    async def _copy_all(self) -> None:
        try:
            await self._libraries.bring_in_the_owners()
            await self._copy_tables()
        except StudError as error:  # The next look tries again.
            if error.code != "busy":
                log.error("The owner's hands were not copied to his library (%s).", error.code)

    async def _copy_tables(self) -> None:
        if (seats := await self._database.select(_HIS_SEATS)) == self._copied:
            return
        marks = json.loads(
            await self._worker.run("sevenstud.study.library.receiving:table_marks", self._path)
        )
        failure = None
        for game, player, count in seats:
            had, last = json.loads(marks.get(f"{game} {player}", "[0, 0]"))
            try:
                if count != had:
                    await self._copy(game, player, count, last)
            except Damaged:
                self._database.note_damage(game)
            except StudError as error:  # One game must not hold up the others.
                failure = error
        if failure:
            raise failure
        self._copied = seats

    async def _copy(self, id: str, player: int, count: int, last: int) -> None:
        stored = StoredGame(self._database, id)
        if not (game := await stored.load()):
            return
        caller = Caller(player, since=game.access.given_back.get(player, 0))

        async def send(texts: list[str], had: int, last: int) -> None:
            source, mark = f"{id} {player}", json.dumps([had, last])
            arguments = self._path, "".join(texts), f"table {id[:6]}", source, mark
            await self._worker.run("sevenstud.study.library.receiving:add_from_table", *arguments)

        texts = []
        numbers = last + 1, game.contest.last_dealt
        until_shown = partial(self._lobby.until_shown, id)
        wanted = archive.download(stored, game, caller, *numbers, until_shown, skips_damage=True)
        async for text in wanted:
            texts.append(text)
            last = next(header_numbers(text))
            if len(texts) == AT_A_TIME:
                await send(texts, 0, last)
                texts = []
        await send(texts, count, last)
