"""Views as JSON. Whatever is said here about a hand comes from a `View`."""

from collections.abc import Sequence
from typing import Any

from sevenstud.cards import RANKS, Cards, spell
from sevenstud.engine.events import Dealt, Event, Moved
from sevenstud.engine.sizing import pot_raise
from sevenstud.engine.view import View
from sevenstud.money import Unit
from sevenstud.ranking import Ranking
from sevenstud.rules import FixedLimit, Rules, Seat
from sevenstud.server.commands import Caller
from sevenstud.server.game import Game

Json = dict[str, Any]
MAX_EVENTS = 200  # A raising war with no cap must not make every message longer.

_NOT_DEALT: Json = {
    "cards": [],
    "bet": 0,
    "folded": False,
    "all_in": False,
    "last_move": None,
    "ranking": None,
}


def table_json(game: Game, caller: Caller, deadline: float | None, trouble: str | None) -> Json:
    table, who = game.table, caller.player
    view = table.view(who)
    in_hand = {}
    hand = None
    if view:
        in_hand = dict(zip(table.dealt_in, seats_json(view, game.show_dead), strict=True))
        hand = hand_json(view, table.dealt_in, table.names, game.show_dead)
        hand |= {"number": table.hands + table.playing, "deadline": deadline}
    seats = []
    for chair, seated in table.seated.items():
        player, member = table.players[seated], game.members[seated]
        seat = {"player": seated, "chair": chair, "name": player.name, "stack": player.stack}
        seat |= in_hand.get(seated, _NOT_DEALT)
        seat |= {
            "bot": member.bot,
            "sitting_out": player.sitting_out,
            "leaving": member.leaving,
            "rebuying": member.rebuying,
        }
        # Between hands a rebuy may have added to what the last hand left him.
        seats.append(seat if table.playing else seat | {"stack": player.stack})
    settings = {"stack": game.buy_in, "seats": table.chairs, "timer": game.timer}
    return {
        "turn": game.turn,
        "status": game.status,
        "trouble": trouble,
        "last_hand": game.last_hand,
        "has_players": game.has_players,
        "you": who,
        "settings": stakes_json(table.rules, game.unit)
        | settings
        | {"pause": game.pause, "show_dead": game.show_dead},
        "pot": view.pot if view else 0,
        "seats": seats,
        "options": _options(view) if view and game.status == "running" else None,
        "hand": hand,
        "standings": [
            {"player": id, "name": p.name, "buy_ins": p.buy_ins, "bought": p.bought, "net": p.net}
            for id, p in enumerate(table.players)
            if p.chair is not None or p.net
        ],
    }


def stakes_json(rules: Rules, unit: Unit) -> Json:
    fixed = rules if isinstance(rules, FixedLimit) else None
    return {
        "no_limit": not fixed,
        "ante": rules.ante,
        "bring_in": rules.bring_in,
        "board_tie": rules.board_tie,
        **{n: getattr(fixed, n, None) for n in ("small_bet", "big_bet", "cap", "open_pair")},
        "currency": unit.symbol,
        "decimals": unit.decimals,
    }


def seats_json(view: View, show_dead: bool = True) -> list[Json]:
    last_moves = {
        event.seat: _move(event)
        for event in view.events
        if isinstance(event, Moved) and (event.street == view.street or event.kind == "fold")
    }
    shown = view.result.shown if view.result else ()
    seats = []
    for number, seat in enumerate(view.seats):
        is_turned_over = seat.folded and not show_dead and number != view.seat
        is_open = number in shown or (not seat.folded and seat.cards[0] is not None)
        seats.append(
            {
                "stack": seat.stack,
                "cards": ["??"] * len(seat.cards) if is_turned_over else cards_json(seat.cards),
                "bet": seat.bet,
                "folded": seat.folded,
                "all_in": seat.all_in and not view.result,
                "last_move": last_moves.get(number),
                "ranking": _ranking(view.ranking(number)) if is_open else None,
            }
        )
    return seats


def hand_json(view: View, ids: Sequence[int], names: Sequence[str], show_dead: bool = True) -> Json:
    """Describe the hand, calling each seat by its entry in `ids`."""

    def players(seats: Sequence[Seat]) -> list[int]:
        return [ids[seat] for seat in seats]

    is_open_ended = view.options and isinstance(view.options.raise_to, range)
    presets = None
    if view.options and view.options.raise_to and is_open_ended:
        presets = {"half_pot": pot_raise(view, 0.5), "pot": pot_raise(view, 1)}
    return {
        "street": view.street,
        "players": [{"player": id, "name": name} for id, name in zip(ids, names, strict=True)],
        "to_act": None if view.to_act is None else ids[view.to_act],
        "raise_kind": view.raise_kind,
        "presets": presets,
        "common": view.common and repr(view.common),
        "dead": cards_json(view.dead) if show_dead else [],
        "pots": [
            {
                "amount": pot.amount,
                "players": players(pot.seats),
                "awards": [{"player": ids[a.seat], "amount": a.amount} for a in pot.awards],
            }
            for pot in view.pots
        ],
        "over": view.result is not None,
        "shown": players(view.result.shown) if view.result else [],
        "events": [event_json(event, ids) for event in view.events[-MAX_EVENTS:]],
    }


def _options(view: View) -> Json | None:
    options = view.options
    if not options:
        return None
    totals = options.raise_to
    return {
        "may_fold": options.may_fold,
        "must_open": options.must_open,
        "to_call": options.to_call,
        "raise_to": [totals[0], totals[-1]] if totals and isinstance(totals, range) else [*totals],
    }


def cards_json(cards: Cards) -> list[str]:
    return spell(cards).split()


def _ranking(ranking: Ranking | None) -> Json | None:
    if ranking is None:
        return None
    return {
        "category": ranking.category.name.lower(),
        "ranks": [RANKS[rank] for rank in dict.fromkeys(ranking.ranks)],
        "best_five": cards_json(ranking.best_five),
    }


def _move(move: Moved) -> Json:
    amount = move.total if move.is_raise else move.paid
    return {"kind": move.kind, "amount": amount, "all_in": move.all_in}


def event_json(event: Event, ids: Sequence[int]) -> Json:
    if isinstance(event, Dealt):
        return {"kind": "street", "street": event.street}
    if isinstance(event, Moved):
        return {"player": ids[event.seat], **_move(event)}
    return {"player": ids[event.seat], "kind": "returned", "amount": event.amount}
