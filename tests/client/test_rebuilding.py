"""A seated bot gets the views that it would in the arena."""

from random import Random

import pytest
from pydantic import TypeAdapter
from support.serving import all_in, at_random, fold, uneven_table

from sevenstud import bots
from sevenstud.client.rebuilding import view_of
from sevenstud.wire.views import TableView

NAMES = ["Ada", "Ben", "Noa", "Eli"]
_VIEW = TypeAdapter(TableView)


def rebuilt_and_true(table, name=None):
    sent = _VIEW.validate_json(table.get(name or table.to_act(), "?all_events=true").content)
    return view_of(sent, sent.hand), table.room.game.tables[0].deal.view(sent.you)


def check_a_hand(table, names, choose=None):
    """Compare the views at each turn, and everyone's at the end. Return the last."""
    while not table.room.game.tables[0].deal.hand.result:
        rebuilt, true = rebuilt_and_true(table)
        assert rebuilt == true
        table.move(choose)
    for who in table.room.game.tables[0].deal.players:
        rebuilt, true = rebuilt_and_true(table, names[who])
        assert rebuilt == true
    return true


@pytest.mark.parametrize(
    "settings",
    [
        {"mix": ["hilo", "razz", "high"], "cap": None, "open_pair": True, "muck": True},
        {"no_limit": True, "variant": "hilo"},
    ],
)
def test_at_each_turn_and_at_the_end(site, settings):
    table = site.table(*NAMES, start=False, timer=0, pause=60, **settings)
    table.start_with([3, 90, 2000, 3000])
    choose = at_random(Random(1))
    for ante in range(1, 4):
        table.do("host", "change", settings={"ante": ante})  # from the next hand
        check_a_hand(table, NAMES, choose)
        table.next_hand()


def test_with_side_pots(site):
    assert len(check_a_hand(uneven_table(site, NAMES, pause=60), NAMES, all_in).pots) == 3


@pytest.mark.slow
def test_with_a_common_card_and_mucked_hands(site):
    names = [f"P{n}" for n in range(8)]
    last = check_a_hand(site.table(*names, timer=0, pause=60, muck=True), names)
    assert last.common and len(last.result.shown) < 8


def test_its_own_folded_cards_are_not_hidden_from_it(site):
    table = site.table("Ada", "Ben", timer=0, pause=60)
    table.do("host", "hide_dead")
    table.move()
    name = table.to_act()
    table.move(fold)
    rebuilt, true = rebuilt_and_true(table, name)
    assert rebuilt == true and true.result


def test_dead_cards_that_the_host_hides_are_hidden_from_a_bot_which_can_still_play(site):
    table, rng = uneven_table(site, NAMES), Random(1)
    table.do("host", "hide_dead")
    table.move()
    table.move(lambda options: {"action": "fold"})
    rebuilt, true = rebuilt_and_true(table)
    assert true.dead and not rebuilt.dead and rebuilt.events[0].up.count(None) == 1
    assert bots.sample_hand(rebuilt, rng)[0].options == true.options
    assert all(true.options.allows(bots.create(name).act(rebuilt, rng)) for name in bots.NAMES)
