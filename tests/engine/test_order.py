import pytest
from support.notation import ADA, BEN, LIMIT, LIMPED, NOA, limit, play

from sevenstud import Hand, parse_cards

CHECKED = "Ada checks, Ben checks, Noa checks,"
EQUAL_BOARDS = f"""
    third   Ada [Ac Ad] 2c    Ben [Kc Kd] 9c    Noa [Qc Qd] 9s
            {LIMPED}
    fourth  Ada 3d            Ben 8d            Noa 8s
"""


def test_r14_equal_boards_open_by_position():
    assert play(LIMIT, EQUAL_BOARDS).to_act == BEN


def test_the_house_may_open_equal_boards_by_suit():
    assert play(limit(board_tie="suit"), EQUAL_BOARDS).to_act == NOA


def test_r14_a_pair_showing_beats_four_to_a_straight_flush():
    story = f"""
        third   Ada [Ac Ad] 2c    Ben [7c 7d] As    Noa [Qc Qd] 9c
                {LIMPED}
        fourth  Ada 3d            Ben Ks            Noa 8d
                Ben checks, Noa checks, Ada checks
        fifth   Ada 5h            Ben Qs            Noa 4h
                Ben checks, Noa checks, Ada checks
        sixth   Ada 2d            Ben Js            Noa 6c
    """
    assert play(LIMIT, story).to_act == ADA


@pytest.mark.parametrize(
    ("weaker", "stronger"),
    [
        ("Ac Kc Qc 9c", "Ad Kh Qd Td"),
        ("5c 6c 7c 8c", "2d 3h 4d 9s"),
        ("9c 9d Ac 2c", "9h 9s Ad 3d"),
        ("Ac Ad Kc Qc", "2c 2d 3c 3d"),
        ("Ac Ad Kc Kd", "2c 2d 2h 3d"),
        ("Ac Ad Ah Kd", "2c 2d 2h 2s"),
    ],
)
def test_r14_the_best_board_opens_on_sixth_and_seventh_street(weaker, stronger):
    hand = Hand.start(LIMIT, [500, 500])
    ups = [list(pair) for pair in zip(parse_cards(weaker), parse_cards(stronger), strict=True)]
    for cards in ([None] * 4 + ups[0], *ups[1:], [None] * 2):
        hand = hand.deal(cards)
        assert hand.street < 6 or hand.to_act == BEN
        while hand.options:
            hand = hand.act(hand.options.stay)


def test_r14_an_all_in_high_board_passes_the_turn_clockwise():
    story = f"""
        third   Ada [Ac Ad] 2c    Ben [Kc Kd] 3c    Noa [Qc Qd] Ks
                {LIMPED}
        fourth  Ada 2d            Ben 4d            Noa Js
    """
    assert play(LIMIT, story, [15, 500, 500]).to_act == BEN


@pytest.mark.parametrize(
    ("story", "shown"),
    [
        (LIMPED, (0, 1, 2)),
        ("Ada brings in, Ben completes to 20, Noa calls, Ada calls,", (1, 2, 0)),
        (LIMPED + "Ada checks, Ben checks, Noa bets 20, Ada calls, Ben calls,", (2, 0, 1)),
        (LIMPED + CHECKED * 3 + "Ada bets 40, Ben raises to 80, Noa calls, Ada calls,", (1, 2, 0)),
        (LIMPED + "Ada checks, Ben bets 20, Noa calls, Ada calls, Ada checks, Ben folds,", (2, 0)),
    ],
)
def test_r17_showing_starts_with_the_last_bettor_on_any_street(story, shown):
    assert play(LIMIT, story + "checked down").result.shown == shown


def test_r17_showing_starts_at_seat_0_if_nobody_bet():
    assert play(LIMIT, "", [5, 5, 500]).result.shown == (0, 1, 2)


def test_r17_an_uncontested_winner_shows_nothing():
    hand = play(LIMIT, "Ada brings in, Ben folds, Noa folds")
    assert hand.result.shown == ()
    assert hand.view(BEN).seats[ADA].cards[:2] == (None, None)
