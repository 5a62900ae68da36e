"""The coach where two players are left on sixth or seventh street."""

from dataclasses import replace
from itertools import cycle

import pytest
from support.advice import QUICK, check_advice
from support.notation import LIMIT, LIMPED, NO_LIMIT, play

from sevenstud import Action, parse_cards
from sevenstud.bots import likely_hands
from sevenstud.solver import solve
from sevenstud.study.coach.coach import Coach

FOLD, CHECK, CALL, BET = Action.fold(), Action.check(), Action.call(), Action.raise_to(40)
RAZZ = replace(LIMIT, variant="razz")
NO_LIMIT_RAZZ = replace(NO_LIMIT, variant="razz")
# Razz is solved by ranks, so these are quick.
STORY = """
    third    Ada [{}] 2h    Ben [{}] 7c
             Ben brings in, Ada completes to 20, Ben calls
    fourth   Ada 4h         Ben 5d
             Ada bets 20, Ben calls
    fifth    Ada Kc         Ben 9s
             Ben bets 40, Ada calls
    sixth    Ada Jh         Ben Qd
"""


def razz(story, ada="?? ?? ??", ben="?? ?? ??", rules=RAZZ):
    last = f"seventh Ada {ada[6:]} Ben {ben[6:]}\n"
    return play(rules, STORY.format(ada[:5], ben[:5]) + last + story, [2000] * 2)


def no_limit_razz(story, stacks, ada="?? ??", ben="?? ??"):
    return play(
        NO_LIMIT_RAZZ, STORY.replace("completes", "raises").format(ada, ben) + story, stacks
    )


def advice_on(hand, made=None, coach=None):
    view = hand.view(hand.to_act)
    advice = (coach or Coach()).advise(view, made)
    check_advice(view, advice)
    return advice


def test_the_values_are_those_of_a_solution_from_the_start_of_sixth_street():
    start = razz("").view(None)
    decision = solve(start, ranges=likely_hands(start), target=0.001).at([BET])
    (row,) = decision.rows_of([parse_cards("As 6d")])
    advice = advice_on(razz("Ben bets 40", ada="As 6d ??"))
    assert advice.solved and advice.exploitability <= 0.001
    for move, rating in advice.ratings.items():
        assert rating.value == pytest.approx(decision.values[move][row] / 40, abs=0.001)
        assert rating.chance == pytest.approx(decision.chances[move][row], abs=0.001)


def test_only_two_players_on_a_late_street_are_solved():
    three = play(LIMIT, LIMPED + "Ada checks, Ben checks, Noa checks," * 2)
    assert not advice_on(three, coach=Coach(QUICK)).solved
    two = three.act(BET).act(FOLD)
    assert advice_on(two, coach=Coach(replace(QUICK, target=0.01, updates=10**8))).solved


@pytest.mark.parametrize(
    ("story", "cards", "move", "words"),
    [
        ("", {"ben": "As 3d 4c"}, BET, "so a bet is for value"),
        ("", {"ben": "7d 5c 9d"}, BET, "so a bet is a bluff"),
        ("Ben bets 40", {"ada": "As 3d Qh"}, CALL, "Your hand is a bluff-catcher"),
    ],
)
def test_a_reason_names_the_part_that_the_hand_plays(story, cards, move, words):
    assert words in advice_on(razz("Ben bets 40, Ada calls," + story, **cards)).why(move)


def test_open_trips_do_not_fold_to_a_raise_so_the_bluff_is_not_advised():
    story = """
        third    Ada [6c 6d] 2h    Ben [?? ??] Kc
                 Ada brings in, Ben completes to 20, Ada calls
        fourth   Ada 9h            Ben Kd
                 Ben bets 20, Ada calls
        fifth    Ada 5h            Ben 4s
                 Ben bets 40, Ada calls
        sixth    Ada Jh            Ben Kh
                 Ben bets 40
    """
    advice = advice_on(play(LIMIT, story))
    assert advice.best == FOLD
    assert advice.ratings[Action.raise_to(80)].grade in ("mistake", "blunder")


