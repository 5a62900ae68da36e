from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from support.histories import BOTH, RAKED, replays
from support.notation import LIMIT, NAMES
from support.random_play import ANY_STACKS, SEEDS, any_rules, random_hand
from support.site_writers import played, written

from sevenstud import FixedLimit, history
from sevenstud.cards import spell
from sevenstud.engine.events import Moved
from sevenstud.engine.hand import cards_of
from sevenstud.engine.view import at_showdown
from sevenstud.equity import calculate
from sevenstud.history.recorder import record_hand
from sevenstud.money import Unit
from sevenstud.server.views.hand import public_hand
from sevenstud.server.views.seats import PlayerLabel
from sevenstud.server.views.study_review import review_hand
from sevenstud.study.review import review


def test_a_decision_has_pot_odds_and_equity_with_the_cards_dead_at_that_moment():
    moments = review(replays(BOTH)[0])
    # Ann faces the big bet on fourth street. Bo has folded the deuce of clubs.
    moment = next(m for m in moments if m.move and (m.move.street, m.move.seat) == (4, 0))
    as_known = calculate(["QsQh7d3s", "????9c8c", "????KdKs"], dead="2c", seed=1)
    true = calculate(["QsQh7d3s", "9dAc9c8c", "Kh3dKdKs"], dead="2c", seed=1)
    assert moment.pot_odds == 4 / (15 + 4 + 4 + 4)  # The third player is taken to call too.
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


@settings(max_examples=settings.default.max_examples // 20)
@given(any_rules(), ANY_STACKS, SEEDS)
def test_any_hand_can_be_reviewed_and_shows_only_what_was_seen(rules, stacks, seed):
    hands = random_hand(rules, stacks, Random(seed))[1]
    seen = hands[-1].view(0)
    moments = review(history.replay(record_hand([seen], NAMES[: len(stacks)], Unit(), 1)))
    assert [m.hand.view(0) for m in moments if m.move] == [hand.view(0) for hand in hands[:-1]]
    for moment in moments:
        assert {c for s in range(len(stacks)) for c in moment.hand.view(s).seen} <= set(seen.seen)
        assert not moment.true or sum(moment.true.values()) == pytest.approx(1)


def ending_of(text):
    return review_hand(text.encode()).moments[-1].hand


def test_a_loser_who_called_and_mucked_did_not_fold():
    mucked = RAKED.replace("shows [Qc Qd 9s 7c 4h 2d 3s] (a pair of Queens)", "mucks hand")
    mucked = mucked.replace(
        "showed [Qc Qd 9s 7c 4h 2d 3s] and lost with a pair of Queens", "mucked"
    )
    ending = ending_of(mucked)
    assert (ending.contested, ending.shown, ending.mucked) == (True, [0], [1])
    assert not ending_of(written("pokerstars", played(None, 20, "fold"))).contested


def test_our_own_muck_rule_is_reviewed_as_the_table_showed_it():
    rules, players, mucks = (
        replace(LIMIT, muck=True),
        [PlayerLabel(n, "ABC"[n]) for n in range(3)],
        0,
    )
    for seed in range(40):
        hand = random_hand(rules, [9000] * 3, Random(seed))[1][-1]
        record = record_hand([hand.view(0)], NAMES[:3], Unit(), 1)
        at_the_table = public_hand(hand.view(None), players)
        again = public_hand(history.replay(record).hands[-1].view(None), players)
        assert (again.contested, again.mucked) == (at_the_table.contested, at_the_table.mucked)
        mucks += len(again.shown) == 1 and again.contested
    assert mucks


def test_of_the_real_hands_only_those_that_all_but_one_folded_are_uncontested(real_hands):
    for played_out in map(history.replay, history.read(real_hands)):
        if played_out.status == "verified":
            last = played_out.hands[-1]
            folds = sum(isinstance(e, Moved) and e.kind == "fold" for e in last.events)
            assert bool(at_showdown(last.view(None))) == (folds < len(last.stacks) - 1)
