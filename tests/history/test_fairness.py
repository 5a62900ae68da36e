"""Which payouts of a split pot are accepted."""

from dataclasses import replace
from decimal import Decimal
from random import Random

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from support.deals import deck_for
from support.histories import HAND, replays
from support.notation import LIMIT, NAMES
from support.random_play import SEEDS, any_rules, fewer_examples, random_hand

from sevenstud import Hand, history
from sevenstud.engine.pots import Pot, divide, halves_of
from sevenstud.history.fairness import is_fair
from sevenstud.history.recorder import record_hand
from sevenstud.money import Unit

# Each puts 45 in a pot of 95. Ada has two pair, and Bén an eight low.
SPLIT = HAND.replace("'F7S'", "'F7S/8'").replace("KdKc", "Kd2d").partition("finishing")[0]
BENS_SHOW = "'p2 sm Kd2d3c8h8s5d7s'"


def verdict(text):
    return replays(text)[0]


def pot(amount, high, low=()):
    winners = {"high": high, "low": low} if low else {"high": high}
    return Pot(amount, (), divide(amount, winners))


@pytest.mark.parametrize(
    ("payout", "net"),
    [
        ("", (3, 2, -5)),
        ("winnings = [48, 47, 0]", (3, 2, -5)),
        ("winnings = [47, 48, 0]", None),
        ("winnings = [95, 0, 0]", None),
        ("winnings = [47.5, 47.5, 0]", (2.5, 2.5, -5)),
        ("_rake = 4", (1, 0, -5)),
        ("_rake = 4\nwinnings = [46, 45, 0]", (1, 0, -5)),
        ("_rake = 4\nwinnings = [45, 46, 0]", None),
        ("_rake = 4\nwinnings = [48, 43, 0]", None),
        ("_rake = 3\nwinnings = [46, 46, 0]", (1, 1, -5)),
    ],
)
def test_the_halves_share_the_rake_and_high_has_the_odd_chip(payout, net):
    result = verdict(SPLIT + payout)
    assert result.status == ("verified" if net else "disputed")
    assert net is None or result.net == net


def test_a_mucked_low_gives_up_its_half_even_if_it_is_revealed():
    text = SPLIT.replace(BENS_SHOW, "'p2 sm'") + f"_revealed = [{BENS_SHOW}]\n"
    assert verdict(text + "winnings = [95, 0, 0]").status == "verified"
    assert verdict(text + "winnings = [48, 47, 0]").status == "disputed"


@pytest.mark.parametrize("winnings", ["95, 0, 0", "48, 47, 0"])
def test_a_hand_neither_shown_nor_mucked_may_hold_a_half(winnings):
    result = verdict(SPLIT.replace(BENS_SHOW + ",", "") + f"winnings = [{winnings}]")
    assert (result.status, result.net) == ("unverified", None)


QUARTERED = [pot(103, [0], [1, 2])]
TIED_BOTH_WAYS = [pot(102, [0, 1], [0, 1])]
# Seat 1 has the main pot's low and the side pot's high, so he takes what the other two do.
CHAINED = [pot(300, [0], [1]), pot(200, [1], [2])]


@pytest.mark.parametrize(
    ("pots", "rake", "takings", "fair"),
    [
        (QUARTERED, 0, (52, 26, 25), True),
        (QUARTERED, 0, (52, 25, 26), True),
        (QUARTERED, 0, ("51.5", "25.75", "25.75"), True),
        (QUARTERED, 0, (51, 26, 26), False),
        (QUARTERED, 0, (53, 25, 25), False),
        (QUARTERED, 0, (35, 34, 34), False),
        (QUARTERED, 1, (51, 25, 26), True),
        (QUARTERED, 1, (52, 25, 25), False),
        (TIED_BOTH_WAYS, 0, (51, 51), True),
        (TIED_BOTH_WAYS, 0, (50, 52), True),
        (TIED_BOTH_WAYS, 0, (49, 53), False),
        (CHAINED, 20, (140, 240, 100), True),
        (CHAINED, 20, (144, 240, 96), True),
        (CHAINED, 20, (150, 240, 90), True),
        (CHAINED, 20, (150, 230, 100), False),
        (CHAINED, 20, (142, 242, 96), False),
        (CHAINED, 20, (152, 240, 88), False),
    ],
)
def test_only_odd_chips_and_rake_may_move(pots, rake, takings, fair):
    assert is_fair(list(map(Decimal, takings)), pots, Decimal(rake)) == fair


def some_houses_payout(pots, players, rng):
    """Rake each pot at random, halve it, and give each odd chip to any of the tied winners."""
    takings, rake = [0] * players, 0
    for each in pots:
        cut = rng.choice([0, rng.randint(0, each.amount // 5)])
        rake, left = rake + cut, each.amount - cut
        halves = [[award.seat for award in awards] for awards in halves_of(each).values()]
        halves *= 2 if each.awards[0].half == "both" else 1
        amounts = [left] if len(halves) == 1 else [(left + 1) // 2, left // 2]
        for amount, seats in zip(amounts, halves, strict=True):
            for seat in seats:
                takings[seat] += amount // len(seats)
            for _ in range(amount % len(seats)):
                takings[rng.choice(seats)] += 1
    return takings, rake


@fewer_examples
@given(any_rules(), st.lists(st.integers(20, 300), min_size=2, max_size=8), SEEDS)
def test_any_fair_house_is_verified_and_no_chip_goes_to_a_loser(rules, stacks, seed):
    rng = Random(seed)
    hand = random_hand(rules, stacks, rng)[1][-1]
    takings, rake = some_houses_payout(hand.result.pots, len(stacks), rng)
    record = record_hand([hand.view(0)], NAMES[: len(stacks)], Unit(), 1)
    record = replace(record, finishing_stacks=None, rake=Decimal(rake))

    def status():
        return history.replay(replace(record, winnings=tuple(map(Decimal, takings)))).status

    assert status() == "verified"
    winners = {award.seat for each in hand.result.pots for award in each.awards}
    losers = set(range(len(stacks))) - winners
    assume(losers and any(takings))  # With no ante, a pot can be empty.
    takings[takings.index(max(takings))] -= 1
    takings[min(losers)] += 1
    assert status() == "disputed"


def tied_in_high(players, payout):
    """All of `players` make a straight to the six, and share a pot of 45."""
    third = "2h3h4h5s6sJcTd" if players == 3 else "7s8s9hJhJd2s3s"
    hands = ["2c3c4c5d6dKhQs", "2d3d4d5h6hKcQc", third]
    deck = deck_for(*hands)
    hand = deck.deal(Hand.start(LIMIT, [15] * 3))
    while hand.options:
        hand = deck.deal(hand.act(hand.options.stay))
    record = record_hand([hand.view(0)], NAMES[:3], Unit(), 1)
    return history.replay(replace(record, finishing_stacks=None, **payout))


def test_the_odd_chips_of_a_raked_tie_may_go_to_any_of_the_winners():
    assert tied_in_high(2, {"rake": Decimal(1)}).net == (8, 6, -15)
    for rake, winnings in [(3, (15, 14, 13)), (2, (15, 15, 13))]:
        payout = {"rake": Decimal(rake), "winnings": tuple(map(Decimal, winnings))}
        assert tied_in_high(3, payout).status == "verified"
