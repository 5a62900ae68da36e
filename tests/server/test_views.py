"""A view that builds on the one before it says what a player's own `View` says."""

import json
from random import Random

from hypothesis import given, settings
from msgspec import to_builtins
from support.notation import NAMES
from support.random_play import SEEDS, any_rules, random_move

from sevenstud import Deck
from sevenstud.money import Unit
from sevenstud.server.games.access import Caller
from sevenstud.server.games.game import new_game
from sevenstud.server.games.joining import TokenIssuer
from sevenstud.server.views.seats import PlayerLabel, seat_model
from sevenstud.server.views.shared import SharedView
from sevenstud.server.views.table import ClockState, TableViews
from sevenstud.server.views.tournament import LevelTime
from sevenstud.stakes import Stakes


@settings(max_examples=settings.default.max_examples // 10)
@given(any_rules(), SEEDS)
def test_no_holding_goes_stale_or_to_another_player(rules, seed):
    rng, views = Random(seed), None
    game = new_game(Stakes(rules, Unit(), 10**4), seats=8, timer=0, pause=0)
    for name in NAMES[: rng.randint(2, 5)]:
        game, _ = TokenIssuer("id").join(game, name)
    for _ in range(40):
        if game.tables[0].playing:
            game = game.act(random_move(game.tables[0].deal.hand.options, rng, bet=0.1))
        else:
            game = game.deal(Deck.shuffled(rng))
        shared = SharedView(game, LevelTime())
        views, deal = TableViews(game, 0, shared, ClockState(), views), game.tables[0].deal
        for who in deal.players:
            told = json.loads(views.text(Caller(who)))["seats"]
            for number, player in enumerate(deal.players):
                seen = to_builtins(seat_model(deal.view(who), number, PlayerLabel(player, "")))
                for field in ("cards", "ranking", "low"):
                    assert told[player][field] == seen[field]
