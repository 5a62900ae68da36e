import pytest
from support.notation import ADA, BEN, LIMIT, LIMPED, NO_LIMIT, NOA, THREE_WAY_SPLIT, play
from support.random_play import all_cards, eight_handed

from sevenstud import Award, Pot, Returned, StudError, parse_cards


def test_r4_a_short_ante_wins_only_what_it_matched():
    hand = play(LIMIT, "Ben brings in, Noa calls, checked down", [2, 500, 500])
    assert hand.result.net == (4, 11, -15)


@pytest.mark.parametrize("rules", [LIMIT, NO_LIMIT])
@pytest.mark.parametrize(
    ("stacks", "won"), [([5, 500], 5), ([500, 5], 5), ([500, 2], 2), ([1, 4], 1)]
)
def test_r13_an_ante_that_puts_one_of_two_players_all_in_ends_the_betting(rules, stacks, won):
    assert play(rules, "", stacks).result.net == (won, -won)


def test_r13_the_last_player_with_chips_need_not_bring_in():
    assert play(LIMIT, "Ben folds", [5, 500, 500]).result.net == (10, -5, -5)


def test_r13_free_folds_cannot_orphan_a_side_pot():
    hand = play(LIMIT, "Ada brings in, Ben completes to 20, Noa calls, Ben folds", [15, 500, 500])
    assert hand.result.net == (30, -25, -5)


def test_r15_an_all_in_player_stays_in_the_main_pot_to_the_end():
    hand = play(LIMIT, LIMPED + "Ben bets 20, Noa calls, checked down", [15, 500, 500])
    assert hand.result.net == (30, 5, -35)


def test_r15_the_second_best_hand_takes_the_side_pot():
    hand = play(LIMIT, "Ada brings in, Ben completes to 20, Noa calls", [15, 25, 500])
    assert hand.result.net == (30, -5, -25)
    assert hand.result.pots == (
        Pot(45, (ADA, BEN, NOA), (Award(ADA, 45),)),
        Pot(20, (BEN, NOA), (Award(BEN, 20),)),
    )


def test_r15_an_uncalled_bet_goes_back_before_the_pots_are_built():
    hand = play(NO_LIMIT, "Ada bets 400, Ben calls, Noa folds", [500, 105, 500])
    assert Returned(ADA, 300) in hand.events
    assert [pot.amount for pot in hand.result.pots] == [215]


def test_r15_a_folded_players_chips_cut_no_pot():
    story = "Ada brings in, Ben completes to 20, Noa calls, Ada folds, checked down"
    assert [pot.amount for pot in play(LIMIT, story).result.pots] == [65]


def test_side_pots_show_once_a_round_is_over():
    view = play(
        LIMIT, "Ada brings in, Ben completes to 20, Noa calls, Ben bets 20", [15, 500, 500]
    ).view(None)
    assert view.pots == (Pot(45, (ADA, BEN, NOA)), Pot(20, (BEN, NOA)))
    assert view.pot == 85


def test_r16_the_odd_chip_goes_to_the_highest_card_by_suit():
    story = """
        third    Ada [Qh Jh] Kc    Ben [Qd Jd] Ks    Noa [4c 4d] 5h
                 Noa brings in, Ada calls, Ben calls
        fourth   Ada Td            Ben Tc            Noa 7h
                 Ada checks, Ben checks, Noa folds
        fifth    Ada 9d            Ben 9c
        sixth    Ada 2c            Ben 2d
        seventh  Ada 3h            Ben 3s
                 checked down
    """
    assert play(LIMIT, story).result.net == (7, 8, -15)


def test_r16_odd_chips_go_one_each_and_cards_that_do_not_play_count():
    assert play(LIMIT, THREE_WAY_SPLIT).result.net == (1, 2, 2, -5)


@pytest.mark.parametrize(
    ("folds", "is_short"),
    [({}, True), ({6: 1}, True), ({6: 3}, True), ({6: 4}, False), ({4: 1}, True), ({3: 1}, False)],
)
def test_r3_a_short_deck_gives_one_common_card(folds, is_short):
    hand = eight_handed(folds)[-1]
    view = hand.view(None)
    assert (view.common is not None) == is_short
    assert {len(all_cards(hand)[seat]) for seat in hand.live} == {6 if is_short else 7}
    best = max(view.ranking(seat) for seat in hand.live)
    assert all(view.ranking(award.seat) == best for award in hand.result.pots[0].awards)


UNSHOWN = """
    third    Ada [?? ??] 2c    Ben [Kc Kd] 3c
             Ada brings in, Ben calls
    fourth   Ada 9h            Ben 8h
    fifth    Ada 9s            Ben 8s
    sixth    Ada 4d            Ben 5d
    seventh  Ada ??            Ben 7s
             checked down
"""


def test_a_result_waits_for_the_cards_that_decide_it():
    hand = play(LIMIT, UNSHOWN)
    assert hand.result is None
    assert hand.reveal(ADA, parse_cards("Ac Ad")).result is None
    assert hand.reveal(ADA, parse_cards("7h 9h Ad 9s 4d 2c Ac")).result.net == (15, -15)


def test_a_mucked_hand_loses_whatever_it_was():
    assert play(LIMIT, UNSHOWN).muck(BEN).result.net == (15, -15)


@pytest.mark.parametrize("cards", ["Kc Ac Ad", "Ac Ad Ah As"])
def test_a_player_cannot_show_cards_that_he_cannot_hold(cards):
    with pytest.raises(StudError):
        play(LIMIT, UNSHOWN).reveal(ADA, parse_cards(cards))
