import re
from random import Random

import pytest
from support.narration import ending
from support.notation import ADA, BEN, NAMES, limit
from support.random_play import any_hand, fewer_examples, random_hand

from sevenstud import Action, Hand, IllegalAction, parse_cards
from sevenstud.cli.console.hand_names import describe_holding

KINGS_UP = "Kh Kc 9c 9d Js 3s 2h"
QUEENS = "Qh Qc Tc Td Jd 3h 2s"
SEVEN_FIVE = "Ac 2c 4d 5d 7c Qs Jh"
SAME_SEVEN_FIVE = "Ad 2d 4s 5s 7d Ts 9h"
SEVEN_FIVE_WITH_KINGS = "Ad 2d 4s 5s 7d Ks Kd"
ROUGHER_SEVEN_FIVE = "Ah 3d 4h 5h 7h Ts 9h"
WHEEL = "As 2d 3c 4c 5c Ks Qd"


def dealt(variant, *holdings, ante=5, stacks=None):
    """Deal as many cards as are given, with everyone staying in as cheaply as he can."""
    cards = [list(parse_cards(each)) for each in holdings]
    hand = Hand.start(limit(variant=variant, ante=ante), stacks or [500] * len(cards))
    while cards[0] or (hand.street == 7 and hand.options):
        if each := hand.cards_due // len(cards):
            hand = hand.deal([own.pop(0) for _ in range(each) for own in cards])
        else:
            hand = hand.act(hand.options.stay)
    return hand


def test_razz_names_only_the_lows_and_tells_apart_those_of_one_name():
    assert ending(dealt("razz", SEVEN_FIVE, ROUGHER_SEVEN_FIVE, KINGS_UP)) == [
        "Showdown",
        "Noa [K♥ K♣] 9♣ 9♦ J♠ 3♠ [2♥] a king-jack low",
        "Ada [A♣ 2♣] 4♦ 5♦ 7♣ Q♠ [J♥] a seven-five low (7-5-4-2-A)",
        "Ben [A♥ 3♦] 4♥ 5♥ 7♥ T♠ [9♥] a seven-five low (7-5-4-3-A)",
        "Ada wins the pot (45) with a seven-five low (7-5-4-2-A): 7♣ 5♦ 4♦ 2♣ A♣",
    ]


def test_a_razz_odd_chip_goes_to_the_lowest_card():
    assert ending(dealt("razz", SAME_SEVEN_FIVE, SEVEN_FIVE, KINGS_UP))[4:] == [
        "Ben splits the pot (23) with a seven-five low: 7♣ 5♦ 4♦ 2♣ A♣",
        "Ada splits the pot (22) with a seven-five low: 7♦ 5♠ 4♠ 2♦ A♦",
        "Ben gets the odd chip, for the lowest card by rank and suit (aces low, clubs first)",
    ]


def test_each_half_is_told_with_its_five_cards():
    assert ending(dealt("hilo", KINGS_UP, SEVEN_FIVE)) == [
        "Showdown",
        "Ben [A♣ 2♣] 4♦ 5♦ 7♣ Q♠ [J♥] ace high; a seven-five low",
        "Ada [K♥ K♣] 9♣ 9♦ J♠ 3♠ [2♥] two pair, kings and nines; no low",
        "Ada wins the high half of the pot (15) with two pair, kings and nines: K♥ K♣ 9♦ 9♣ J♠",
        "Ben wins the low half of the pot (15) with a seven-five low: 7♣ 5♦ 4♦ 2♣ A♣",
    ]


def test_with_no_low_high_takes_it_all():
    why, who = ending(dealt("hilo", KINGS_UP, QUEENS))[3:]
    assert why.startswith("There is no low for the pot")
    assert who.startswith("Ada wins the pot (30) with two pair, kings and nines")


def test_a_scoop_shows_both_hands():
    assert ending(dealt("hilo", WHEEL, KINGS_UP), ADA)[3:] == [
        "Ada scoop the pot (30), winning both high and low",
        "High with a straight, five high: 5♣ 4♣ 3♣ 2♦ A♠",
        "Low with a wheel: 5♣ 4♣ 3♣ 2♦ A♠",
    ]


