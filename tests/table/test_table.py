from random import Random

import pytest
from hypothesis import given
from support.notation import LIMIT, NAMES
from support.random_play import ANY_STACKS, SEEDS, any_rules, random_move

from sevenstud import Deck, StudError
from sevenstud.table import Table


def seated(rules, stacks):
    table = Table(rules)
    for name, stack in zip(NAMES, stacks, strict=False):
        table = table.join(name, stack)
    return table


def play_hand(table, rng):
    table = table.deal(Deck.shuffled(rng))
    while table.playing:
        table = table.act(random_move(table.hand.options, rng))
    return table


def test_the_dealer_moves_left_past_those_who_sit_out_and_is_dealt_last():
    table, orders = seated(LIMIT, [9000] * 4).change(2, sitting_out=True), []
    for _ in range(4):
        table = play_hand(table, Random(1))
        orders.append(" ".join(table.names))
    assert orders == ["Ben Eli Ada", "Eli Ada Ben", "Ada Ben Eli", "Ben Eli Ada"]


@given(any_rules(), ANY_STACKS, SEEDS)
def test_the_standings_sum_to_zero_through_rebuys(rules, stacks, seed):
    table, rng = seated(rules, stacks), Random(seed)
    for _ in range(3):
        table = play_hand(table, rng)
        for who, player in enumerate(table.players):
            if not player.stack:
                table = table.rebuy(who, 50)
        assert sum(player.net for player in table.players) == 0


def test_nobody_adds_chips_during_his_hand():
    table = seated(LIMIT, [100, 100]).deal(Deck.shuffled())
    with pytest.raises(StudError, match="when this hand is over"):
        table.rebuy(0, 500)


def test_a_ninth_player_is_refused():
    with pytest.raises(StudError, match="taken"):
        seated(LIMIT, [100] * 8).join("Zoe", 100)
