"""What a game does by itself: deal, run the clocks, and play for bots and absent players."""

import asyncio
import logging
import time
from collections.abc import Awaitable
from contextlib import suppress
from functools import partial

from sevenstud.bots.moves import give_up, options_of
from sevenstud.engine.actions import Action
from sevenstud.errors import StudError
from sevenstud.server.games.game import Game
from sevenstud.server.tables.clock import BOT_HURRY, Clock
from sevenstud.server.tables.level_clock import SAVE_EVERY
from sevenstud.server.tables.room import Room
from sevenstud.server.tables.run_out import RunOut
from sevenstud.table.table import PlayerId

log = logging.getLogger("sevenstud")


async def autoplay(room: Room, bot_moving: asyncio.Lock) -> None:
    """Run a game for as long as it is in memory.

    All games share `bot_moving`, so that a person's move waits behind one bot's at most.
    """
    started, levels = 0, room.level_clock
    async with asyncio.TaskGroup() as tasks:
        while True:
            levels.changed.clear()
            for clock in room.clocks[started:]:
                tasks.create_task(_run_table(room, clock, bot_moving))
            started, left = len(room.clocks), levels.seconds_left
            if left is not None and left <= 0:
                await _try(room, room.change(partial(_end_level, room)), levels.changed)
            elif not await _is_set(levels.changed, left and min(left, SAVE_EVERY)):
                await _try(room, room.save_the_time(), levels.changed)


async def _run_table(room: Room, clock: Clock, bot_moving: asyncio.Lock) -> None:
    run_out = None
    async with asyncio.TaskGroup() as tasks:
        while True:
            clock.changed.clear()
            if clock.run_out and clock.run_out is not run_out:
                run_out = clock.run_out
                tasks.create_task(_add_chances(room, clock, run_out))
                tasks.create_task(_tell_the_other_tables(room, run_out))
            wait = seconds_until_due(room, clock)
            if wait is None or wait > 0:
                await _is_set(clock.changed, wait)
            else:
                await _try(room, _step(room, clock, bot_moving), clock.changed)


async def _is_set(changed: asyncio.Event, within: float | None) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(within):
            await changed.wait()
    return changed.is_set()


async def _try(room: Room, step: Awaitable[None], changed: asyncio.Event) -> None:
    try:
        await step
    except Exception as error:
        # The room has said so itself if it was the disk.
        if not (isinstance(error, StudError) and error.code == "storage_failed"):
            log.exception("Table %.6s could not go on.", room.id)
            room.halt("server_error")
        changed.clear()
        await changed.wait()  # Trying again at once would only fail again.
    await asyncio.sleep(0)  # With no pause, a table of bots must not hold the others up.


def is_at_rest(room: Room) -> bool:
    waits = [seconds_until_due(room, clock) for clock in room.clocks]
    return not room.level_clock.runs and all(wait is None for wait in waits)


def seconds_until_due(room: Room, clock: Clock) -> float | None:
    """Return how long until there is something to do at a table, if there ever will be."""
    game, at = room.game, clock.at
    if game.tables[at].playing:
        wait = clock.seconds_to_move(game)
        if wait is not None and game.tournament and not room.is_watched:
            return max(wait, clock.since + BOT_HURRY - time.monotonic())  # not flat out, for nobody
        return wait
    waits = []
    if room.may_deal(game, at) or game.contest.must_clear(at):
        waits.append(clock.seconds_to_show(game))
    if (to_choose := clock.seconds_to_choose(game)) is not None:
        waits.append(to_choose)
    return min(waits, default=None)


def _end_level(room: Room, game: Game) -> Game | None:
    left = room.level_clock.seconds_left
    if not game.tournament or left is None or left > 0:
        return None
    return game.with_contest(game.tournament.time_up())


async def _step(room: Room, clock: Clock, bot_moving: asyncio.Lock) -> None:
    at, table = clock.at, room.game.tables[clock.at]
    if table.deal is None or table.to_act is None or not _bot_in_turn(room.game, at):
        await room.change(lambda now: _when_time_is_up(room, clock, now))
        return
    action, reason = await room.bots.ask(room.game, table.deal, table.to_act)

    def move(now: Game) -> Game | None:
        is_due = now.tables[at].turn == table.turn and now.status == "running"
        return now.act(action, reason, at) if is_due and _bot_in_turn(now, at) else None

    async with bot_moving:
        await room.change(move)


def _bot_in_turn(game: Game, at: int) -> str | None:
    who = game.tables[at].to_act
    return None if who is None or game.contest.absence_of(who) else game.contest.players[who].bot


def _when_time_is_up(room: Room, clock: Clock, game: Game) -> Game | None:
    # A command may have come first, while this waited for the lock.
    at, wait = clock.at, seconds_until_due(room, clock)
    if wait is None or wait > 0 or _bot_in_turn(game, at):
        return None
    if (who := game.tables[at].to_act) is not None:
        return _move_for(game.use_bank(who, clock.overtime(game, who)), who, at)
    chooser, to_choose = game.chooser(at), clock.seconds_to_choose(game)
    if chooser is not None and to_choose is not None and to_choose <= 0:
        return game.with_contest(game.contest.keep_game(chooser, at))
    return room.moved_on(game, at)


def _move_for(game: Game, who: PlayerId, at: int) -> Game:
    """One who is leaving, or absent from a tournament, folds even where he could check (T3)."""
    deal, absence = game.tables[at].deal, game.contest.absence_of(who)
    assert deal
    view, is_gone = deal.view(who), absence == "leaving" or (absence and game.tournament)
    action = Action.fold() if is_gone and options_of(view).may_fold else give_up(view)
    return game.act(action, game.absence_of(who) or "timed_out", at)


async def _add_chances(room: Room, clock: Clock, run_out: RunOut) -> None:
    try:
        await run_out.work_out_chances(room.worker)
    except Exception:
        log.exception("An all-in is shown without its chances.")
    else:
        room.note_chances(run_out)
        if clock.run_out is run_out:
            room.tell(room.game)


async def _tell_the_other_tables(room: Room, run_out: RunOut) -> None:
    await room.until_shown(run_out.deal.number)
    if len(room.game.tables) > 1:
        room.tell(room.game)
