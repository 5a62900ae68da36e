"""A game's finished hands. They are read a few at a time, so that no move waits for them."""

import asyncio
import json
from collections.abc import AsyncIterator, Sequence
from datetime import datetime
from itertools import pairwise
from typing import Any, NamedTuple

from sevenstud.server.games.game import Game
from sevenstud.server.storage import formats
from sevenstud.server.storage.database import Database
from sevenstud.table.table import Deal, PlayerId

NO_PLAYER = -1  # the host in `receipts` and `roles`, and the spectators in `format_1_hands`
LOG_HANDS = 30
_PAGE = 50
# As bytes, so that a hand which is no text spoils no other.
_HAND = "number, CAST(hand AS BLOB), table_number, ended, witnesses FROM hands WHERE game = ?"


class FinishedHand(NamedTuple):
    deal: Deal
    table: int
    ended: datetime
    witnesses: Sequence[PlayerId]  # those who were at the table


def finished_between(states: Sequence[Game]) -> list[FinishedHand]:
    """Return the hands that ended, and those in which someone showed his cards afterwards."""
    finished = []
    for before, after in pairwise(states):
        known = {at: table.deal for at, table in enumerate(before.tables)}
        for at, table in enumerate(after.tables):
            if (deal := table.deal) and deal is not known.get(at) and not table.playing:
                people = [who for who in table.stacks if not after.contest.players[who].bot]
                witnesses = sorted({*deal.players, *people})
                finished.append(FinishedHand(deal, at, datetime.now().astimezone(), witnesses))
    return finished


def number_of(player: PlayerId | None) -> int:
    return NO_PLAYER if player is None else player


async def hands(
    database: Database, game: str, numbers: range, *, skips_damage: bool = False
) -> AsyncIterator[FinishedHand]:
    async for row in _each(database, _HAND, (game,), numbers):
        with formats.noting_damage(database, game, skips=skips_damage):
            yield _finished(*row)


async def look_for_damage(database: Database, game: str) -> None:
    """It finds a hand that is no JSON, which is far quicker than reading each."""
    if await database.select("1 FROM hands WHERE game = ? AND NOT json_valid(hand)", game):
        database.note_damage(game)


async def latest_hands(
    database: Database, game: str, numbers: range, *, table: int, witness: PlayerId | None
) -> AsyncIterator[FinishedHand]:
    """Yield the last of those that were at this table, or that he saw at another."""
    query = (
        f"{_HAND} AND number BETWEEN ? AND ? "
        "AND (table_number = ? OR ? IN (SELECT value FROM json_each(witnesses))) "
        f"ORDER BY number DESC LIMIT {LOG_HANDS}"
    )
    rows = await database.select(query, game, numbers.start, numbers.stop - 1, table, witness)
    for row in reversed(rows):
        with formats.noting_damage(database, game, skips=True):
            yield _finished(*row)
        await asyncio.sleep(0)


def format_1_hands(
    database: Database, game: str, viewer: PlayerId | None, numbers: range
) -> AsyncIterator[tuple[int, str]]:
    """Yield the first release's hands, each as its number and one viewer's PHH."""
    query = "number, phh FROM format_1_hands WHERE game = ? AND viewer = ?"
    return _each(database, query, (game, number_of(viewer)), numbers)


async def _each(
    database: Database, query: str, values: Sequence[object], numbers: range
) -> AsyncIterator[Any]:
    paged = f"{query} AND number BETWEEN ? AND ? ORDER BY number LIMIT {_PAGE}"
    first = numbers.start
    while rows := await database.select(paged, *values, first, numbers.stop - 1):
        first = rows[-1][0] + 1
        for row in rows:
            yield row
            await asyncio.sleep(0)


def _finished(_: int, hand: bytes, table: int, ended: str, seen_by: str) -> FinishedHand:
    with formats.refusing_damage():
        deal = formats.read_hand(hand)
        return FinishedHand(deal, table, datetime.fromisoformat(ended), json.loads(seen_by))
