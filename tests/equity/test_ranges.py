from itertools import combinations
from math import comb

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.random_play import fewer_examples

from sevenstud import StudError, parse_cards
from sevenstud.cards import DECK, spell
from sevenstud.engine.variants import VARIANTS
from sevenstud.equity import calculate
from sevenstud.equity.range_syntax import RangeError, parse_range
from sevenstud.equity.ranges import Range

HIGH = VARIANTS["high"]


def count(text, opponent="*", dead=""):
    return calculate([text, opponent], dead=dead, trials=1).players[0].holdings


def holdings(text, dead=""):
    found = Range(parse_range(text, HIGH), frozenset(parse_cards(dead)), lambda *_: None, HIGH)
    hands = [spell((DECK[card] for card in row), "") for row in found.cards]
    return dict(zip(hands, found.weights.tolist(), strict=True))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("**Ks", 1275),
        ("????Ks", 1275),
        ("K*Ks", 147),
        ("*KKs", 147),
        ("AAKs", 6),
        ("ssKs", 66),
        ("SS K♠", 66),
        ("(AA,QQ)Ks", 12),
        ("AAKs,QQKs,AAKs", 12),
        ("[A,K][A,K]2c", 28),
        ("[T-A][A-10]2c", 190),
        ("[Ts+]2c3c", 5),
        ("TT+Ks", 27),
        ("(99-QQ)Ks", 24),
        ("QQ-99Ks", 24),
        ("JJJ+", 48),
        ("(A*:ss)Ks", 11),
        ("(A*:K*)2c", 16),
        ("(A*!*K)2c", 194 - 16),
        ("(A*!K)2c", 194 - 16),
        ("(As,Ks)Qh2c", 2),
        ("(A,KK)2c", 194 + 6),
        ("AA2c,KK2c:ss*", 6),
        ("(As4h)4c", 1),
        ("(As4h)4c|5d 6d", 1),
        ("AAKs|h", 3 * 12 + 3 * 13),
        ("AA|Ks", 6 * 49),
        ("AAKs**", 6 * 49 * 48),
        ("**Ks***", 1275 * 49 * 48 * 47),
        ("AA,KKK", 6 * 50 + 12),
        ("As,Ah,Kd", 1),
        ("[As Ah] Kd", 1),
        ("AsAh,KsKh", 2),
        ("AsAh,AsKh", 2),
        ("[As,Ks]Qh2c", 2),
        ("(AA@50,KK@0)2c", 6),
        ("20%Ks", 255),
        ("(40%!20%)Ks", 255),
        ("100%Ks", 1275),
        ("*", 1326),
    ],
)
def test_a_range_has_its_count(text, expected):
    assert count(text) == expected


def test_seen_cards_leave_a_range():
    assert count("**Ks", "AsAhKd", dead="2c") == comb(47, 2)
    assert count("AAKs", "**As") == 3


def test_a_range_holds_what_it_says():
    expected = {
        spell((low, high), "") + "9h"
        for low, high in combinations(DECK, 2)
        if "9h" not in spell((low, high))
        and (low.rank == high.rank >= 8 or (low.suit == high.suit == 2 and high.rank != 12))
    }
    assert set(holdings("(TT+,hh!A*)9h")) == expected


def test_weights_multiply_and_the_larger_of_two_counts():
    found = holdings("(AA@50,AsAh,KK)2c@50")
    assert (found["AhAs2c"], found["AcAd2c"], found["KcKd2c"]) == (0.5, 0.25, 0.5)


def test_a_percentage_takes_the_best_holdings_for_the_door_and_the_dead_cards():
    assert set(holdings("0.235%Ks")) == set(holdings("KKKs"))
    best = set(holdings("20%Ks"))
    assert set(holdings("(K*,77+)Ks")) <= best
    assert "2c7dKs" not in best
    assert "9sJsKs" in best
    assert "9sJsKs" not in holdings("20%Ks", dead="2s 3s 4s 5s 6s 7s Qs Qh Qd Th Td")
    assert {hand.replace("h", "s") for hand in holdings("1%Kh") if hand.count("h") == 3} == {
        hand for hand in holdings("1%Ks") if hand.count("s") == 3
    }


