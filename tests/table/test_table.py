from dataclasses import replace
from random import Random

import pytest
from support.notation import LIMIT, NAMES, limit
from support.random_play import random_move

from sevenstud import Action, Deck, StudError
from sevenstud.table.table import Table


def seated(stacks):
    table = Table(rules=LIMIT)
    for who, stack in enumerate(stacks):
        table = table.seat(who, stack)
    return table


def play_hand(table, players, rng):
    table = table.start_hand(Deck.shuffled(rng), players)
    while table.playing:
        table = table.act(random_move(table.deal.hand.options, rng))
    return table


def test_the_dealer_moves_left_past_those_who_sit_out_and_is_dealt_last():
    table, orders = seated([9000] * 4), []
    for _ in range(4):
        table = play_hand(table, {0, 1, 3}, Random(1))
        orders.append(" ".join(NAMES[who] for who in table.deal.players))
    assert orders == ["Ben Eli Ada", "Eli Ada Ben", "Ada Ben Eli", "Ben Eli Ada"]


def test_nobody_adds_chips_or_takes_them_away_during_his_hand():
    table = seated([100, 100]).start_hand(Deck.shuffled(), {0, 1})
    with pytest.raises(StudError, match="until this hand is over"):
        table.set_stack(0, 500)
    with pytest.raises(StudError, match="until this hand is over"):
        table.unseat(0)


def test_a_ninth_player_is_refused():
    with pytest.raises(StudError, match="taken"):
        seated([100] * 8).seat(8, 100)


def test_an_id_is_not_a_chair():
    table = seated([100] * 3).unseat(0).seat(7, 50)
    assert [tuple(each) for each in table.occupants] == [(7, 0, 50), (1, 1, 100), (2, 2, 100)]


def test_new_stakes_wait_for_the_next_hand():
    table = seated([500, 500]).start_hand(Deck.shuffled(), {0, 1})
    table = replace(table, rules=limit(small_bet=40, big_bet=80))
    table = table.act(Action.bring_in()).act(Action.fold())
    assert sorted(table.stacks.values()) == [495, 505]
    assert table.start_hand(Deck.shuffled(), {0, 1}).deal.hand.options.to_call == 20
