"""Each caller's log and download of a game's finished hands."""

from collections.abc import AsyncIterator, Awaitable, Callable

from sevenstud.engine.events import Moved
from sevenstud.history.phh.writer import phhs_entry
from sevenstud.history.record import FORCED, TOURNAMENT, Record
from sevenstud.history.recorder import record_hand
from sevenstud.history.times import time_fields
from sevenstud.server.games.access import Caller
from sevenstud.server.games.game import Game
from sevenstud.server.storage.formats import noting_damage, refusing_damage
from sevenstud.server.storage.games import StoredGame
from sevenstud.server.storage.hands import FinishedHand, format_1_hands, hands, latest_hands
from sevenstud.server.tables.room import Room
from sevenstud.server.views.table import logged_hand, players_of
from sevenstud.table.table import PlayerId
from sevenstud.wire.views import Log


async def log(
    room: Room, caller: Caller, watch: int | None, first: int, last: int, all_events: bool
) -> Log:
    """Return the latest finished hands of the table in his view, and his own from others."""
    game, who = room.game, caller.player
    numbers, at = _known_to(game, first, last), room.audience.shared.table_for(who, watch)
    found = latest_hands(room.stored.database, room.id, numbers, table=at, witness=who)
    deals = (hand.deal async for hand in found if not room.is_on_show(hand.deal.number))
    return Log(
        [
            logged_hand(game, d, caller.player_in(d.number), room.chances.get(d.number), all_events)
            async for d in deals
        ]
    )


async def download(
    stored: StoredGame,
    game: Game,
    caller: Caller,
    first: int,
    last: int,
    until_shown: Callable[[int], Awaitable[None]],
    *,
    skips_damage: bool = False,
) -> AsyncIterator[str]:
    """Yield as PHH the hands that a player was at the table for, or all for a spectator.

    It waits for an all-in that is being shown, so that the file neither tells early nor lacks it.
    """
    who, numbers = caller.player, _known_to(game, max(first, caller.since), last)
    old = format_1_hands(stored.database, stored.id, who, numbers)
    async for number, text in old:
        yield f"[{number}]\n{text}\n"
        # The last of those is stored in both ways if someone has shown his cards since.
        numbers = range(number + 1, numbers.stop)
    async for hand in hands(stored.database, stored.id, numbers, skips_damage=skips_damage):
        if who is None or who in hand.witnesses:
            await until_shown(hand.deal.number)
            # It may read well, and yet not fit its game.
            with noting_damage(stored.database, stored.id, skips=skips_damage), refusing_damage():
                yield phhs_entry(hand.deal.number, _record(stored.id, game, hand, who))


def _known_to(game: Game, first: int, last: int) -> range:
    """Later hands may have players whom `game` does not know, or a seat's new holder."""
    return range(first, min(last, game.contest.last_dealt) + 1)


def _record(id: str, game: Game, hand: FinishedHand, who: PlayerId | None) -> Record:
    # The table's id is its invitation, so a file that may be passed on gets only its start.
    table = f"{id[:6]} {hand.table + 1}" if game.tournament else id[:6]
    details = {"venue": "sevenstud", "table": table, **time_fields(hand.ended)}
    if game.tournament:
        details[TOURNAMENT] = True
    events = hand.deal.hand.events
    moves = [place for place, event in enumerate(events) if isinstance(event, Moved)]
    if forced := dict(hand.deal.forced):
        details[FORCED] = [number for number, place in enumerate(moves) if place in forced]
    names = [player.name for player in players_of(game, hand.deal)]
    return record_hand([hand.deal.view(who)], names, game.unit, hand.deal.number, details)
