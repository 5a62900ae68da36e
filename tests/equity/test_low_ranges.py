"""What ranges mean in razz and hi-lo."""

from math import comb
from random import Random

import pytest

from sevenstud import StudError, parse_cards
from sevenstud.cards import DECK, RANKS, spell
from sevenstud.engine.variants import VARIANTS
from sevenstud.equity import calculate
from sevenstud.equity.range_syntax import RangeError, parse_range
from sevenstud.equity.ranges import Range


def rows(text, variant, dead=""):
    game = VARIANTS[variant]
    found = Range(parse_range(text, game), frozenset(parse_cards(dead)), lambda *_: None, game)
    return found.cards.tolist()


def holes(text, variant, dead=""):
    return {RANKS[row[1] >> 2] + RANKS[row[0] >> 2] for row in rows(text, variant, dead)}


@pytest.mark.parametrize(
    ("span", "razz", "hilo"),
    [
        ("[A-5]", "A2345", "A2345"),
        ("[5-A]", "A2345", "A2345"),
        ("[A-8]", "A2345678", "A2345678"),
        ("[4-]", "A234", "A234"),
        ("[3-,K]", "A23K", "A23K"),
        ("[A-]", "A", "A"),
        ("[T-]", "A23456789T", "A23456789T"),
        ("[T-A]", "A23456789T", "TJQKA"),
        ("[J+]", "JQK", "JQKA"),
        ("[6-9]", "6789", "6789"),
        ("L", "A2345678", "A2345678"),
        ("[l,Q]", "A2345678Q", "A2345678Q"),
    ],
)
def test_where_the_ace_stands_in_a_span(span, razz, hilo):
    for variant, ranks in [("razz", razz), ("hilo", hilo)]:
        assert {RANKS[door >> 2] for (door,) in rows(f"**{span}", variant)} == set(ranks)


def test_aces_are_the_lowest_pair_in_razz_and_the_highest_in_hi_lo():
    assert holes("AA-33", "razz") == {"AA", "22", "33"}
    assert holes("QQ+", "razz") == {"QQ", "KK"}
    assert holes("QQ+", "hilo") == {"QQ", "KK", "AA"}
    assert holes("88-AA", "hilo") == holes("88+", "high")


@pytest.mark.parametrize("variant", ["razz", "hilo"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("{LLL}", comb(8, 3) * 4**3 * 3),
        ("{[8-][8-][8-]}", comb(8, 3) * 4**3 * 3),
        ("{LL4s}", comb(7, 2) * 16),
        ("{LL}4s", comb(7, 2) * 16 + 7 * 4 * 3),
        ("LL4s", comb(31, 2)),
        ("LsLs4s", comb(7, 2)),
        ("{**Ks}", comb(12, 2) * 16),
        ("{LL4s5d}Kh", comb(6, 2) * 16),
        ("{LL4s}|5d", comb(7, 2) * 16 - 6 * 4),
        ("{A*,23}Ks", 4 * 47 + 16),
        ("(LL!{LL})Ks", 8 * 6),
        ("K{L4s}", 4 * 28),
    ],
)
def test_low_cards_and_different_ranks(variant, text, expected):
    assert calculate([text, "*"], variant=variant, trials=1).players[0].holdings == expected


@pytest.mark.parametrize(
    ("text", "variant", "cause"),
    [
        ("{LL", "razz", "a closing brace"),
        ("{LL)", "razz", "a closing brace"),
        ("LL}", "razz", "a comma or the end"),
        ("{}", "hilo", "expected a card"),
        ("8-", "razz", "square brackets"),
        ("{LLLLLLLL}", "razz", "seven cards"),
        ("LL4s", "high", "not 'L'"),
        ("{AK}", "high", "not '{'"),
        ("{LLL}", "high", "for razz and hi-lo"),
        ("[8-]", "high", "not ']'"),
    ],
)
def test_a_bad_low_range_is_refused_with_its_cause(text, variant, cause):
    with pytest.raises(RangeError, match=cause):
        calculate([text, "*"], variant=variant)


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["razz", "hilo"])
def test_a_percentage_takes_the_holdings_that_do_best_in_that_game(variant):
    best = rows("15%4s", variant, "Qc")
    equities = {True: [], False: []}
    for hole in Random(1).sample(rows("100%4s", variant, "Qc"), 120):
        hand = spell(DECK[card] for card in hole)
        odds = calculate([hand, "*"], variant=variant, dead="Qc", trials=40_000, seed=1)
        equities[hole in best].append(odds.players[0].equity)
    assert min(equities[True]) > max(equities[False]) - 0.01
    assert len(best) / comb(50, 2) == pytest.approx(0.15, abs=0.01)


@pytest.mark.parametrize(
    ("hands", "by_rank", "in_full"),
    [
        (["A23", "**K"], {"dead": "KK"}, {"dead": "KsKh"}),
        (["Ac2c3c", "Kc4d5d"], {"dead": "k, 10 a Kd ??"}, {"dead": "Ks Td Ah Kd ??"}),
        (["A2345K", "8765QQ"], {"dead": "666", "common": "7"}, {"dead": "6s6h6d", "common": "7h"}),
    ],
)
def test_razz_takes_dead_and_common_cards_by_rank_alone(hands, by_rank, in_full):
    odds = calculate(hands, variant="razz", **by_rank)
    assert odds.exact and odds == calculate(hands, variant="razz", **in_full)


@pytest.mark.parametrize(
    ("variant", "dead", "cause"),
    [("razz", "KKKK", "All four cards of the rank K"), ("hilo", "KK", "'KK' is not a card")],
)
def test_a_dead_rank_is_refused_where_it_cannot_be_a_card(variant, dead, cause):
    with pytest.raises(StudError, match=cause):
        calculate(["As2s3s", "Ks4d5d"], variant=variant, dead=dead)


def test_the_best_razz_holdings_are_the_lowest_that_do_not_pair():
    assert holes("3.5%4s", "razz") == {"A2", "A3", "32"}


def test_a_razz_percentage_takes_all_suits_of_some_ranks_or_none():
    for share in (7, 20, 45):
        ranks = ",".join(holes(f"{share}%7d", "razz", "2c 5h"))
        assert rows(f"{share}%7d", "razz", "2c 5h") == rows(f"({ranks})7d", "razz", "2c 5h")
