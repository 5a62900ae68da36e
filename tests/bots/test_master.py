from dataclasses import replace
from itertools import combinations
from random import Random

import numpy as np
import pytest
from support.late_streets import checked_to
from support.notation import NO_LIMIT, limit

from sevenstud import Action, IllegalAction, UnknownCard, arena, bots
from sevenstud.bots import master
from sevenstud.bots.range_tracker import RangeTracker, moves_by
from sevenstud.engine.faces import down_cards
from sevenstud.solver import exploitability

# Razz is the quickest to solve.
RAZZ, NO_LIMIT_RAZZ = limit(variant="razz"), replace(NO_LIMIT, variant="razz")
MASTER, PRO = bots.create("master"), bots.create("pro")


def in_turn(hand):
    return hand.view(hand.to_act)


@pytest.mark.parametrize(("street", "players"), [(3, 2), (5, 2), (6, 3), (7, 3)])
def test_until_two_are_left_on_sixth_street_it_is_the_pro(street, players):
    view = in_turn(checked_to(street, RAZZ, [500] * players)[0])
    assert MASTER.chances(view) == PRO.chances(view)


def test_a_best_response_wins_less_than_half_as_much_from_it_as_from_the_pro():
    view = checked_to(6, RAZZ, seed=4)[0].view(None)
    ranges = RangeTracker(PRO, exact=True).ranges(view, view.live)
    from_master, from_pro = (exploitability(view, bot, ranges=ranges) for bot in (MASTER, PRO))
    assert from_master < from_pro / 2


def test_one_solution_answers_a_whole_hand_and_owes_nothing_to_its_own_cards(monkeypatch):
    solved, solve = [], master.solve
    monkeypatch.setattr(master, "solve", lambda *a, **k: solved.append(a) or solve(*a, **k))
    master._solution.cache_clear()
    hand, deck = checked_to(6, RAZZ)
    while hand.options:
        view = in_turn(hand)
        blind, _ = moves_by(hand.act(view.options.stay).view(None), view.seat)[-1]
        by_move = MASTER.chances_by_holding(blind, [down_cards(view.seats[view.seat].cards)])
        assert {move: chance for move, (chance,) in by_move.items()} == MASTER.chances(view)
        hand = deck.deal(hand.act(view.options.stay))
    assert len(solved) == 2  # one for each seat


@pytest.mark.parametrize("bets", [[10], [17], [485], [23, 61], [10, 20, 30, 40, 50]])
def test_it_answers_bets_of_any_size_and_the_same_whatever_it_was_asked_before(bets):
    hand, _ = checked_to(6, NO_LIMIT_RAZZ)
    for total in bets:
        hand = hand.act(Action.raise_to(total))
    blind, _ = moves_by(hand.act(Action.call()).view(None), hand.to_act)[-1]
    holdings = list(combinations(set(range(52)) - set(blind.seen), 2))
    chances = MASTER.chances_by_holding(blind, holdings)
    assert all(map(hand.options.allows, chances)) and np.allclose(sum(chances.values()), 1)
    assert 0 < chances[Action.fold()].mean() < 1
    master._solution.cache_clear()
    again = bots.create("master").chances_by_holding(blind, holdings)
    assert all(np.array_equal(again[move], chances[move]) for move in chances)


@pytest.mark.parametrize("bets", [[10**9], list(range(10, 200, 10))])
def test_the_pro_answers_a_bet_too_large_or_a_war_too_long_to_solve(bets):
    hand, _ = checked_to(6, NO_LIMIT_RAZZ, [10**12] * 2)
    for total in bets:
        hand = hand.act(Action.raise_to(total))
    assert MASTER.chances(in_turn(hand)) == PRO.chances(in_turn(hand))


def test_with_no_cap_it_answers_more_raises_than_its_tree_has():
    hand, _ = checked_to(6, limit(variant="razz", cap=None))
    for total in range(40, 280, 40):
        hand = hand.act(Action.raise_to(total))
        assert hand.options.allows(MASTER.act(in_turn(hand), Random(1)))


def test_it_says_what_it_cannot_judge():
    hand, _ = checked_to(6, RAZZ)
    with pytest.raises(IllegalAction, match="turn"):
        MASTER.chances(hand.view(1 - hand.to_act))
    with pytest.raises(UnknownCard):
        MASTER.chances(moves_by(hand.act(Action.check()).view(None), hand.to_act)[-1][0])


@pytest.mark.slow
def test_in_the_arena_its_play_follows_from_the_seed():
    def won(jobs):
        match = arena.run(["master", "rookie"], hands=100, seed=1, rules=NO_LIMIT_RAZZ, jobs=jobs)
        return match.standings[0].big_bets_per_100

    assert won(1) == won(2)
