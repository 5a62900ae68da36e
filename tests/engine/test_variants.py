"""Razz and hi-lo, R18 to R23."""

import pytest
from support.deals import deck_for
from support.notation import limit

from sevenstud import Action, FixedLimit, Hand, NoLimit, StudError, parse_cards

WHEEL = "Ad 2d 3h 4s 5d Th Qs"
EIGHT_LOW = "Ad 2d 3h 4s 8d Th Qs"
KINGS = "Kc Kd Kh 2c 9d Jh 7s"
QUEENS = "Qc Qd 9c 9h Js 5d 6c"


def played(variant, cards, stacks=None, moves=(), **rules):
    """Play these moves, or else have everyone stay in to the end."""
    deck, stacks = deck_for(*cards), stacks or [15] * len(cards)
    hand = deck.deal(Hand.start(limit(variant=variant, **rules), stacks))
    for move in moves:
        hand = deck.deal(hand.act(Action.raise_to(move) if move else hand.options.stay))
    while moves == () and hand.options:
        hand = deck.deal(hand.act(hand.options.stay))
    return hand


def awards(hand):
    return [[(a.seat, a.half, a.amount) for a in pot.awards] for pot in hand.result.pots]


@pytest.mark.parametrize(
    ("variant", "doors", "seat"),
    [
        ("razz", "As Kh Ks", 2),
        ("razz", "As 2c Ac", 1),
        ("hilo", "Ac Kh", 1),
        ("hilo", "2d 2c As", 1),
    ],
)
def test_r18_r21_the_bring_in(variant, doors, seat):
    players = len(doors.split())
    hand = Hand.start(limit(variant=variant), [500] * players)
    hand = hand.deal([None] * 2 * players + [*parse_cards(doors)])
    assert (hand.to_act, hand.options.must_open, hand.options.may_fold) == (seat, True, False)


@pytest.mark.parametrize(
    ("variant", "boards", "tie", "seat"),
    [
        ("razz", ("As Ad", "Kh Qh"), "position", 1),
        ("razz", ("As 8d", "7h 6h"), "position", 1),
        ("razz", ("2s 2d", "Ah As"), "position", 1),
        ("razz", ("7s Ac", "7d As"), "position", 0),
        ("razz", ("7s Ac", "7d As"), "suit", 1),
        ("hilo", ("Kh Qh", "As 4d"), "position", 1),
    ],
)
def test_r19_r21_the_board_that_opens(variant, boards, tie, seat):
    cards = [f"2c 3c {boards[0]}", f"4c 5c {boards[1]}"]
    assert played(variant, cards, [500, 500], [0, 0], board_tie=tie).to_act == seat


@pytest.mark.parametrize(
    ("variant", "totals"), [("high", (20, 40)), ("hilo", (20,)), ("razz", (20,))]
)
def test_r21_an_open_pair_counts_only_in_high(variant, totals):
    hand = played(variant, ["2c 3c 9c 9d", "2d 3d Kh Qh"], [500, 500], [0, 0], open_pair=True)
    assert hand.options.raise_to == totals


@pytest.mark.parametrize(
    "cards",
    [
        ["Ac 2c 3c 4c 5c Kd Kh", "Ad 2d 4h 3s 6d 7h 8s"],
        ["Ac Ad Kc Kd Qc Qd Jc", "2c 2d 3c 3d 4c 4d 5c"],
    ],
)
def test_r20_the_best_low_wins_razz_however_it_looks(cards):
    assert awards(played("razz", cards)) == [[(0, "low", 30)]]


def test_r23_the_odd_chip_among_lows_goes_to_the_lowest_card():
    cards = ["9c 9d Ks 9h 9s Kd Kh", "Ad 2d 3d 4d 6d Kc Qc", "Ac 2h 3h 4h 6h Jd Td"]
    assert played("razz", cards, [500, 15, 15]).result.net == (-15, 7, 8)


@pytest.mark.parametrize(
    ("cards", "won"),
    [
        (["Kc Kd 2c Qd Jh 7s 7d", "Ad 2d 3h 4s 9d Th Js"], [(0, "high", 30)]),
        ([KINGS, WHEEL], [(1, "both", 30)]),
        ([KINGS, EIGHT_LOW, QUEENS], [(0, "high", 23), (1, "low", 22)]),
        (
            ["Ac 2c 3c 4c 7c Jh Ts", "Ad 2d 3h 4s 7d Th Qs", "Qc Qd 9c 9h Js 5d Kc"],
            [(0, "high", 23), (0, "low", 11), (1, "low", 11)],
        ),
    ],
    ids=["no low", "scoop", "odd chip to high", "quartered"],
)
def test_r22_r23_a_hi_lo_pot_is_halved(cards, won):
    assert awards(played("hilo", cards)) == [won]


def test_r22_each_pot_is_split_on_its_own():
    hand = played("hilo", [EIGHT_LOW, KINGS, QUEENS], [15, 25, 25], [0, 20, 0])
    assert awards(hand) == [[(1, "high", 23), (0, "low", 22)], [(1, "high", 20)]]


def test_r23_a_tie_both_ways_is_one_split():
    cards = ["As 2c 3d 4c 5h Ac Ts", WHEEL, "Qc Qd 9c 9h Js 7d Kc"]
    assert awards(played("hilo", cards, [14] * 3, ante=4)) == [[(0, "both", 21), (1, "both", 21)]]


def test_the_common_card_makes_a_low_and_does_not_win_an_odd_chip():
    lows = ["2d 3d 4d 6d Kc Qc", "2c 3h 4h 6h Jd Td"]
    others = ["7c 7d 7h 7s 2h 2s", "8c 8d 8h 8s 3c 3s", "9c 9d 9h 9s 4c 4s", "5c 5d 5h 5s 6c 6s"]
    others += ["Tc Th Ts Jc Jh Js", "Qd Qh Qs Kd Kh Ks"]
    hand = played("razz", lows + others, [6, 6, 6, 6, 6, 6, 6, 5])
    view = hand.view(None)
    assert (view.common.rank, view.low(0).name) == (12, "six-four low")
    assert awards(hand)[1] == [(1, "low", 4), (0, "low", 3)]


def test_a_view_ranks_only_the_low_cards_that_it_sees_and_none_in_high():
    cards = ["2c 3c As 8d", "2d 3d 7h 6h"]
    view = played("razz", cards, [500, 500], [0, 0]).view(0)
    assert [view.low(seat).name for seat in (0, 1)] == ["four to an eight", "two to a seven"]
    assert view.ranking(0).name == "ace high"
    assert played("high", cards, [500, 500], [0, 0]).view(0).low(0) is None


def test_an_unknown_game_is_refused():
    for make in (
        lambda v: FixedLimit(small_bet=2, big_bet=4, variant=v),
        lambda v: NoLimit(ante=1, variant=v),
    ):
        with pytest.raises(StudError, match="'high', 'hilo' or 'razz'"):
            make("badugi")