def test_a_quarter_is_explained_and_so_is_each_odd_chip():
    lines = ending(dealt("hilo", KINGS_UP, SAME_SEVEN_FIVE, SEVEN_FIVE, ante=7))[4:]
    assert [line.partition(" with ")[0] for line in lines] == [
        "Ada wins the high half of the pot (26)",
        "Noa splits the low half of the pot (13)",
        "Ben splits the low half of the pot (12)",
        "Noa gets the odd chip, for the lowest card by rank and suit (aces low, clubs first)",
        "Noa and Ben tie for low, so that half gives each a quarter of the pot",
        "The pot (51) does not halve evenly: the odd chip goes to high",
    ]


def test_the_high_and_a_tied_low_make_three_quarters():
    lines = ending(dealt("hilo", SEVEN_FIVE, SEVEN_FIVE_WITH_KINGS, ante=10), BEN)
    assert lines[-1] == "Ben get three quarters in all, with the high half"


def test_players_who_tie_both_ways_split_once():
    lines = ending(dealt("hilo", WHEEL, "Ah 2c 3d 4d 5d Kd Qs", QUEENS))
    assert lines[-2:] == [
        "Ada and Ben tie both ways, so the pot is split once",
        "Ada gets the odd chip, for the highest card by rank and suit",
    ]


def test_a_side_pot_may_have_no_low_when_the_main_pot_has_one():
    lines = ending(dealt("hilo", KINGS_UP, QUEENS, SEVEN_FIVE, stacks=[500, 500, 4]))[4:]
    assert lines[0].startswith("There is no low for the side pot")
    assert lines[3].startswith("Noa wins the low half of the main pot (6)")


def test_a_pot_that_is_given_up_is_no_scoop():
    hand = dealt("hilo", "Ac 2c 4d", "Kh Kc 9c").act(Action.bring_in()).act(Action.fold())
    assert ending(hand) == ["Ada wins the pot (10)"]
    mucked = dealt("hilo", KINGS_UP, SEVEN_FIVE).muck(BEN)
    assert ending(mucked) == [
        "Ada wins the pot (30) with two pair, kings and nines: K♥ K♣ 9♦ 9♣ J♠"
    ]


@pytest.mark.parametrize(
    ("variant", "cards", "words"),
    [
        ("razz", "Ac 2c 7d", "three to a seven (7-2-A)"),
        ("razz", "Ac 2c 7d 2h", "a pair of twos, and three to a seven (7-2-A)"),
        ("razz", "Ac 2c 7d 8h 4h", "an eight-seven low (8-7-4-2-A)"),
        (
            "hilo",
            "Ac Ad 7d 2h",
            "a pair of aces, and no low yet: three to a seven (7-2-A)",
        ),
        ("hilo", "Ac Ad Kd Qh Jh", "a pair of aces, and no low"),
        ("hilo", "Ac 2d 3d 4h 5h", "a straight, five high, and a wheel (5-4-3-2-A)"),
    ],
)
def test_a_player_is_told_what_he_holds(variant, cards, words):
    others = " ".join(["9s", "9c", "Ts", "Tc", "Js"][: len(cards.split())])
    assert describe_holding(dealt(variant, cards, others).view(ADA), ADA) == words


@pytest.mark.parametrize(("variant", "card"), [("high", "low"), ("hilo", "low"), ("razz", "high")])
def test_a_refused_fold_names_the_card_that_must_open(variant, card):
    with pytest.raises(IllegalAction, match=f"the {card} card must open"):
        dealt(variant, "Ac 2c 4d", "Kh Kc 9c").act(Action.fold())


@fewer_examples
@any_hand
def test_every_award_of_any_hand_is_told_once(rules, stacks, seed):
    hand = random_hand(rules, stacks, Random(seed))[1][-1]
    told = re.findall(
        r"^(\w+) (?:wins|splits|scoops) the .*?\(([\d,]+)\)", "\n".join(ending(hand)), re.M
    )
    awards = [award for pot in hand.result.pots for award in pot.awards]
    assert sorted(told) == sorted((NAMES[award.seat], f"{award.amount:,}") for award in awards)
