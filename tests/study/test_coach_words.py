"""The coach agrees with its own figures, over many decisions of every kind."""

from dataclasses import replace
from random import Random

import pytest
from hypothesis import settings
from support.advice import CLAIMS, QUICK, check_advice
from support.notation import LIMIT, NO_LIMIT

from sevenstud import Deck, Hand, bots
from sevenstud.study.coach.coach import Coach

RARE = {"cannot_lose", "sure_high", "sure_low", "later_bets_pay"}
GAMES = [
    replace(rules, variant=variant)
    for rules in (LIMIT, NO_LIMIT)
    for variant in ("high", "hilo", "razz")
]


def claims_of_a_hand(seed, effort):
    """Play a hand among bots of all sorts, with stacks of all sizes, and advise on each turn."""
    rng = Random(seed)
    stacks = [rng.choice([60, 300, 1000, 1000, 5000]) for _ in range(rng.choice([2, 2, 3, 4, 6]))]
    players = [bots.create(rng.choice(["pro", "pro", "rookie", "caller"])) for _ in stacks]
    deck, coaches = Deck.shuffled(rng), [Coach(effort) for _ in stacks]
    hand = deck.deal(Hand.start(GAMES[seed % len(GAMES)], stacks))
    while (seat := hand.to_act) is not None:
        move = players[seat].act(hand.view(seat), rng)
        yield check_advice(hand.view(seat), coaches[seat].advise(hand.view(seat), move))
        hand = deck.deal(hand.act(move))


def claims_in(decisions, efforts):
    claims, seed = [], 0
    while len(claims) < decisions:
        claims += claims_of_a_hand(seed, efforts[seed // len(GAMES) % len(efforts)])
        seed += 1
    return set().union(*claims)


def test_grades_and_sentences_agree_with_the_figures():
    assert len(claims_in(30, [QUICK])) > 8


@pytest.mark.slow
def test_they_do_in_thousands_of_decisions():
    solving = replace(QUICK, target=0.01, updates=70_000_000)  # `QUICK` solves little but razz.
    efforts = [solving, QUICK, QUICK, QUICK]
    assert claims_in(10 * settings.default.max_examples, efforts) >= set(CLAIMS) - RARE