def test_a_percentage_draws_its_line_by_equity():
    def equity(hand):
        return calculate([hand, "*"], trials=100_000, seed=1).players[0].equity

    inside, outside = (list(holdings(text))[::6] for text in ("(30%!25%)7d", "(45%!40%)7d"))
    assert min(map(equity, inside)) > max(map(equity, outside))


def mean_over_holdings(first, second):
    """Weigh the exact equity of each two holdings that do not clash."""
    cases = [
        (calculate([one, other]).players[0].equity, weight * other_weight)
        for one, weight in holdings(first).items()
        for other, other_weight in holdings(second).items()
        if not set(parse_cards(one)) & set(parse_cards(other))
    ]
    return sum(equity * weight for equity, weight in cases) / sum(weight for _, weight in cases)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("AsAhKd7c7d", "(QQ,cc)Tc9c2h"),
        ("(AA@10,22@80,77,KQ@3)Kd7c3d", "QcJcTc9c2h"),
        # Redrawing only the second hand would give the aces four times their true share.
        ("(AsAh,2c3d)Kd7c8h", "(AsQs,AhQh,AsQh,AhQs,AsJs,AhJh,KsKh)Tc9c4h"),
    ],
)
def test_a_range_matches_the_mean_over_its_holdings(first, second):
    truth = mean_over_holdings(first, second)
    for trials in (None, 400_000):
        player = calculate([first, second], trials=trials, seed=1).players[0]
        assert player.equity == pytest.approx(truth, abs=4 * player.error + 1e-12)


def test_a_range_cannot_be_dealt_cards_that_another_holds():
    kinds = calculate(["AA", "AA", "*"], trials=200_000, seed=1).players[0].categories
    assert kinds["four_of_a_kind"] < 0.001
    assert kinds["three_of_a_kind"] == 0


@pytest.mark.parametrize(
    ("hands", "code"),
    [
        (["AAA", "AAA"], "impossible_ranges"),
        (["AA", "AA", "AA"], "impossible_ranges"),
        (["AAAKsQsJs", "AAAKdQdJd"], "impossible_ranges"),
        (["sss"] * 5, "impossible_ranges"),
        (["AAAAA", "*"], "empty_range"),
        (["AA!A*", "*"], "empty_range"),
        (["AA@0", "*"], "empty_range"),
        (["AAKs", "AsAhAd"], "empty_range"),
        (["**Ks", "**Ks"], "empty_range"),
        (["(" * 11 + "A" + ")" * 11, "*"], "too_long"),
        (["AA," * 400 + "AA", "*"], "too_long"),
        (["[2-K]" * 7, "*"], "too_long"),
    ],
)
def test_an_impossible_or_huge_range_is_refused(hands, code):
    with pytest.raises(StudError) as refusal:
        calculate(hands)
    assert refusal.value.code == code


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("AAx", 2),
        ("(AA,QQ", 6),
        ("AA)", 2),
        ("AA,", 3),
        ("[A,K", 4),
        ("AA@", 3),
        ("AA@101", 3),
        ("120%Ks", 0),
        ("Ks20%", 3),
        ("99-QJ", 3),
        ("AK-AT", 2),
        ("*+", 1),
        ("********", 7),
    ],
)
def test_a_syntax_error_points_at_its_place(text, place):
    with pytest.raises(RangeError) as error:
        parse_range(text, HIGH)
    assert error.value.place == place


PIECES = [*"AK9sh*,:!()[]+-| ", "As", "@50", "??", "TT+", "(AA,KK)", "[T-A]", "ſ"]


@fewer_examples
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=5).map("".join), min_size=2, max_size=3))
def test_any_text_gives_odds_or_a_refusal(hands):
    try:
        result = calculate(hands, trials=50, seed=1)
    except StudError as error:
        assert error.message
    else:
        assert sum(player.equity for player in result.players) == pytest.approx(1)
