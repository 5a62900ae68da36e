"""What a table does by itself: deal, run the clock, and play for bots and absent players."""

import asyncio
import logging
import time
from contextlib import suppress
from random import Random

from sevenstud import bots
from sevenstud.bots.moves import give_up, options_of
from sevenstud.engine.actions import Action
from sevenstud.engine.deck import Deck
from sevenstud.engine.hand import Hand
from sevenstud.engine.refusals import refusal
from sevenstud.engine.view import View
from sevenstud.errors import StudError
from sevenstud.rules import NoLimit
from sevenstud.server.game import Game
from sevenstud.server.room import Room

# Seconds that a bot seems to think, while people are in the hand and once they are out of it.
BOT_PACE = 0.9
BOT_HURRY = 0.3

log = logging.getLogger("sevenstud")


async def run_table(room: Room) -> None:
    while True:
        room.changed.clear()
        wait = seconds_until_due(room)
        if wait is None or wait > 0:
            with suppress(TimeoutError):
                async with asyncio.timeout(wait):
                    await room.changed.wait()
            continue
        game = room.game
        try:
            await room.step(game, await _next(room, game))
        except Exception as error:
            # The room has said so itself if it was the disk.
            if getattr(error, "code", "") != "storage_failed":
                log.exception("A table could not go on.")
                room.halt(error.code if isinstance(error, StudError) else "server_error")


def seconds_until_due(room: Room) -> float | None:
    """Return how long until the dealer has something to do, if he ever will."""
    game = room.game
    who, hand = game.table.to_act, game.table.hand
    if game.status != "running":
        return None
    if who is None or hand is None:
        delay = game.pause if room.may_deal(game) else None
    elif game.members[who].is_absent:
        delay = 0
    elif game.members[who].bot:
        watched = any(not game.members[game.table.dealt_in[seat]].bot for seat in hand.live)
        delay = min(game.pause, BOT_PACE if watched else BOT_HURRY)
    else:
        delay = game.timer or None
    return None if delay is None else room.since + delay - time.monotonic()


async def _next(room: Room, game: Game) -> Game:
    who = game.table.to_act
    view = game.table.view(who)
    if who is None or view is None:
        return room.dealt(game)
    member = game.members[who]
    if member.leaving:
        return game.act(Action.fold() if options_of(view).may_fold else give_up(view))
    if member.bot:
        return game.act(await asyncio.to_thread(_think, member.bot, view))
    return game.act(give_up(view), timed_out=True)


def warm_up() -> None:
    """Load and compile the shark, so that the first one to sit down keeps nobody waiting."""
    hand = Deck.shuffled().deal(Hand.start(NoLimit(ante=1), [100, 100]))
    _think("shark", hand.view(hand.to_act))


def _think(kind: str, view: View) -> Action:
    try:
        action = bots.create(kind).act(view, Random())
        if not options_of(view).allows(action):
            raise refusal(options_of(view), action)
    except Exception:
        log.exception("The %s bot failed, and gives up its turn.", kind)
        return give_up(view)
    return action
