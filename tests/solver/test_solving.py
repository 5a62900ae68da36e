"""What `solve` takes and refuses, and a solution as a strategy and a bot."""

from dataclasses import replace
from itertools import combinations
from random import Random

import numpy as np
import pytest
from support.late_streets import holdings, seventh, sixth
from support.notation import ADA, BEN, LIMIT, LIMPED, NO_LIMIT, limit, play

from sevenstud import Action, StudError, parse_cards
from sevenstud.bots import likely_hands
from sevenstud.cards import DECK
from sevenstud.engine.recorded import deal_unseen_boards
from sevenstud.solver import ALL_IN, Lock, exploitability, solve

FOLD, CHECK, CALL, BET = Action.fold(), Action.check(), Action.call(), Action.raise_to(40)
ANY = {ADA: "**", BEN: "**"}
RAZZ = replace(LIMIT, variant="razz")
RAZZ_STORY = """
    third    Ada [?? ??] 2h    Ben [?? ??] 7c
             Ben brings in, Ada calls
    fourth   Ada 4h            Ben 5d
             Ada checks, Ben checks
    fifth    Ada 8c            Ben 3s
             Ben checks, Ada checks
    sixth    Ada Jh            Ben Qd
"""


def roughly(view, **options):
    return solve(view, **{"ranges": ANY, "target": 0.5} | options)


def weights_of(view, given):
    return roughly(view, ranges={ADA: given, BEN: "**"}, most_updates=1).at().weights


def test_a_range_means_the_same_as_text_as_pairs_and_as_whole_holdings():
    view, aces = seventh().view(None), list(combinations(parse_cards("Ac Ad Ah As"), 2))
    lasts = [card for card in DECK if card not in view.seen]
    whole = {(*pair, last): 2 for pair in aces for last in lasts if last not in pair}
    expected = weights_of(view, "AA")
    assert np.count_nonzero(expected) == 6 * 40 + 4
    for same in ("aa 2h 9h", dict.fromkeys(aces, 1), whole, whole | holdings("2h As Ad")):
        assert weights_of(view, same) == pytest.approx(expected)


def test_a_seats_own_cards_are_no_part_of_a_solution():
    hand = seventh(ada="Ah Jh 4h")
    assert roughly(hand.view(ADA)).values == roughly(hand.view(None)).values


def test_a_free_fold_is_left_out():
    solution = roughly(seventh().view(None))
    assert solution.at().moves == (CHECK, BET)
    assert solution.at([BET]).moves == (FOLD, CALL, Action.raise_to(80))


def test_threads_change_nothing():
    one, two = [
        roughly(sixth().view(None), most_updates=5_000_000, threads=count) for count in (1, 2)
    ]
    assert (one.values, one.exploitability) == (two.values, two.exploitability)
    assert np.array_equal(one.at([BET, CALL]).values[BET], two.at([BET, CALL]).values[BET])


def test_razz_goes_by_ranks_unless_a_range_or_a_lock_names_a_suit():
    view = play(RAZZ, RAZZ_STORY).view(None)
    by_rank = roughly(view, ranges=likely_hands(view), most_updates=1)
    assert by_rank.cells < 120_000
    assert roughly(view, ranges={ADA: "AsL", BEN: "**"}, most_updates=1).cells > 3_000_000
    assert roughly(view, locks=[Lock([], {BET: 1}, "As*")], most_updates=1).cells > 3_000_000


def test_it_plays_well_a_holding_that_is_outside_its_range():
    solution = solve(seventh().view(None), ranges={ADA: "(88,TT)", BEN: "K*"})
    quads = seventh("Ada checks, Ben bets 40", ada="9d 9s 4c").view(ADA)
    assert solution.chances(quads)[FOLD] < 0.001
    assert solution.act(quads, Random(1)) != FOLD


def test_a_bet_of_a_size_that_it_lacks_is_answered_by_solving_again():
    start, ranges = seventh(rules=NO_LIMIT).view(None), {ADA: "hh,J8", BEN: "K6"}
    solution = roughly(start, ranges=ranges, sizes=[1])
    again = roughly(start, ranges=ranges, sizes=[1], played=[Action.raise_to(17)])
    view = seventh("Ada bets 17", NO_LIMIT, ben="Kd 6c 6d").view(BEN)
    assert solution.chances(view) == again.chances(view)
    assert view.options.allows(solution.act(view, Random(1)))
    assert Action.raise_to(17) not in solution.at().moves


