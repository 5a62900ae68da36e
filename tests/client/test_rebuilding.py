"""A seated bot gets the views that it would in the arena."""

from dataclasses import replace
from itertools import product
from operator import eq
from random import Random
from types import SimpleNamespace

from hypothesis import example
from pydantic import TypeAdapter
from support.random_play import any_hand, fewer_examples, random_hand
from support.serving import at_random, uneven_table

from sevenstud import Dealt, FixedLimit, bots
from sevenstud.client.rebuilding import view_of
from sevenstud.engine.hand import show
from sevenstud.money import Unit
from sevenstud.server.views.hand import own_hand, public_hand
from sevenstud.server.views.seats import PlayerLabel
from sevenstud.server.views.table import options_model
from sevenstud.wire.stakes import stakes_model
from sevenstud.wire.views import TableView

NAMES = ["Ada", "Ben", "Noa", "Eli"]
_VIEW = TypeAdapter(TableView)


def rebuilt_and_true(table, name=None):
    sent = _VIEW.validate_json(table.get(name or table.to_act(), "?all_events=true").content)
    return view_of(sent, sent.hand), table.room.game.tables[0].deal.view(sent.you)


# A folded player's hidden pair has allowed the big bet.
@example(
    FixedLimit(small_bet=4, big_bet=8, ante=5, open_pair=True), [14, 247, 258, 1, 11, 6, 245], 230
)
@fewer_examples
@any_hand
def test_at_any_turn_of_any_hand_and_at_its_end(rules, stacks, seed):
    rng, who = Random(seed), [PlayerLabel(9 - seat, f"P{seat}") for seat in range(len(stacks))]
    *turns, end = random_hand(rules, stacks, rng)[1]
    moments = [(hand, hand.to_act) for hand in turns[-1:] + turns[len(turns) // 2 :][:1]]
    moments += [(show(end, rng.randrange(len(who))), seat) for seat in range(len(who))]
    for (hand, seat), show_dead in product(moments, (True, False)):
        public = public_hand(hand.view(None), who, show_dead=show_dead, all_events=True)
        true, settings = hand.view(seat), stakes_model(rules, Unit())
        table = SimpleNamespace(
            you=who[seat].player, settings=settings, options=options_model(true)
        )
        rebuilt = view_of(table, own_hand(public, true))
        if not show_dead:
            seen = {*true.live, seat, *(true.result.shown if true.result else ())}
            true = without_cards_but_of(seen, true)
        assert rebuilt == true


def without_cards_but_of(seen, view):
    seats = [
        each if seat in seen else replace(each, cards=(None,) * len(each.cards))
        for seat, each in enumerate(view.seats)
    ]
    events = [
        replace(e, up=tuple(c if s in seen else None for s, c in zip(e.seats, e.up, strict=False)))
        if isinstance(e, Dealt)
        else e
        for e in view.events
    ]
    return replace(view, seats=tuple(seats), events=tuple(events))


def test_at_a_table_whose_stakes_change(site):
    table = site.table(*NAMES, timer=0, pause=60, variant="hilo", open_pair=True, muck=True)
    choose = at_random(Random(1))
    for ante in (1, 2):
        table.do("host", "change", settings={"ante": ante})  # from the next hand
        while not table.room.game.tables[0].deal.hand.result:
            assert eq(*rebuilt_and_true(table))
            table.move(choose)
        assert all(eq(*rebuilt_and_true(table, name)) for name in NAMES)
        table.next_hand()


def test_dead_cards_that_the_host_hides_are_hidden_from_a_bot_which_can_still_play(site):
    table, rng = uneven_table(site, NAMES), Random(1)
    table.do("host", "hide_dead")
    table.move()
    table.move(lambda options: {"action": "fold"})
    rebuilt, true = rebuilt_and_true(table)
    assert true.dead and not rebuilt.dead and rebuilt.events[0].up.count(None) == 1
    assert bots.sample_hand(rebuilt, rng)[0].options == true.options
    assert all(true.options.allows(bots.create(name).act(rebuilt, rng)) for name in bots.NAMES)
