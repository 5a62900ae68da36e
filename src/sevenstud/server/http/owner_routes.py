"""The routes of the server's owner. They give him nobody's seat or cards."""

import asyncio
from dataclasses import replace
from importlib.metadata import version
from math import ceil
from typing import Annotated

from fastapi import APIRouter, Query

from sevenstud.errors import StudError
from sevenstud.server import limits
from sevenstud.server.games.access import HOST
from sevenstud.server.games.game import Game
from sevenstud.server.games.tokens import Device
from sevenstud.server.http.context import FOR_THE_PAGE, Context
from sevenstud.server.log import latest_faults, log
from sevenstud.server.people import seasons
from sevenstud.server.storage import summaries
from sevenstud.wire.people import ListedGame, OwnersView, RunningGame
from sevenstud.wire.requests import OwnersLink, OwnersSettings, RoleWanted, WhichGame

router = APIRouter(tags=FOR_THE_PAGE)
VERSION = version("sevenstud")  # now, since an upgrade may be installed while this runs
DAMAGE_PATIENCE = 0.5  # seconds, after which the page hears of any at its next look


@router.post("/owner")
async def become_the_owner(context: Context, link: OwnersLink) -> None:
    """The `token` is from the link that `sevenstud serve` or `sevenstud owner` prints."""
    device = await context.device_making_a_change()
    await context.parts.owner.become(device.profile, link.token)


@router.get("/owner")
async def view_the_server(
    context: Context, page: Annotated[int, Query(ge=1, le=10**6)] = 1
) -> OwnersView:
    parts, owner = context.parts, await _the_owner(context)
    await parts.lobby.look_for_damage(owner.profile, DAMAGE_PATIENCE)
    database = parts.lobby.database
    connected = {room.id: len(room.audience.watchers) for room in parts.lobby.running}
    running = parts.lobby.as_shown(await summaries.of_games(database, list(connected)))
    games = parts.lobby.as_shown(await summaries.latest(database, page))
    return OwnersView(
        version=VERSION,
        open_to_all=await parts.owner.is_open_to_all(),
        running=[RunningGame(_with_all_scores(game), connected[game.id]) for game in running],
        stored=database.games,
        games=list(map(_with_all_scores, games)),
        pages=ceil(database.games / limits.GAMES_LISTED),
        damaged=sorted(database.damaged)[: limits.GAMES_LISTED],
        clubs=await parts.clubs.latest(),
        faults=await asyncio.to_thread(latest_faults, database.folder),
    )


@router.post("/owner/settings")
async def change_the_settings(context: Context, settings: OwnersSettings) -> None:
    """Unless the server is `open_to_all`, a new table needs the owner's profile token."""
    await _the_owner(context)
    await context.parts.owner.open_to_all(settings.open_to_all)
    log.info("Tables may now be opened by %s.", "anyone" if settings.open_to_all else "the owner")


@router.post("/owner/roles")
async def take_a_role(context: Context, wanted: RoleWanted) -> None:
    """Become the host of a `table`, or the organiser of a `club`."""
    parts, owner = context.parts, await _the_owner(context)

    def as_host(game: Game) -> Game | None:
        if game.access.profiles.get(HOST) == owner.profile:
            return None
        access = game.access.with_host(None, owner.profile)
        return replace(game, access=access).announce("owner_hosts")

    if wanted.table:
        await (await parts.lobby.room(wanted.table)).change(as_host)
        log.info("The owner took over table %.6s.", wanted.table)
    if wanted.club:
        await parts.clubs.hand_to(wanted.club, owner)
        log.info("The owner took over club %.6s.", wanted.club)


@router.post("/owner/ending")
async def end_a_game(context: Context, which: WhichGame) -> None:
    """It ends at once. A hand in play is called off, and its chips go back."""
    await _the_owner(context)

    def end(game: Game) -> Game | None:
        return None if game.status == "ended" else game.end(now=True).announce("owner_ended")

    await (await context.parts.lobby.room(which.table)).change(end)
    log.info("The owner ended table %.6s.", which.table)


@router.post("/owner/removal")
async def delete_a_game(context: Context, which: WhichGame) -> None:
    """Its hands, its chat and its results go for good, from its club's season too."""
    await _the_owner(context)
    await context.parts.lobby.delete(which.table)
    log.info("The owner deleted table %.6s.", which.table)


async def _the_owner(context: Context) -> Device:
    device = await context.device()
    if not await context.parts.owner.is_profile(device.profile):
        raise StudError("owner_only", "Open the owner's link. `sevenstud owner` prints one.")
    return device


def _with_all_scores(game: summaries.SummaryRow) -> ListedGame:
    scores = [seasons.one_score([score], None, score.name) for score in game.summary.scores]
    return seasons.listed_game(game, scores)
