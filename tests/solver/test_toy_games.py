"""Games whose answers are in the books, set up as hands of stud."""

from dataclasses import replace

import numpy as np
import pytest
from support.late_streets import holdings, seventh
from support.notation import ADA, BEN, LIMIT, NO_LIMIT, limit, play

from sevenstud import Action, parse_cards
from sevenstud.solver import ALL_IN, Lock, solve

FOLD, CHECK, CALL, BET = Action.fold(), Action.check(), Action.call(), Action.raise_to(40)
FLUSH, NOTHING, KINGS = "Ah Jh 4h", "Jd 8s 4c", "Kd 6c 6d"
# Ada has the best hand or the worst, and Ben has one that beats only a bluff.
POLAR = {ADA: holdings(FLUSH, NOTHING), BEN: holdings(KINGS)}


def exactly(hand, ranges=POLAR, **options):
    """As in the books, nobody raises."""
    return solve(hand.view(None), ranges=ranges, target=3e-4, **{"most_bets": 1} | options)


def chance(solution, line, cards, move):
    decision = solution.at(line)
    return decision.chances[move][decision.rows_of([parse_cards(cards)])[0]]


@pytest.mark.parametrize(
    ("rules", "sizes", "bet"),
    [
        pytest.param(LIMIT, None, 40, marks=pytest.mark.slow),
        pytest.param(NO_LIMIT, [1], 30, marks=pytest.mark.slow),
        (NO_LIMIT, [0.5], 15),
        (NO_LIMIT, [0.5, 1, ALL_IN], 485),
    ],
)
def test_a_player_who_knows_who_is_ahead_bluffs_as_the_pot_odds_say(rules, sizes, bet):
    """Given the choice he bets all that he has."""
    solution, move, bluffs = (
        exactly(seventh(rules=rules), sizes=sizes),
        Action.raise_to(bet),
        bet / (30 + bet),
    )
    assert solution.values[ADA] == pytest.approx(15 * (1 + bluffs), abs=0.02)
    assert sum(solution.values.values()) == pytest.approx(30, abs=1e-3)
    assert chance(solution, [], FLUSH, move) == pytest.approx(1, abs=0.01)
    assert chance(solution, [], NOTHING, move) == pytest.approx(bluffs, abs=0.02)
    assert chance(solution, [move], KINGS, FOLD) == pytest.approx(bluffs, abs=0.02)


def test_kuhn_poker_costs_the_first_player_an_eighteenth_of_a_bet():
    """Each holds one of three cards, which pairs his other two. The pot is two bets."""
    story = """
        third    Ada [?? ??] 2h    Ben [?? ??] 2s
                 Ada brings in, Ben calls
        fourth   Ada 3c            Ben 3d
                 Ada checks, Ben checks
        fifth    Ada 7c            Ben 7d
                 Ada checks, Ben checks
        sixth    Ada 8h            Ben 8s
                 Ada checks, Ben checks
        seventh  Ada ??            Ben ??
    """
    ranges = {
        ADA: holdings("Qc 9c 4d", "Kc 9c 4d", "Ac 9c 4d"),
        BEN: holdings("Qc 9d 4h", "Kc 9d 4h", "Ac 9d 4h"),
    }
    solution = exactly(play(limit(ante=30, cap=1), story), ranges)
    assert solution.values[ADA] - 40 == pytest.approx(-40 / 18, abs=0.02)
    assert chance(solution, [CHECK], "Qc 9d 4h", BET) == pytest.approx(1 / 3, abs=0.02)
    assert chance(solution, [BET], "Kc 9d 4h", CALL) == pytest.approx(1 / 3, abs=0.02)


def test_the_high_half_gets_the_odd_chip():
    story = (
        "third  Ada [?? ??] 2h  Ben [?? ??] Kc  Noa [?? ??] Td\nAda brings in, Ben calls, Noa folds"
    )
    story += (
        "\nfourth Ada 3d Ben Kd\nfifth Ada 4c Ben 9s\nsixth Ada 7s Ben Jh\nseventh Ada ?? Ben ??\n"
    )
    hand = play(replace(LIMIT, variant="hilo"), story + "Ben checks, Ada checks," * 3)
    solution = exactly(hand, {ADA: holdings("8c Qd Th"), BEN: holdings("Qc Tc 5d")}, most_bets=0)
    assert solution.values == pytest.approx({ADA: 17, BEN: 18})


def test_against_a_player_who_never_bluffs_a_bluff_catcher_folds():
    solution = exactly(seventh(), locks=[Lock([], {BET: 0}, [parse_cards(NOTHING)])])
    assert chance(solution, [], NOTHING, BET) == 0
    assert chance(solution, [BET], KINGS, FOLD) == pytest.approx(1, abs=0.001)
    assert solution.values[ADA] == pytest.approx(15, abs=0.01)
    assert solution.exploitability <= 3e-4


@pytest.mark.parametrize(("calls", "bluffs", "value"), [(1, 0, 35), (0, 1, 30), (0.2, 1, 27)])
def test_a_lock_for_all_holdings_is_answered_by_the_best_play(calls, bluffs, value):
    solution = exactly(seventh(), locks=[Lock([BET], {CALL: calls, FOLD: 1 - calls})])
    assert chance(solution, [], NOTHING, BET) == pytest.approx(bluffs, abs=0.001)
    assert solution.values[ADA] == pytest.approx(value, abs=0.01)


@pytest.mark.slow
def test_what_a_lock_leaves_over_is_solved():
    raised = Action.raise_to(80)
    solution = exactly(seventh(), locks=[Lock([BET], {raised: 0.1}, "K6")], most_bets=2)
    assert chance(solution, [BET], KINGS, raised) == pytest.approx(0.1)
    assert 0.2 < chance(solution, [BET], KINGS, CALL) < 0.5
    assert chance(solution, [BET], "As Ad 4s", raised) != pytest.approx(0.1)


def test_each_listed_holding_may_have_its_own_chance_and_a_later_lock_counts():
    both = np.array([parse_cards(FLUSH), parse_cards(NOTHING)])
    solution = exactly(seventh(), locks=[Lock([], {BET: 1}), Lock([], {BET: [0.5, 0.25]}, both)])
    assert solution.at().frequencies == pytest.approx({CHECK: 0.625, BET: 0.375})


def test_a_bet_that_is_locked_out_still_gets_a_sensible_answer():
    solution = exactly(seventh(), locks=[Lock([], {CHECK: 1})])
    assert chance(solution, [BET], "Kd Kh Ks", FOLD) < 0.001


def test_a_size_that_is_locked_or_was_played_joins_the_tree():
    hand, odd, locked = seventh(rules=NO_LIMIT), Action.raise_to(17), Action.raise_to(23)
    solution = exactly(hand, sizes=[ALL_IN], played=[odd], locks=[Lock([], {locked: 0.5})])
    assert solution.at().moves == (CHECK, odd, locked, Action.raise_to(485))
