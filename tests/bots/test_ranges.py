"""Reading a range from the betting."""

from math import prod
from random import Random

import numpy as np
import pytest
from support.notation import limit, play
from support.random_play import eight_handed

from sevenstud import Deck, Hand, StudError, bots, parse_cards
from sevenstud.bots.range_tracker import RangeTracker, moves_by
from sevenstud.engine.faces import FACE_DOWN

PRO = bots.create("pro")
STORY = """
    third   Ada [{}] 9c   Ben [7d 7s] 2h
            Ben brings in, Ada completes to 20, Ben calls
    fourth  Ada Kd        Ben 4c
            Ada bets 20
"""


def down_cards(hand, seat):
    cards = hand.view(seat).seats[seat].cards
    return [cards[place] for place in FACE_DOWN if place < len(cards)]


def called_down_by_seat_1(variant, rng):
    deck = Deck.shuffled(rng)
    hand = deck.deal(Hand.start(limit(variant=variant), [500, 500]))
    while hand.options:
        yield hand
        view = hand.view(hand.to_act)
        hand = deck.deal(hand.act(view.options.stay if view.seat else PRO.act(view, rng)))


def test_an_exact_range_weights_each_holding_by_the_pros_chances_of_its_moves():
    view = play(limit(), STORY.format("?? ??")).view(1)
    held = RangeTracker(PRO, exact=True).range_of(view, 0)
    weight_of = dict(zip(map(frozenset, held.cards.tolist()), held.weights, strict=True))
    holes = [parse_cards(hole) for hole in ("As Ah", "Ks 3d", "Tc Jc", "5d 3s")]
    chances = [
        prod(PRO.chances_by_holding(then, [hole])[move][0] for then, move in moves_by(view, 0))
        for hole in holes
    ]
    weights = np.array([weight_of.get(frozenset(hole), 0) for hole in holes])
    assert weights / weights[0] == pytest.approx(np.array(chances) / chances[0], abs=1e-4)
    assert len(set(chances)) > 2


@pytest.mark.parametrize("variant", ["high", "razz", "hilo"])
def test_one_tracker_follows_hand_after_hand_and_keeps_the_real_holding(variant):
    tracker, rng = RangeTracker(PRO, exact=True), Random(1)
    for hand in [hand for _ in range(3) for hand in called_down_by_seat_1(variant, rng)]:
        held, view = tracker.range_of(hand.view(1), 0), hand.view(1)
        assert set(view.seen).isdisjoint(held.cards.ravel().tolist())
        assert sorted(down_cards(hand, 0)[:2]) in held.cards[:, :2].tolist()
        if hand.street == 4:
            fresh = RangeTracker(PRO, exact=True).range_of(view, 0)
            assert held.weights == pytest.approx(fresh.weights)


def test_chances_by_holding_are_its_chances_with_those_cards_whatever_the_view_holds():
    hands = eight_handed({3: 2})[:-1:5] + eight_handed({})[-3:-1]
    assert {hand.street for hand in hands} == {3, 4, 5, 6, 7} and hands[-1].view(0).common
    for hand in hands:
        view = hand.view(hand.to_act)
        blind, _ = moves_by(hand.act(view.options.stay).view(None), view.seat)[-1]
        for asked in (view, blind):
            by_move = PRO.chances_by_holding(asked, [down_cards(hand, view.seat)])
            assert {move: chance for move, (chance,) in by_move.items()} == PRO.chances(view)


@pytest.mark.parametrize(
    "holdings",
    [
        [[0, 0]],
        [[0, 4], [8]],
        [[0, 52]],
        [[-1, 4]],
        [0, 4],
        [[0, 4, 8]],
        [[0.0, 4.0]],
        [parse_cards("9c As")],
    ],
)
def test_holdings_that_cannot_be_are_refused(holdings):
    with pytest.raises(StudError, match="holding"):
        PRO.chances_by_holding(play(limit(), STORY.format("?? ??")).view(1), holdings)


def test_likely_hands_use_what_the_viewer_knows_but_never_a_players_own_cards():
    hand = play(limit(), STORY.format("As Ah"))
    public, bens = bots.likely_hands(hand.view(None)), bots.likely_hands(hand.view(1))
    assert bens[1] == public[1] and bots.likely_hands(hand.view(0))[0] == public[0]
    assert (len(public[0]), len(bens[0])) == (48 * 47 // 2, 46 * 45 // 2)
    assert min(public[0].values()) > 0 and sum(public[0].values()) == pytest.approx(1)
    assert public[0][parse_cards("Kh Ks")] > public[0][parse_cards("3s 5d")]