def test_solving_again_later_keeps_the_play_so_far_and_the_locks_to_come():
    start, odd = seventh(rules=NO_LIMIT).view(None), Action.raise_to(17)
    ranges = {ADA: holdings("Ah Jh 4h", "Jd 8s 4c"), BEN: holdings("Kd 6c 6d", "Td 8d 4d")}
    always_bets_a_flush = Lock([], {CHECK: 0}, holdings("Ah Jh 4h"))
    never_raises = Lock([CHECK, Action.raise_to(30)], {Action.raise_to(120): 0})
    solution = roughly(start, ranges=ranges, sizes=[1], locks=[always_bets_a_flush, never_raises])
    view = seventh("Ada checks, Ben bets 17", NO_LIMIT, ada="Jd 8s 4c").view(ADA)
    assert odd not in solution.at([CHECK]).moves
    assert sum(solution.chances(view).values()) == pytest.approx(1)
    (branch,) = solution._branches.values()
    assert branch.at([odd]).weights[branch.at([odd]).rows_of(list(ranges[ADA]))[0]] < 1e-6
    assert branch.at([Action.raise_to(30)]).frequencies[Action.raise_to(120)] == 0


def test_suits_that_can_make_no_flush_are_solved_as_one_and_to_the_same_end():
    """Neither board has two clubs or two spades."""
    view, nearly_any = seventh().view(None), likely_hands(seventh().view(None))[BEN]
    nearly_any = {cards: 1 + 0.001 * cards[0].suit for cards in nearly_any}
    quick, whole = (solve(view, ranges=ANY | each) for each in ({}, {BEN: nearly_any}))
    assert quick.cells < whole.cells / 2
    assert quick.values[ADA] == pytest.approx(whole.values[ADA], abs=0.003 * view.pot)
    assert exploitability(view, quick, ranges=ANY | {BEN: nearly_any}) < 0.004


@pytest.mark.parametrize(
    ("stack", "played", "totals"),
    [
        (10**15, [], [15, 30]),
        (70, [], [15, 30, 55]),
        (500, [16], [16, 30]),
        (500, [485], [15, 30, 485]),
    ],
)
def test_the_usual_sizes_have_a_short_all_in_and_give_way_to_a_near_one(stack, played, totals):
    view = seventh(rules=NO_LIMIT, stacks=[stack] * 2).view(None)
    solution = roughly(view, played=list(map(Action.raise_to, played)), most_updates=1)
    assert [move.to for move in solution.at().moves[1:]] == totals


def test_the_deepest_stacks_are_solved_as_well_as_any_but_their_all_in_is_refused():
    view = play(replace(NO_LIMIT, variant="razz"), RAZZ_STORY, [10**15] * 2).view(None)
    solution = solve(view, ranges=ANY)
    assert solution.exploitability <= 0.003 and solution.iterations < 300
    with pytest.raises(StudError, match="could grow"):
        solve(view, ranges=ANY, sizes=[ALL_IN])


def test_a_recorded_raise_to_all_that_the_opponent_has_takes_the_all_ins_place():
    view, played = seventh(rules=NO_LIMIT, stacks=[500, 65]).view(None), [20, 40, 50]
    solution = roughly(view, played=list(map(Action.raise_to, played)))
    assert solution.at([Action.raise_to(20), BET]).moves == (FOLD, CALL, Action.raise_to(50))
    measured = exploitability(view, solution, ranges=ANY)
    assert measured == pytest.approx(solution.exploitability, abs=1e-5)


def test_progress_can_stop_it():
    def stop(done, expected):
        assert done < expected
        if done == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        roughly(seventh().view(None), progress=stop)


def with_an_unknown_up_card():
    story = "third Ada [?? ??] 2h Ben [?? ??] Kc\nfourth Ada 9h Ben 7d\nfifth Ada 9c Ben 3s\n"
    hand = play(LIMIT, story + "Ada brings in, Ben calls, checked down")
    return deal_unseen_boards(hand, parse_cards("5h ??"), ADA)


@pytest.mark.parametrize(
    ("hand", "code", "way_out"),
    [
        (lambda: play(LIMIT, "Ada brings in", [500] * 2), "too_early", "sixth or seventh"),
        (
            lambda: play(LIMIT, LIMPED + "Ada checks, Ben checks, Noa checks," * 2),
            "player_count",
            "only two",
        ),
        (lambda: seventh("checked down"), "nobody_to_act", "from a decision"),
        (with_an_unknown_up_card, "unknown_card", "Fill in"),
        (lambda: sixth(rules=limit(cap=None), stacks=[10**9] * 2), "tree_too_large", "fewer bets"),
    ],
)
def test_a_spot_that_it_cannot_take_is_refused_with_what_would_work(hand, code, way_out):
    with pytest.raises(StudError, match=way_out) as refusal:
        roughly(hand().view(None))
    assert refusal.value.code == code


