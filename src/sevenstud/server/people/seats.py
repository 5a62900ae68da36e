"""What a code does to seats: it gives one back, or leaves those that nobody could play any more."""

from contextlib import suppress
from functools import partial

from sevenstud.server.games.game import Game
from sevenstud.server.games.joining import seat_of
from sevenstud.server.games.tokens import Device
from sevenstud.server.people.codes import CodeOffer, bad_code
from sevenstud.server.people.profiles import Profiles
from sevenstud.server.storage import formats, summaries
from sevenstud.server.tables.lobby import Lobby
from sevenstud.server.tables.room import Room
from sevenstud.table.table import PlayerId


async def give_back(
    offer: CodeOffer, device: Device, lobby: Lobby, profiles: Profiles, *, is_retry: bool
) -> None:
    who = offer.player
    assert offer.game and who is not None

    def given_back(game: Game) -> Game | None:
        is_done = is_retry and game.access.profiles.get(who) == device.profile
        return None if is_done else game.give_back(who, device)

    room = await lobby.room(offer.game)
    access = room.game.access
    is_his = access.profiles.get(who) == device.profile
    if is_retry and is_his:
        return
    if not access.is_hosts_key(offer.host_key, lobby.database.signed_out):
        raise bad_code()
    # A lost phone of this same profile could fetch new tokens. It goes first, in case the server
    # stops in between, though not for a code that will be refused.
    if is_his and (lost := access.devices_of(who) - {device.id}) and given_back(room.game):
        await profiles.sign_out(device, lost)
    await room.change(given_back)
    await profiles.name_if_nameless(device, room.game.contest.players[who].name)


async def held_only_by(device: Device, lobby: Lobby) -> dict[str, PlayerId]:
    """Return the seats by their games."""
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
