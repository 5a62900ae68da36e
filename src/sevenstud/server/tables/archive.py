"""Finished hands: which ones a change must keep, and each caller's log and download of them."""

from collections.abc import AsyncIterator, Sequence
from datetime import datetime
from itertools import pairwise

from sevenstud.engine.events import Moved
from sevenstud.history.phh.writer import phh_text, phhs_table
from sevenstud.history.record import FORCED
from sevenstud.history.recorder import record_hand, time_fields
from sevenstud.server.games.game import Game
from sevenstud.server.storage.database import Database, FinishedHand
from sevenstud.server.views import models
from sevenstud.server.views.table import logged_hand, players_of
from sevenstud.table.table import PlayerId

LOG_HANDS = 30


def finished_between(states: Sequence[Game]) -> list[FinishedHand]:
    return [
        FinishedHand(deal, datetime.now().astimezone(), sorted({*deal.players, *after.cash.people}))
        for before, after in pairwise(states)
        if after.table.hands > before.table.hands and (deal := after.table.deal)
    ]


async def log(
    database: Database, id: str, game: Game, who: PlayerId | None, first: int
) -> models.Log:
    """Return the latest finished hands, from `first` at the earliest."""
    last = game.table.hands
    hands = database.hands(id, max(first, last - LOG_HANDS + 1), last)
    return models.Log([logged_hand(game, hand.deal, who) async for hand in hands])


async def download(
    database: Database, id: str, game: Game, who: PlayerId | None, first: int, last: int
) -> AsyncIterator[str]:
    """Yield as PHH the hands that a player was at the table for, or all for a spectator."""
    last = min(last, game.table.hands)  # Later ones may have players whom `game` does not know.
    async for number, text in database.format_1_hands(id, who, first, last):
        yield phhs_table(number, text)
    async for hand in database.hands(id, first, last):
        if who is None or who in hand.witnesses:
            yield phhs_table(hand.deal.number, _phh(id, game, hand, who))


def _phh(id: str, game: Game, hand: FinishedHand, who: PlayerId | None) -> str:
    # The table's id is its invitation, so a file that may be passed on gets only its start.
    details = {"table": id[:6], **time_fields(hand.ended)}
    events = hand.deal.hand.events
    moves = [place for place, event in enumerate(events) if isinstance(event, Moved)]
    if forced := dict(hand.deal.forced):
        details[FORCED] = [number for number, place in enumerate(moves) if place in forced]
    names = [player.name for player in players_of(game, hand.deal)]
    return phh_text(record_hand([hand.deal.view(who)], names, game.unit, hand.deal.number, details))
