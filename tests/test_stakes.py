import pytest

from sevenstud import NoLimit, StudError
from sevenstud.rules import Limit
from sevenstud.stakes import parse_stakes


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
    assert parse_stakes(limit=Limit.NO_LIMIT).rules == NoLimit(ante=5, bring_in=10)
    assert parse_stakes(limit=Limit.NO_LIMIT, ante="$0.25").rules == NoLimit(ante=25, bring_in=50)
