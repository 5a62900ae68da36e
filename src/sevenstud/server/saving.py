"""A game as the JSON that is stored. A change here needs a migration in `store`."""

import json
from dataclasses import fields, replace
from typing import Any

from sevenstud.cards import parse_cards, spell
from sevenstud.engine.actions import Action
from sevenstud.engine.deck import Deck
from sevenstud.engine.hand import Hand
from sevenstud.errors import StudError
from sevenstud.money import Unit
from sevenstud.rules import FixedLimit, NoLimit
from sevenstud.server.game import Game, Member
from sevenstud.table import Player, Table

_PLAIN = ("buy_in", "timer", "pause", "host_hash", "status", "last_hand", "show_dead", "turn")


def _fields(value: Any) -> dict[str, Any]:
    return {field.name: getattr(value, field.name) for field in fields(value)}


def dump(game: Game) -> str:
    table, view = game.table, game.table.view(None)
    saved = {name: getattr(game, name) for name in _PLAIN} | {
        "rules": _fields(table.rules),
        "unit": _fields(game.unit),
        "chairs": table.chairs,
        "dealer": table.dealer,
        "hands": table.hands,
        "players": list(map(_fields, table.players)),
        "members": list(map(_fields, game.members)),
    }
    if view and table.deck:
        # The deck and the moves are enough to rebuild the hand, with no clock, generator or bot.
        saved["hand"] = {
            "deck": spell(table.deck.cards, ""),
            "dealt_in": table.dealt_in,
            "stacks": view.starting_stacks,
            "moves": [move.to or move.kind for move in game.moves],
            "over": not table.playing,
        }
    return json.dumps(saved, separators=(",", ":"))


def load(text: str) -> Game:
    saved = json.loads(text)
    rules = (FixedLimit if "small_bet" in saved["rules"] else NoLimit)(**saved["rules"])
    players = tuple([Player(**player) for player in saved["players"]])
    game = Game(
        table=Table(rules, saved["chairs"], players, saved["dealer"], saved["hands"]),
        unit=Unit(**saved["unit"]),
        members=tuple([Member(**member) for member in saved["members"]]),
        **{name: saved[name] for name in _PLAIN},
    )
    if "hand" not in saved:
        return game
    # A finished hand is already in the stacks. It is rebuilt only to be looked at.
    was_over = saved["hand"]["over"]
    try:
        with_hand = _with_hand(game, saved["hand"])
    except StudError:
        if was_over:
            return game
        raise
    return game if was_over and with_hand.table.playing else with_hand


def _with_hand(game: Game, saved: dict[str, Any]) -> Game:
    deck = Deck(parse_cards(saved["deck"]))
    moves = [Action.raise_to(m) if isinstance(m, int) else Action(m) for m in saved["moves"]]
    hand = deck.deal(Hand.start(game.table.rules, saved["stacks"]))
    for move in moves:
        hand = deck.deal(hand.act(move))
    table = replace(game.table, hand=hand, deck=deck, dealt_in=tuple(saved["dealt_in"]))
    return replace(game, table=table, moves=tuple(moves))
