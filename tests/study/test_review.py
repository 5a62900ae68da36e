from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from support.histories import BOTH, replays
from support.notation import NAMES
from support.random_play import ANY_STACKS, SEEDS, any_rules, random_hand

from sevenstud import FixedLimit, history
from sevenstud.cards import spell
from sevenstud.engine.hand import cards_of
from sevenstud.equity import calculate
from sevenstud.history.recorder import record_hand
from sevenstud.money import Unit
from sevenstud.study.review import review


def test_a_decision_has_pot_odds_and_equity_with_the_cards_dead_at_that_moment():
    moments = review(replays(BOTH)[0])
    # Ann faces the big bet on fourth street. Bo has folded the deuce of clubs.
    moment = next(m for m in moments if m.move and (m.move.street, m.move.seat) == (4, 0))
    as_known = calculate(["QsQh7d3s", "????9c8c", "????KdKs"], dead="2c", seed=1)
    true = calculate(["QsQh7d3s", "9dAc9c8c", "Kh3dKdKs"], dead="2c", seed=1)
    assert moment.pot_odds == 4 / (4 + 15 + 4)
    assert moment.as_known[0] == pytest.approx(as_known.players[0].equity, abs=0.01)
    assert moment.true[0] == pytest.approx(true.players[0].equity, abs=0.01)
    # While Bo is in, nobody knows the truth or what he knew.
    assert (moments[0].true, sorted(moments[0].as_known)) == ({}, [0, 1, 2])
    assert moments[-1].hand.result


@pytest.mark.parametrize("variant", ["hilo", "razz"])
def test_the_odds_are_those_of_the_game_that_was_played(variant):
    rules = FixedLimit(small_bet=20, big_bet=40, variant=variant)
    hands = random_hand(rules, [500, 500], Random(1))[1]
    first, *_ = review(replace(replays(BOTH)[0], hands=hands))
    third_street = [spell(cards[:3]) for cards in cards_of(hands[-1])]
    assert first.true[0] == calculate(third_street, variant=variant).players[0].equity
    assert first.true[0] != calculate(third_street).players[0].equity


@settings(max_examples=25)
@given(any_rules(), ANY_STACKS, SEEDS)
def test_any_hand_can_be_reviewed_and_shows_only_what_was_seen(rules, stacks, seed):
    hands = random_hand(rules, stacks, Random(seed))[1]
    seen = hands[-1].view(0)
    moments = review(history.replay(record_hand([seen], NAMES[: len(stacks)], Unit(), 1)))
    assert [m.hand.view(0) for m in moments if m.move] == [hand.view(0) for hand in hands[:-1]]
    for moment in moments:
        assert {c for s in range(len(stacks)) for c in moment.hand.view(s).seen} <= set(seen.seen)
        assert not moment.true or sum(moment.true.values()) == pytest.approx(1)