def test_a_holding_that_the_pro_would_have_folded_is_judged_and_so_is_each_slip():
    coach, cards = Coach(), {"ada": "Kd Kh Js"}
    assert advice_on(razz("Ben bets 40", **cards), CALL, coach).ratings[CALL].loss > 0.5
    later = razz("Ben bets 40, Ada calls, Ben bets 40", **cards)
    advice = advice_on(later, CALL, coach)
    assert (advice.solved, advice.ratings[CALL].loss) == (True, pytest.approx(1, abs=0.1))
    assert advice == advice_on(later, CALL)


def test_a_move_that_the_solver_never_makes_is_said_to_leave_a_guess():
    story = """
        third    Ada [?? ??] Kh    Ben [As 3d] 7c
                 Ada brings in, Ben calls
        fourth   Ada Kd            Ben 5d
                 Ben checks, Ada checks
        fifth    Ada Qc            Ben 4s
                 Ben checks, Ada checks
        sixth    Ada Qh            Ben 2d
                 Ben bets 40, Ada raises to 80
    """
    advice = advice_on(play(RAZZ, story))
    assert advice.remark.key == "why.rare_move" and advice.tolerance == 1
    assert advice_on(razz("Ben bets 40", ada="As 6d ??")).remark is None


def test_with_no_cap_a_raise_is_rated_however_many_have_gone_in():
    war = "Ben checks, Ada checks,"
    war += "Ben bets 40, Ada raises to 80, Ben raises to 120, Ada raises to 160"
    advice = advice_on(razz(war, ben="As 3d 2c", rules=replace(RAZZ, cap=None)))
    assert advice.solved and advice.best == Action.raise_to(200)


def test_in_no_limit_the_sizes_that_were_really_bet_are_solved_and_rated():
    hand, made = no_limit_razz("Ben bets 17", [102, 500], ada="As 6d"), Action.call()
    assert advice_on(hand, made).ratings[CALL].value == pytest.approx(
        (advice_on(hand).equity * 204 - 17) / 10, abs=0.002
    )
    hand, made = no_limit_razz("Ben bets 17", [500] * 2, ada="As 6d"), Action.raise_to(51)
    advice = advice_on(hand, made)
    assert advice.solved and made in advice.ratings


def test_the_deepest_stacks_are_solved_as_exactly_as_any():
    advice = advice_on(no_limit_razz("", [10**12] * 2, ben="As 3d"))
    assert advice.solved and advice.exploitability < 0.002
    assert advice.ratings[FOLD].grade == "blunder"


def test_a_solution_that_is_too_rough_gives_way_to_an_estimate():
    hand = razz("", ben="As 3d ??")
    assert advice_on(hand, coach=Coach(QUICK)).solved
    assert not advice_on(hand, coach=Coach(replace(QUICK, updates=300_000))).solved


def test_a_long_raising_war_is_estimated():
    raises = [
        f"{name} raises to {total}"
        for name, total in zip(cycle(["Ada", "Ben"]), range(80, 900, 40))
    ]
    hand = razz(", ".join(["Ben bets 40", *raises]), ben="As 3d ??", rules=replace(RAZZ, cap=None))
    assert not advice_on(hand, coach=Coach(QUICK)).solved


def test_chips_that_cannot_be_called_change_nothing():
    short, deep = [
        advice_on(no_limit_razz(f"Ben bets {stack - 85}", [110, stack], ada="Kd Qh"))
        for stack in (125, 100_000)
    ]
    assert short.solved and deep.tolerance == pytest.approx(short.tolerance)
    assert deep.ratings[CALL].value == pytest.approx(short.ratings[CALL].value, abs=0.05)


def test_an_unusual_size_is_read_as_the_only_one_that_he_uses():
    """Beside the usual sizes the solver would hardly ever choose this one."""
    advice = advice_on(no_limit_razz("Ben checks, Ada bets 340", [10_000] * 2, ben="As 6d"))
    assert advice.solved and advice.remark is None
