"""What a table does by itself: deal, run the clock, and play for bots and absent players."""

import asyncio
import logging
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import replace
from random import Random

from sevenstud import bots
from sevenstud.bots.moves import give_up, options_of
from sevenstud.engine.actions import Action
from sevenstud.engine.refusals import refusal
from sevenstud.engine.view import View
from sevenstud.errors import StudError
from sevenstud.server import limits
from sevenstud.server.games.game import Game
from sevenstud.server.tables.room import Room
from sevenstud.server.tables.run_out import RunOut
from sevenstud.table.table import PlayerId, Reason

log = logging.getLogger("sevenstud")


async def autoplay(room: Room, threads: Executor) -> None:
    """Run a table for as long as it is in memory. Bots and odds are worked out on `threads`."""
    run_out = None
    async with asyncio.TaskGroup() as tasks:
        while True:
            room.changed.clear()
            if room.clock.run_out and room.clock.run_out is not run_out:
                run_out = room.clock.run_out
                tasks.create_task(_add_chances(room, run_out, threads))
            wait = seconds_until_due(room)
            if wait is None or wait > 0:
                with suppress(TimeoutError):
                    async with asyncio.timeout(wait):
                        await room.changed.wait()
                continue
            try:
                await _step(room, threads)
            except Exception as error:
                # The room has said so itself if it was the disk.
                if not (isinstance(error, StudError) and error.code == "storage_failed"):
                    log.exception("A table could not go on.")
                    room.halt("server_error")
                room.changed.clear()
                await room.changed.wait()  # Trying again at once would only fail again.
            await asyncio.sleep(0)  # With no pause, a table of bots must not hold the others up.


def seconds_until_due(room: Room) -> float | None:
    """Return how long until there is something to do, if there ever will be."""
    game = room.game
    if game.table.playing:
        return room.clock.seconds_to_move(game)
    waits = []
    if room.may_deal(game) or game.cash.leavers:
        waits.append(room.clock.seconds_to_show(game))
    if (to_choose := room.clock.seconds_to_choose(game)) is not None:
        waits.append(to_choose)
    return min(waits, default=None)


async def _step(room: Room, threads: Executor) -> None:
    game = room.game
    who, deal, turn = game.table.to_act, game.table.deal, game.table.turn
    if who is None or deal is None or not (kind := _bot_in_turn(game)):
        await room.change(lambda now: _when_time_is_up(room, now))
        return
    action, reason = await _ask_bot(kind, deal.view(who), threads)

    def move(now: Game) -> Game | None:
        is_still_due = now.table.turn == turn and now.status == "running" and _bot_in_turn(now)
        return now.act(action, reason) if is_still_due else None

    await room.change(move)


def _bot_in_turn(game: Game) -> str | None:
    who = game.table.to_act
    return None if who is None or game.cash.absence_of(who) else game.cash.accounts[who].bot


def _when_time_is_up(room: Room, game: Game) -> Game | None:
    # A command may have come first, while this waited for the lock.
    wait = seconds_until_due(room)
    if wait is None or wait > 0 or _bot_in_turn(game):
        return None
    if (who := game.table.to_act) is not None:
        return _move_for(game, who)
    to_choose = room.clock.seconds_to_choose(game)
    if game.chooser is not None and to_choose is not None and to_choose <= 0:
        return replace(game, cash=game.cash.keep_game(game.chooser))
    return room.moved_on(game)


def _move_for(game: Game, who: PlayerId) -> Game:
    assert game.table.deal
    view, reason = game.table.deal.view(who), game.cash.absence_of(who) or "timed_out"
    if reason == "leaving" and options_of(view).may_fold:
        return game.act(Action.fold(), reason)
    return game.act(give_up(view), reason)


async def _ask_bot(kind: str, view: View, threads: Executor) -> tuple[Action, Reason | None]:
    def think() -> Action:
        return bots.create(kind).act(view, Random())

    try:
        async with asyncio.timeout(limits.BOT_SECONDS):
            action = await asyncio.get_running_loop().run_in_executor(threads, think)
        if not options_of(view).allows(action):
            raise refusal(options_of(view), action, variant=view.rules.variant)
    except Exception:
        log.exception("The %s bot failed, and gives up its turn.", kind)
        return give_up(view), "bot_failed"
    return action, None


async def _add_chances(room: Room, run_out: RunOut, threads: Executor) -> None:
    try:
        await asyncio.get_running_loop().run_in_executor(threads, run_out.work_out_chances)
    except Exception:
        log.exception("An all-in is shown without its chances.")
    else:
        if room.clock.run_out is run_out:
            room.tell(room.game)
