from itertools import permutations

import pytest
from support.notation import ADA, BEN, LIMIT, LIMPED, NO_LIMIT, NOA, between, limit, play, turn

from sevenstud import Action, Hand, IllegalAction, Options, UnknownCard, parse_cards


def test_r5_the_low_card_may_bring_in_or_complete_but_not_fold():
    hand = play(LIMIT)
    assert hand.to_act == ADA
    assert hand.options == Options(may_fold=False, must_open=True, to_call=10, raise_to=(20,))
    for move in (Action.fold(), Action.check(), Action.call()):
        with pytest.raises(IllegalAction) as refusal:
            hand.act(move)
        assert refusal.value.code == "must_open"


def test_r5_clubs_are_lowest_and_aces_are_high():
    assert play(LIMIT, "third  Ada [Kc Kd] Ac   Ben [Qc Qd] 2s   Noa [Jc Jd] 2c").to_act == NOA


@pytest.mark.parametrize("doors", list(permutations(["5c", "5d", "5h", "5s"], 2)))
def test_r5_suits_rank_alphabetically(doors):
    hand = play(LIMIT, "third  Ada [?? ??] {}   Ben [?? ??] {}".format(*doors))
    assert hand.to_act == doors.index(min(doors))


def test_r5_in_no_limit_the_low_card_may_open_for_anything_above_the_bring_in():
    assert turn(play(NO_LIMIT)) == (ADA, 10, between(11, 495))


def test_r5_a_bring_in_equal_to_the_small_bet_leaves_the_opener_nothing_more():
    assert turn(play(limit(bring_in=20))) == (ADA, 20, ())


@pytest.mark.parametrize("chips", range(11, 20))
def test_r5_the_low_card_may_open_all_in_between_the_bring_in_and_the_small_bet(chips):
    assert turn(play(LIMIT, "", [5 + chips, 500, 500])) == (ADA, 10, (chips,))


@pytest.mark.parametrize(("rules", "bets"), [(LIMIT, (20,)), (NO_LIMIT, between(10, 485))])
def test_r6_a_called_bring_in_ends_the_round_and_the_next_opener_may_fold_for_free(rules, bets):
    hand = play(rules, LIMPED)
    assert (hand.street, hand.to_act) == (4, ADA)
    assert hand.options == Options(may_fold=True, must_open=False, to_call=0, raise_to=bets)


def test_r7_the_completion_is_the_first_of_four_bets():
    story = "Ada brings in, Ben completes to 20, Noa raises to 40, Ada raises to 60,"
    assert turn(play(LIMIT, story + "Ben raises to 80")) == (NOA, 40, ())


def test_r7_a_bring_in_equal_to_the_small_bet_is_the_first_bet():
    story = "Ada brings in, Ben raises to 40, Noa raises to 60, Ada raises to 80"
    assert turn(play(limit(bring_in=20), story)) == (BEN, 40, ())


def test_a_completion_and_a_raise_are_both_counted_in_the_pot():
    story = "Ada brings in, Ben completes to 20, Noa raises to 40, Ada folds, Ben calls, Ben folds"
    assert play(LIMIT, story).result.net == (-15, -45, 60)


@pytest.mark.parametrize("rules", [LIMIT, NO_LIMIT])
@pytest.mark.parametrize("stack", [1, 5])
def test_r8_an_all_in_low_card_passes_the_turn_and_the_next_may_fold(rules, stack):
    hand = play(rules, "", [stack, 500, 500, 500])
    for seat in (BEN, NOA):
        options = hand.options
        assert (hand.to_act, options.may_fold, options.must_open) == (seat, True, True)
        assert options.to_call == 10
        assert not options.allows(Action.check())
        hand = hand.act(Action.fold())


def test_r8_with_three_players():
    hand = play(LIMIT, "", [5, 500, 500])
    assert (hand.to_act, hand.options) == (BEN, Options(True, True, 10, (20,)))


def test_r8_the_turn_passes_clockwise_and_not_to_the_next_lowest_card():
    story = "third  Ada [?? ??] 3c   Ben [?? ??] 2c   Noa [?? ??] As"
    assert play(LIMIT, story, [500, 5, 500]).to_act == NOA


@pytest.mark.parametrize("chips", [1, 3, 9])
def test_r9_a_short_bring_in_is_called_in_full(chips):
    stacks = [5 + chips, 500, 500]
    assert play(LIMIT, "", stacks).options.to_call == chips
    assert turn(play(LIMIT, "Ada brings in", stacks)) == (BEN, 10, (20,))
    assert turn(play(NO_LIMIT, "Ada brings in", stacks)) == (BEN, 10, between(20, 495))


def test_r9_the_part_of_a_full_call_that_nobody_matched_goes_back():
    hand = play(LIMIT, "Ada brings in, Ben calls, Noa folds", [8, 500, 500])
    assert hand.result.net == (13, -8, -5)


def test_r2_cards_go_out_one_at_a_time_from_seat_0():
    hand = Hand.start(LIMIT, [500, 500]).deal(parse_cards("2c 3c 4c 5c 6c 7c"))
    assert hand.view(ADA).seats[ADA].cards == parse_cards("2c 4c 6c")
    assert hand.view(BEN).seats[BEN].cards == parse_cards("3c 5c 7c")


def test_an_unknown_door_card_is_not_guessed():
    with pytest.raises(UnknownCard):
        play(LIMIT, "third  Ada [?? ??] ??   Ben [?? ??] 2c")
