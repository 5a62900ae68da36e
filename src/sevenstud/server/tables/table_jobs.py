"""What the tables' worker does: think for the bots, and work out an all-in's chances."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from random import Random

from sevenstud import bots
from sevenstud.bots.registry import KINDS, tell_hand_ended
from sevenstud.engine.actions import Action
from sevenstud.engine.view import View
from sevenstud.rules import Seat
from sevenstud.server.tables.hurrying import NoTurn, OutOfTime, hurried
from sevenstud.study.chances import chances
from sevenstud.table.table import PlayerId

_bots: defaultdict[str, dict[PlayerId, bots.Bot]] = defaultdict(dict)  # by game
# A hand that there was no time to solve is not tried again, or each move would wait as long.
_too_slow: defaultdict[str, dict[PlayerId, object]] = defaultdict(dict)


def act(
    game: str, who: PlayerId, kind: str, ended: Sequence[tuple[View, Sequence[str]]], view: View
) -> Action:
    if who not in _bots[game]:
        _bots[game][who] = bots.create(kind)
    bot = _bots[game][who]
    for last_view, players in ended:
        tell_hand_ended(bot, last_view, players)
    if not (quicker := KINDS[kind].when_hurried):
        return bot.act(view, Random())
    deal = view.starting_stacks, view.events[0]
    if _too_slow[game].get(who) != deal:
        try:
            with suppress(NoTurn), hurried():
                return bot.act(view, Random())
        except OutOfTime:
            _too_slow[game][who] = deal
    return bots.create(quicker).act(view, Random())


def forget_bots(game: str) -> None:
    _bots.pop(game, None)
    _too_slow.pop(game, None)


def all_in_chances(streets: Sequence[View]) -> list[dict[Seat, float]]:
    return [
        chances(tuple([seat.cards for seat in view.seats]), view.live, variant=view.rules.variant)
        for view in streets
    ]


def warm_up_bots() -> None:
    for kind in KINDS.values():
        kind.warm()
