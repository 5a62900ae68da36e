"""Saving a change to a game, and loading one. Only what the change touched is written."""

import json
import sqlite3
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from sevenstud.server import limits
from sevenstud.server.games.access import Caller
from sevenstud.server.games.chat import LINES_IN_VIEW
from sevenstud.server.games.game import Game
from sevenstud.server.games.results import summary_of
from sevenstud.server.storage import formats
from sevenstud.server.storage.database import Database
from sevenstud.server.storage.hands import FinishedHand, number_of
from sevenstud.wire.chat import ChatLine

Statement = tuple[str, Sequence[object]]


class Receipt(NamedTuple):
    """Proof that a command was carried out, with the answer that it got."""

    caller: Caller
    id: str
    content: str | None  # format 1 kept none
    turn: int
    key: str | None = None  # of its token, if the command put an end to that


class Repeated(Exception):
    """The command has a receipt already, so nothing was saved."""


@dataclass(slots=True)
class StoredGame:
    database: Database
    id: str
    # None until this has written it, since what was loaded may be in an older format.
    _written: Game | None = None

    async def load(self) -> Game | None:
        # As bytes, so that what is no text spoils only this game.
        select = self.database.select
        games = await select("format, CAST(state AS BLOB) FROM games WHERE id = ?", self.id)
        if not games:
            return None
        query = "CAST(state AS BLOB) FROM tables WHERE game = ? ORDER BY number"
        tables = await select(query, self.id)
        ((format, state),) = games
        with formats.noting_damage(self.database, self.id, skips=False):
            game = formats.read_game(format, state, [table for (table,) in tables])
        if game.next_game and not await select("1 FROM games WHERE id = ?", game.next_game):
            game = replace(game, next_game=None)  # It has expired, or been deleted.
        lines = await self.chat(most=LINES_IN_VIEW)
        return replace(game, chat=replace(game.chat, lines=tuple(lines)))

    async def save(
        self,
        game: Game,
        receipt: Receipt | None = None,
        hands: Sequence[FinishedHand] = (),
        level_seconds: float | None = None,
    ) -> None:
        """Commit a change to the disk: all of it or none."""
        statements = [*self._changes(game), *[self._hand(hand) for hand in hands]]
        if level_seconds is not None:
            statements.append(("REPLACE INTO level_clocks VALUES (?, ?)", (self.id, level_seconds)))

        def commit(db: sqlite3.Connection) -> None:
            if receipt and not db.execute(*self._receipt(receipt)).rowcount:
                raise Repeated
            for statement in statements:
                db.execute(*statement)

        await self.database.transact(commit)
        self._written = game

    async def level_seconds(self) -> float:
        rows = await self.database.select("seconds FROM level_clocks WHERE game = ?", self.id)
        return rows[0][0] if rows else 0.0

    async def receipt(self, caller: Caller, id: str) -> Receipt | None:
        query = "content, turn, key FROM receipts WHERE game = ? AND caller = ? AND id = ?"
        rows = await self.database.select(query, self.id, number_of(caller.player), id)
        return Receipt(caller, id, *rows[0]) if rows else None

    async def chat(self, *, most: int, before: int = 10**9) -> list[ChatLine]:
        query = (
            "number, player, name, text, phrase FROM chat "
            "WHERE game = ? AND number < ? ORDER BY number DESC LIMIT ?"
        )
        rows = await self.database.select(query, self.id, before, most)
        return [ChatLine(*row) for row in reversed(rows)]

    def _changes(self, game: Game) -> Iterator[Statement]:
        was = self._written
        old_tables = dict(enumerate(was.tables if was else ()))
        has_results = False
        for at, table in enumerate(game.tables):
            if table is not (old := old_tables.get(at)):
                has_results |= old is None or old.hands != table.hands
                yield (
                    "INSERT INTO tables VALUES (?, ?, ?) ON CONFLICT (game, number) "
                    "DO UPDATE SET state = excluded.state",
                    (self.id, at, formats.write_table(table)),
                )
        if was is None or not game.differs_only_in_tables(was):
            has_results = True
            yield from self._above_the_tables(game, was)
        if has_results:
            yield self._summary(game)
        if was is None or not was.contest.last_dealt:
            yield self._expiry(game)

    def _above_the_tables(self, game: Game, was: Game | None) -> Iterator[Statement]:
        yield (
            "INSERT INTO games (id, state, format) VALUES (?, ?, ?) ON CONFLICT (id) "
            "DO UPDATE SET state = excluded.state, format = excluded.format",
            (self.id, formats.write_game(game), formats.LATEST),
        )
        for line in game.chat.lines:
            if was is None or line.number > was.chat.said:
                row = self.id, line.number, line.player, line.name, line.text, line.phrase
                yield "REPLACE INTO chat VALUES (?, ?, ?, ?, ?, ?)", row
                oldest = line.number - limits.CHAT_KEPT
                yield "DELETE FROM chat WHERE game = ? AND number <= ?", (self.id, oldest)
        if was is None or game.access.profiles != was.access.profiles:
            yield "DELETE FROM roles WHERE game = ?", (self.id,)
            for role, profile in game.access.profiles.items():
                yield "INSERT INTO roles VALUES (?, ?, ?)", (self.id, number_of(role), profile)

    def _summary(self, game: Game) -> Statement:
        club, season = game.club or (None, None)
        now, summary = time.time(), formats.write_summary(summary_of(game))
        return (
            "INSERT INTO summaries VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (game) DO UPDATE SET "
            "changed = excluded.changed, format = excluded.format, summary = excluded.summary "
            "WHERE summary != excluded.summary",
            (self.id, club, season, now, now, formats.LATEST, summary),
        )

    def _expiry(self, game: Game) -> Statement:
        if game.contest.last_dealt:
            return "DELETE FROM unplayed WHERE game = ?", (self.id,)
        return "REPLACE INTO unplayed VALUES (?, ?)", (self.id, time.time())

    def _hand(self, hand: FinishedHand) -> Statement:
        """A hand is written again when someone shows his cards."""
        ended, witnesses = hand.ended.isoformat(timespec="seconds"), json.dumps(hand.witnesses)
        text = formats.write_hand(hand.deal)
        return (
            "INSERT INTO hands VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (game, number) "
            "DO UPDATE SET format = excluded.format, hand = excluded.hand",
            (self.id, hand.table, hand.deal.number, formats.LATEST, ended, witnesses, text),
        )

    def _receipt(self, receipt: Receipt) -> Statement:
        caller, id, content, turn, key = receipt
        return (
            "INSERT OR IGNORE INTO receipts (game, caller, id, content, turn, key) "
            "VALUES (?, ?, ?, ?, ?, ?)",
            (self.id, number_of(caller.player), id, content, turn, key),
        )
