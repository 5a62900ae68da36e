from random import Random

import pytest
from support.lows import plain_eight, plain_low

from sevenstud import parse_cards
from sevenstud.cards import DECK, spell
from sevenstud.lows import any_low, eight_or_better, telling_ranks


@pytest.mark.parametrize(
    ("cards", "razz", "hilo", "five"),
    [
        ("Ac 2c 3c 4c 5c Kd Kh", "wheel", "wheel", "5c 4c 3c 2c Ac"),
        ("7s 5d 4c 3h As Ad 9c", "seven-five low", "seven-five low", "7s 5d 4c 3h As"),
        ("9s 8d 4c 3h As Kd Qc", "nine-eight low", "no low", "9s 8d 4c 3h As"),
        ("Ac Ad Kc Kd Qc Qd Jc", "a pair of aces", "no low", "Ad Ac Kd Qd Jc"),
        ("2c 2d 3c 3d 4c 4d 4h", "two pair, threes and twos", "no low", "3d 3c 2d 2c 4h"),
        ("Ac Ad Ah As 2c 2d 2h", "a full house, aces full of twos", "no low", "As Ah Ad 2h 2d"),
        ("8s 2d Ac", "three to an eight", "no low", "8s 2d Ac"),
        ("Kh", "a king", "no low", "Kh"),
    ],
)
def test_a_low_has_a_name_and_its_best_five(cards, razz, hilo, five):
    cards = parse_cards(cards)
    assert (any_low(cards).name, eight_or_better(cards).name) == (razz, hilo)
    assert spell(any_low(cards).best_five) == five


@pytest.mark.parametrize("size", [2, 4, 5, 7])
@pytest.mark.parametrize("deck", [DECK, DECK[:12] + DECK[-4:]], ids=["whole", "few ranks"])
def test_lows_compare_as_trying_every_five_does(size, deck):
    rng = Random(size)
    for _ in range(400):
        one, other = (tuple(rng.sample(deck, size)) for _ in range(2))
        ours, plain = (any_low(one), any_low(other)), (plain_low(one), plain_low(other))
        assert (ours[0] > ours[1], ours[0] == ours[1]) == (
            plain[0] > plain[1],
            plain[0] == plain[1],
        )
        assert plain_low(ours[0].best_five) == plain[0]
        assert eight_or_better(one).is_made == (plain_eight(one) is not None)


def test_a_low_is_told_from_another_by_as_many_ranks_as_it_takes():
    best, near, far = (
        any_low(parse_cards(f"7s {text}")) for text in ("5d 3c 2h As", "5d 4c 2h As", "6d 3c 2h As")
    )
    assert [len(telling_ranks(best, rivals)) for rivals in ([best], [far], [far, near])] == [
        0,
        2,
        3,
    ]
