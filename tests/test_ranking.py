from collections import Counter
from itertools import combinations
from random import Random

import pytest

from sevenstud import Category, StudError, UnknownCard, evaluate, parse_cards
from sevenstud.cards import DECK, RANKS
from sevenstud.ranking import kickers, strength


def rank(text):
    return evaluate(parse_cards(text))


@pytest.mark.slow
def test_the_counts_over_all_five_card_hands():
    hands = Counter(map(strength, combinations(DECK, 5)))
    counts = Counter()
    for (category, _), count in hands.items():
        counts[category] += count
    expected = [1_302_540, 1_098_240, 123_552, 54_912, 10_200, 5_108, 3_744, 624, 40]
    assert [counts[category] for category in Category] == expected
    assert len(hands) == 7462


@pytest.mark.parametrize(
    ("weaker", "stronger"),
    [
        pytest.param("Ah 2c 3d 4s 5h 9c Kd", "2d 3c 4h 5s 6d 9h Kc", id="the wheel is lowest"),
        pytest.param("Ac Ad As Kh Qc 9d 7h", "Ah 2c 3d 4s 5h 9c Kd", id="but beats three aces"),
        pytest.param("Qh Kc Ad 2s 3h 7c 8d", "2d 2c 4h 5s 7d 9h Jc", id="no wrapping the ace"),
        pytest.param("Ks Qs 9s 7s 3s Ad Ac", "Kh Qh 9h 7h 4h 2c 3d", id="a flush's fifth card"),
        pytest.param("As Ks Qs Js 8s 3c 4d", "9c 9d 9h 5c 5d 5s 2h", id="two trips are full"),
        pytest.param("Ac 2c 3c 4c 5c", "2d 3d 4d 5d 6d", id="the steel wheel is lowest"),
        pytest.param("5c 6c 7c 8c 9d Kc", "2c 2d 2h 3c 3d", id="a straight and a flush apart"),
    ],
)
def test_the_stronger_hand_wins(weaker, stronger):
    assert rank(weaker) < rank(stronger)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        pytest.param("9d Th Js Qc Kd 2c 3h", "9c Td Jh Qs Kc Kh 2d", id="only five cards play"),
        pytest.param("As Ad 6c 6s 3h 3d Qc", "Ac Ah 6d 6h Qd Js Td", id="three pairs' kicker"),
        pytest.param("As Ks 9s 7s 3s", "Ac Kc 9c 7c 3c", id="suits never decide"),
    ],
)
def test_equal_hands_tie(one, other):
    assert rank(one) == rank(other)


def test_seven_cards_are_worth_their_best_five():
    rng = Random(1)
    # Narrow decks make the rare hands common.
    decks = [DECK, DECK[:20], DECK[::4] + DECK[1::4], DECK[:16] + DECK[48:]]
    for _ in range(3000):
        cards = rng.sample(rng.choice(decks), rng.choice([6, 7]))
        hand = evaluate(cards)
        assert hand == max(map(evaluate, combinations(cards, 5))) == evaluate(hand.best_five)
        assert set(hand.best_five) <= set(cards)


@pytest.mark.parametrize(
    ("cards", "name", "five"),
    [
        ("2c 4d 7h 9s Kd Jc 3c", "king high", "Kd Jc 9s 7h 4d"),
        ("6c 6d 7h 9s Kd", "a pair of sixes", "6d 6c Kd 9s 7h"),
        ("9c Kd 9h Ks 2d 2c 5h", "two pair, kings and nines", "Ks Kd 9h 9c 5h"),
        ("Qc Qd Qh 9s 2d", "three of a kind, queens", "Qh Qd Qc 9s 2d"),
        ("Ah 2c 3d 4s 5h", "a straight, five high", "5h 4s 3d 2c Ah"),
        ("2h 5h 9h Jh Kh Ks 3h", "a flush, king high", "Kh Jh 9h 5h 3h"),
        ("9c 9d 9h 5c 5d 5s 2h", "a full house, nines full of fives", "9h 9d 9c 5s 5d"),
        ("3c 3d 3h 3s 9c 9d Ah", "four of a kind, threes", "3s 3h 3d 3c Ah"),
        ("5c 6c 7c 8c 9c 9s Td", "a straight flush, nine high", "9c 8c 7c 6c 5c"),
        ("As Ks Qs Js Ts 2c 2d", "a royal flush", "As Ks Qs Js Ts"),
    ],
)
def test_a_hand_has_a_name_and_a_best_five(cards, name, five):
    assert (rank(cards).name, rank(cards).best_five) == (name, parse_cards(five))


def test_only_five_to_seven_distinct_known_cards_are_ranked():
    for cards in (DECK[:4], DECK[:8], DECK[:4] + DECK[:1], [0, 1, 2, 3, 4]):
        with pytest.raises(StudError):
            evaluate(cards)
    with pytest.raises(UnknownCard):
        rank("As Ks Qs Js ??")


@pytest.mark.parametrize(
    ("hand", "rivals", "told"),
    [
        ("Kc Kd Ah 9s 7c", [], ""),
        ("Kc Kd Ah 9s 7c", ["Kh Ks Qh 9c 7d"], "A"),
        ("Kc Kd Ah 9s 7c", ["Kh Ks Ad 9c 6d"], "A97"),
        ("Kc Kd Ah 9s 7c", ["Kh Ks Ad 9c 7d"], ""),
        ("Kc Kd Ah 9s 7c 3d 2d", ["Kh Ks Ad 9c 7d 4h 2h"], ""),
        ("Kc Kd Ah 9s 7c", ["Qh Qs Ad 9c 6d", "Kh Ks 2d 2c Ad"], ""),
        ("Ac Kd 9h 5s 3c", ["Ad Kh 8s 5c 3d", "Ah Qd 9s 5d 3h"], "K9"),
        ("Kc Kd 9h 9s 7c", ["Kh Ks 9d 9c 6d"], "7"),
        ("Kc Kd 9h 9s 7c", ["Kh Ks 8d 8c 6d"], ""),
        ("Kc Kd Kh 9s 7c", ["Kc Kd Kh 9c 6d"], "97"),
        ("Kc Kd Kh Ks 7c", ["Kc Kd Kh Ks 6d"], "7"),
        ("Ac Jc 9c 5c 3c", ["Ad Jd 8d 5d 3d"], "J9"),
        ("Kc Kd Kh 9s 9c", ["Kc Kd Kh 8s 8c"], ""),
        ("5c 6d 7h 8s 9c", ["4c 5d 6h 7s 8c"], ""),
    ],
)
def test_kickers_go_as_far_as_the_card_that_decides(hand, rivals, told):
    assert "".join(RANKS[each] for each in kickers(rank(hand), map(rank, rivals))) == told


def test_a_name_and_its_kickers_differ_just_when_the_hands_do():
    rng = Random(1)
    by_name = {}
    for _ in range(4000):
        hand = evaluate(rng.sample(DECK, 7))
        other = by_name.get(hand.name, hand)
        assert (kickers(hand, [other]) == kickers(other, [hand])) == (hand == other)
        by_name[hand.name] = hand