def test_with_no_cap_a_limit_on_the_bets_makes_any_stacks_solvable():
    view = seventh(rules=limit(cap=None), stacks=[10**9] * 2).view(None)
    assert roughly(view, most_bets=4).values == roughly(seventh().view(None)).values


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"ranges": {ADA: "**"}}, "bad_range"),
        ({"ranges": ["**", "**"]}, "bad_range"),
        *[
            ({"ranges": {ADA: given, BEN: "AsAd"}}, code)
            for given, code in [
                ("AZ", "bad_range"),
                ("******A", "bad_range"),
                (7, "bad_range"),
                ({(0, 1): -1}, "bad_range"),
                ({(0, 1): float("nan")}, "bad_range"),
                ({(0, 1): "many"}, "bad_range"),
                ({"AsKs": 1}, "bad_card"),
                ({(0, 52): 1}, "bad_card"),
                ({(0, None): 1}, "bad_card"),
                ({(0, 1, 3): 1}, "bad_card"),
                ({(0, 0): 1}, "duplicate_card"),
                ({}, "empty_range"),
                ({(0, 1): 0}, "empty_range"),
                ("AAKs", "empty_range"),
                (holdings("2h 9h"), "empty_range"),
                ("As*", "empty_range"),
            ]
        ],
        ({"sizes": [0]}, "bad_size"),
        ({"sizes": 0.5}, "bad_size"),
        ({"sizes": ["pot"]}, "bad_size"),
        ({"target": 0}, "bad_target"),
        ({"threads": 0}, "bad_amount"),
        ({"played": ["check"]}, "bad_action"),
        ({"played": [CALL]}, "nothing_to_call"),
        ({"locks": [((), {CHECK: 1})]}, "bad_lock"),
        ({"locks": Lock([], {CHECK: 1})}, "bad_lock"),
        ({"locks": [Lock([CHECK] * 2, {BET: [1, 0]}, [(51, 47), (51, 46)])]}, "bad_lock"),
        ({"locks": [Lock([], {CHECK: 0.7, BET: 0.7})]}, "bad_lock"),
        ({"locks": [Lock([], {CHECK: 0.2, BET: 0.2})]}, "bad_lock"),
        ({"locks": [Lock([], {CHECK: -1})]}, "bad_lock"),
        ({"locks": [Lock([], {CHECK: [1, 0]})]}, "bad_lock"),
        ({"locks": [Lock([], {CHECK: 1}, "2h*")]}, "bad_lock"),
        ({"locks": [Lock([BET, FOLD], {CHECK: 1})]}, "no_such_node"),
    ],
)
def test_bad_input_is_refused(options, code):
    with pytest.raises(StudError) as refusal:
        roughly(sixth().view(None), **options)
    assert refusal.value.code == code


@pytest.mark.parametrize(
    ("ask", "code"),
    [
        (lambda solution: solution.at([CALL]), "no_such_node"),
        (lambda solution: solution.at([CHECK, CHECK]), "no_such_node"),
        (lambda solution: solution.at().folds_to(CHECK), "bad_action"),
        (lambda solution: solution.chances(seventh().view(ADA)), "unknown_card"),
        (lambda solution: solution.chances(seventh().view(None)), "not_your_turn"),
        (lambda solution: solution.chances(sixth(ada="As Ad").view(ADA)), "other_hand"),
        (
            lambda s: s.chances_by_holding(seventh().view(ADA), [parse_cards("2h As Ad")]),
            "bad_card",
        ),
        (lambda solution: exploitability(solution.view, "pro", ranges=ANY), "bad_strategy"),
    ],
)
def test_a_question_that_a_solution_cannot_answer_is_refused(ask, code):
    with pytest.raises(StudError) as refusal:
        ask(roughly(seventh().view(None), most_updates=1))
    assert refusal.value.code == code


def test_a_strategy_whose_chances_do_not_add_up_is_not_measured():
    class Half:
        def chances_by_holding(self, view, rows):
            return {view.options.stay: np.full(len(rows), 0.5)}

    with pytest.raises(StudError, match="add up to 1"):
        exploitability(seventh().view(None), Half(), ranges=ANY)
