import pytest
from support.notation import ADA, BEN, LIMPED, NO_LIMIT, NOA, between, play, turn

from sevenstud import Action, IllegalAction

NO_RAISE = range(0)
SHORT_ALL_INS = LIMPED + "Eli calls, Ada bets 100, Ben raises to 125, Noa calls, Eli raises to {},"


def test_the_bring_in_is_twice_the_ante_and_the_first_raise_doubles_it():
    assert turn(play(NO_LIMIT, "Ada brings in")) == (BEN, 10, between(20, 495))


@pytest.mark.parametrize("opening", [11, 19, 20, 200])
def test_r11_an_opening_above_the_bring_in_is_one_bet(opening):
    assert turn(play(NO_LIMIT, f"Ada bets {opening}")) == (BEN, opening, between(2 * opening, 495))


def test_r11_the_smallest_reraise_ignores_the_raisers_remaining_stack():
    hand = play(NO_LIMIT, LIMPED + "Ada bets 100, Ben raises to 200", [500, 235, 500])
    assert turn(hand) == (NOA, 200, between(300, 485))


def test_r11_a_raise_adds_at_least_the_largest_raise_so_far():
    hand = play(
        NO_LIMIT, LIMPED + "Ada bets 10, Ben raises to 110, Noa raises to 130", [500, 500, 145]
    )
    assert turn(hand) == (ADA, 120, between(230, 485))


@pytest.mark.parametrize("chips", [101, 140, 199])
def test_r11_an_all_in_below_the_smallest_raise_is_offered(chips):
    hand = play(NO_LIMIT, LIMPED + "Ada bets 100", [500, 15 + chips, 500])
    assert turn(hand) == (BEN, 100, between(chips, chips))


@pytest.mark.parametrize("chips", [60, 100])
def test_r11_no_raise_when_calling_takes_the_whole_stack(chips):
    hand = play(NO_LIMIT, LIMPED + "Ada bets 100", [500, 15 + chips, 500])
    assert turn(hand) == (BEN, chips, NO_RAISE)


@pytest.mark.parametrize(("total", "raises"), [(199, NO_RAISE), (200, between(300, 485))])
def test_r11_short_all_ins_add_up_for_the_bettor(total, raises):
    hand = play(NO_LIMIT, SHORT_ALL_INS.format(total), [500, 140, 500, 15 + total])
    assert turn(hand) == (ADA, total - 100, raises)


def test_r11_but_not_for_the_player_who_called_the_first_of_them():
    hand = play(NO_LIMIT, SHORT_ALL_INS.format(200) + "Ada calls", [500, 140, 500, 215])
    assert turn(hand) == (NOA, 75, NO_RAISE)


def test_r11_a_short_opening_all_in_does_not_reopen_the_betting_to_a_check():
    story, stacks = LIMPED + "Ada checks, Ben bets 9,", [500, 24, 500]
    assert turn(play(NO_LIMIT, story, stacks)) == (NOA, 9, between(19, 485))
    assert turn(play(NO_LIMIT, story + "Noa calls", stacks)) == (ADA, 9, NO_RAISE)


def test_a_refusal_says_what_why_and_what_would_work():
    with pytest.raises(IllegalAction) as refusal:
        play(NO_LIMIT, LIMPED + "Ada bets 20").act(Action.raise_to(30))
    assert refusal.value.code == "bad_raise"
    assert str(refusal.value) == (
        "Cannot raise to 30: the smallest raise is to 40. "
        "You may raise to between 40 and 485, call 20, or fold."
    )


@pytest.mark.parametrize("total", [20.5, 20.0, "20", True, None, -20, 0, 10**5000], ids=type)
def test_only_a_whole_number_of_chips_can_be_bet(total):
    with pytest.raises(IllegalAction):
        play(NO_LIMIT).act(Action.raise_to(total))
