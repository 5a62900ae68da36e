"""The seats that nobody could play any more, if a device changed to another profile."""

from contextlib import suppress
from functools import partial

from sevenstud.server.games.game import Game
from sevenstud.server.games.joining import seat_of
from sevenstud.server.games.tokens import Device
from sevenstud.server.storage import formats, summaries
from sevenstud.server.tables.lobby import Lobby
from sevenstud.server.tables.room import Room
from sevenstud.table.table import PlayerId


async def held_only_by(device: Device, lobby: Lobby) -> dict[str, PlayerId]:
    """Return them by their games."""
    database, held = lobby.database, {}
    for listed in await summaries.of_profile(database, device.profile):
        with suppress(formats.Damaged):
            game = await lobby.game(listed.id) if listed.summary.status != "ended" else None
            if game and (who := seat_of(game, device.profile)) is not None:
                is_alone = game.access.devices_of(who) - database.signed_out == {device.id}
                if is_alone and game.is_still_in(who):
                    held[listed.id] = who
    return held


async def leave(seats: dict[str, PlayerId], lobby: Lobby) -> None:
    for id, who in seats.items():
        room = await lobby.room(id)
        await room.change(partial(_without, who, room))


def _without(who: PlayerId, room: Room, game: Game) -> Game | None:
    if not game.is_still_in(who):
        return None
    return game.with_contest(game.contest.leave(who, is_on_show=bool(room.run_outs)))
