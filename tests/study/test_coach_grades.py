"""From made-up gains to values, losses and grades."""

import numpy as np
import pytest
from support.notation import LIMIT

from sevenstud import Action
from sevenstud.study.coach.grades import rate

FOLD, CHECK, CALL, RAISE = Action.fold(), Action.check(), Action.call(), Action.raise_to(80)
DEALS = 400


def rated(chances=None, **moves):
    """Each move has a mean and its standard error, in big bets. Their luck is unrelated."""
    names = {"fold": FOLD, "check": CHECK, "call": CALL, "bet": RAISE}
    rows = [
        mean + error * DEALS**0.5 * np.resize(np.repeat([1, -1], 2**row), DEALS)
        for row, (mean, error) in enumerate(moves.values())
    ]
    mix = {names[name]: (chances or {}).get(name, 0) for name in moves}
    luck, futile = np.zeros((len(rows), DEALS)), {FOLD} if Action.check() in mix else set()
    return rate(LIMIT, mix, LIMIT.big_bet * np.array(rows), luck, futile)


@pytest.mark.parametrize(
    ("value", "grade"),
    [(0.5, "good"), (-0.04, "good"), (-0.06, "inaccuracy"), (-0.21, "mistake"), (-20, "blunder")],
)
@pytest.mark.parametrize("chance", [0, 1])
def test_the_grade_follows_from_the_loss_whatever_the_pro_does(value, grade, chance):
    ratings = rated({"call": chance, "fold": 1 - chance}, fold=(0, 0), call=(value, 0.01))
    call = ratings.by_move[CALL]
    assert (call.grade, call.loss) == (grade, 0 if grade == "good" else pytest.approx(-value))
    assert ratings.best == (CALL if value > 0 else FOLD)


def test_among_moves_that_cannot_be_told_apart_the_best_is_the_pros_usual_one():
    values = {"fold": (0, 0), "call": (1, 0.05), "bet": (0.9, 0.05)}
    assert rated({"bet": 0.7, "call": 0.3}, **values).best == RAISE
    assert rated({"bet": 0.3, "call": 0.7}, **values).best == CALL
    assert rated({"fold": 1}, **values).best == CALL


def test_a_lucky_estimate_is_not_crowned_and_neither_blames_nor_excuses_the_others():
    ratings = rated({"fold": 1}, fold=(0, 0), call=(0.3, 0.02), bet=(3, 2))
    fold, call, bet = ratings.by_move.values()
    assert (ratings.best, call.loss) == (CALL, 0) and 0.3 < bet.value < 0.35
    assert (fold.loss, fold.grade) == (bet.value, "mistake")


def test_a_lead_that_is_nearly_clear_is_shown_in_part():
    fold, call = rated({"fold": 1}, fold=(0, 0), call=(0.44, 0.2)).by_move.values()
    assert (call.value, fold.grade) == (pytest.approx(0.22, abs=0.01), "good")


@pytest.mark.parametrize(("value", "error"), [(-0.49, 0.21), (-0.04, 0.05)])
def test_a_call_that_shows_a_loss_of_chips_is_never_named_before_a_fold(value, error):
    assert rated({"call": 1}, fold=(0, 0), call=(value, error)).best == FOLD


def test_a_move_that_is_barely_better_than_a_fault_is_not_named():
    ratings = rated({"call": 1}, fold=(0, 0), call=(0.04, 0.3), bet=(0.5, 0.01))
    assert (ratings.best, ratings.by_move[CALL].grade) == (RAISE, "good")


def test_a_rough_estimate_is_crowned_once_its_lead_is_clear():
    ratings = rated({"call": 1}, fold=(0, 0), call=(0.3, 0.02), bet=(6, 2))
    assert (ratings.best, ratings.by_move[CALL].loss) == (RAISE, pytest.approx(5.7))


def test_a_rough_estimate_gets_no_better_grade_than_a_higher_value():
    _, call, bet = rated(fold=(0, 0), call=(-0.1, 0.01), bet=(-0.15, 0.2)).by_move.values()
    assert (call.grade, bet.grade) == ("inaccuracy", "inaccuracy")


def test_luck_excuses_no_loss_the_size_of_a_blunder():
    grades = [rated(fold=(0, 0), call=(value, 30)).by_move[CALL].grade for value in (-0.5, -20)]
    assert grades == ["good", "blunder"]


@pytest.mark.parametrize(
    ("moves", "wrong"),
    [
        ({"fold": (0, 0), "call": (-0.001, 0)}, CALL),
        ({"fold": (0, 0), "call": (0.001, 0)}, FOLD),
        ({"fold": (0, 0), "check": (0.01, 0.02)}, FOLD),
        ({"fold": (0, 0), "check": (-0.03, 0.02)}, FOLD),
        ({"fold": (0, 0), "check": (3, 0), "bet": (3.01, 0.0004)}, CHECK),
    ],
)
def test_a_move_that_is_wrong_for_certain_is_at_least_an_inaccuracy(moves, wrong):
    assert rated(**moves).by_move[wrong].grade == "inaccuracy"


def test_a_fold_is_not_wrong_for_certain_beside_a_bluff_that_only_began_well():
    gains = np.array([[0] * 100 + [np.nan] * 100, [40] * 150 + [-100] * 50])
    assert rate(LIMIT, {FOLD: 1, RAISE: 0}, gains, 0 * gains, set()).by_move[FOLD].grade == "good"


def test_a_free_check_is_never_worth_less_than_a_fold():
    ratings = rated({"check": 1}, fold=(0, 0), check=(-1, 0))
    assert (ratings.best, ratings.by_move[CHECK].value) == (CHECK, 0)


def test_only_the_moves_that_may_yet_be_good_are_played_on():
    assert rated(fold=(0, 0), call=(1, 0.1), bet=(0.9, 0.1)).in_doubt == [CALL, RAISE]
    assert rated(fold=(0, 0), call=(1, 0.01), bet=(-3, 0.1)).in_doubt == []
