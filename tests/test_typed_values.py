"""Cards, stakes and rules, as people type them."""

import pytest

from sevenstud import Deck, FixedLimit, Hand, NoLimit, StudError, parse_cards
from sevenstud.cards import DECK, spell
from sevenstud.stakes import parse_stakes


@pytest.mark.parametrize(
    "text",
    ["As Td", "astd", "AS TD", "As,10d", "A♠10♦", "A♠\ufe0f, T♦\ufe0f", " [As]\n[Td] ", "a♤ 10♢"],
)
def test_cards_are_read_however_they_are_typed(text):
    assert spell(parse_cards(text)) == "As Td"


def test_an_unknown_card_is_none():
    assert parse_cards("????2c") == (None, None, 0)


@pytest.mark.parametrize(
    ("text", "named"), [("As Kd as", "As"), ("As Kx", "'kx'"), ("As K", "'k'"), ("1s", "'1s'")]
)
def test_a_bad_or_duplicate_card_is_named(text, named):
    with pytest.raises(StudError, match=named):
        parse_cards(text)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("20/40", "5 10 20 40"),
        (" 20 / 40 ", "5 10 20 40"),
        ("20-40", "5 10 20 40"),
        ("1/2", "1 1 1 2"),
        ("5/10", "1 3 5 10"),
        ("10/20", "3 5 10 20"),
        ("1,000/2,000", "250 500 1,000 2,000"),
        ("1.000/2.000", "250 500 1,000 2,000"),
        ("1\u00a0000 / 2k", "250 500 1,000 2,000"),
        ("$0.10/$0.20", "$0.03 $0.05 $0.10 $0.20"),
        ("0.39/1", "0.10 0.20 0.39 1.00"),
        (".5/1 usd", "$0.10 $0.25 $0.50 $1.00"),
        ("0,70 € / 2", "€0.20 €0.35 €0.70 €2.00"),
        ("1,50 € / 4", "€0.40 €0.75 €1.50 €4.00"),
        ("3,70 € / 10", "€0.90 €1.85 €3.70 €10.00"),
        ("37 € / 100", "€9.30 €18.50 €37.00 €100.00"),
        ("1.000,50 €/2.001", "€250.10 €500.25 €1,000.50 €2,001.00"),
        ("\u200f2 ₪/4 ₪", "₪0.50 ₪1.00 ₪2.00 ₪4.00"),
    ],
)
def test_r1_stakes_give_the_ante_and_the_bring_in(text, shown):
    stakes = parse_stakes(text)
    rules = stakes.rules
    amounts = rules.ante, rules.bring_in, rules.small_bet, rules.big_bet
    assert " ".join(map(stakes.unit.show, amounts)) == shown


@pytest.mark.parametrize(
    "text",
    [
        "",
        "20",
        "1/2/4",
        "40/20",
        "0/0",
        "-1/2",
        "$1/€2",
        "0.001/1",
        "a/b",
        "1e3/2e3",
        "9" * 999 + "/1",
    ],
)
def test_bad_stakes_are_refused(text):
    with pytest.raises(StudError):
        parse_stakes(text)


def test_no_limit_takes_its_ante_from_the_stakes_or_the_flag():
    assert parse_stakes(no_limit=True).rules == NoLimit(ante=5, bring_in=10)
    assert parse_stakes(no_limit=True, ante="$0.25").rules == NoLimit(ante=25, bring_in=50)


@pytest.mark.parametrize(
    "change",
    [
        {"ante": -1},
        {"bring_in": 0},
        {"bring_in": 21},
        {"big_bet": 19},
        {"small_bet": 20.0},
        {"cap": 0},
        {"open_pair": "no"},
        {"board_tie": "coin"},
    ],
)
def test_r1_impossible_rules_are_refused(change):
    with pytest.raises(StudError):
        FixedLimit(**{"small_bet": 20, "big_bet": 40} | change)


@pytest.mark.parametrize("stacks", [[], [500], [500] * 9, [500, 0], [500, -1], [500, 1.5]])
def test_impossible_stacks_are_refused(stacks):
    with pytest.raises(StudError):
        Hand.start(NoLimit(ante=5), stacks)


@pytest.mark.parametrize("cards", [DECK[:51], DECK[:51] + DECK[:1], (*DECK[:51], None)])
def test_a_deck_has_each_card_once(cards):
    with pytest.raises(StudError):
        Deck(cards)
