from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.deals import LADDER, QUARTERED, deck_for
from support.lows import WAYS
from support.notation import LIMIT, NAMES
from support.random_play import SEEDS, any_rules, fewer_examples, random_move

from sevenstud import Deck, Hand, StudError, history
from sevenstud.engine.faces import face_up
from sevenstud.engine.hand import cards_of, show
from sevenstud.history.formats import read_text
from sevenstud.history.phh.writer import phh_text
from sevenstud.history.recorder import record_hand
from sevenstud.money import Unit


def checked_down(*hands, stacks=None, variant="high"):
    deck = deck_for(*hands)
    rules = replace(LIMIT, muck=True, variant=variant)
    hand = deck.deal(Hand.start(rules, stacks or [500] * len(hands)))
    while hand.options:
        hand = deck.deal(hand.act(hand.options.stay))
    return hand


def test_a_hand_is_shown_only_if_it_beats_those_shown_before_it():
    assert checked_down(*LADDER).result.shown == (3, 0)
    assert checked_down(LADDER[2], LADDER[0], LADDER[1], LADDER[3]).result.shown == (3, 0, 1)


def test_a_tie_for_either_half_is_shown():
    assert checked_down(*QUARTERED, variant="hilo").result.shown == (1, 2, 0)
    flush_and_low, same_low, two_pair = QUARTERED
    assert checked_down(flush_and_low, two_pair, same_low, variant="hilo").result.shown == (2, 0)


def test_with_anyone_all_in_all_show():
    assert checked_down(*LADDER, stacks=[500, 15, 500, 500]).result.shown == (3, 0, 1, 2)


def test_cards_can_be_shown_only_after_the_hand():
    with pytest.raises(StudError, match="once the hand is over"):
        show(deck_for(*LADDER).deal(Hand.start(LIMIT, [500] * 4)), 0)


def must_show(hand, order):
    """Work it out from the rule's own words, with none of the engine's code."""
    view = hand.view(None)
    if any(view.seats[seat].all_in for seat in order):
        return order
    shown, best = [], {}
    for seat in order:
        for rate in WAYS[hand.rules.variant]:
            worth = rate([*filter(None, (*cards_of(hand)[seat], view.common))])
            if worth is not None and worth >= best.get(rate, worth):
                best[rate] = worth
                shown.append(seat)
    return tuple(dict.fromkeys(shown))


@fewer_examples
@given(any_rules(), st.lists(st.sampled_from([20, *[5000] * 7]), min_size=2, max_size=8), SEEDS)
def test_it_hides_just_the_hands_that_cannot_win_and_never_changes_who_is_paid(rules, stacks, seed):
    ends = []
    for muck in (False, True):
        rng = Random(seed)
        deck = Deck.shuffled(rng)
        hand = deck.deal(Hand.start(replace(rules, muck=muck), stacks))
        while hand.options:
            hand = deck.deal(hand.act(random_move(hand.options, rng, fold=0.04, bet=0.02)))
        ends.append(hand)
    open_hand, hand = ends
    assert (hand.result.net, hand.result.pots) == (open_hand.result.net, open_hand.result.pots)
    assert sorted(open_hand.result.shown) == ([*hand.live] if len(hand.live) > 1 else [])
    shown = must_show(hand, open_hand.result.shown)
    assert hand.result.shown == shown

    hand = show(hand, volunteer) if (volunteer := rng.choice([None, 0, 1])) is not None else hand
    viewer = rng.choice([None, *range(len(stacks))])
    view = hand.view(viewer)
    for seat, cards in enumerate(cards_of(hand)):
        is_open = seat in (viewer, volunteer, *shown)
        assert view.seats[seat].cards == (cards if is_open else face_up(cards))
    (record,) = read_text(phh_text(record_hand([view], NAMES[: len(stacks)], Unit(), 1)), "")
    replay = history.replay(record)
    assert (replay.status, replay.net) == ("verified", hand.result.net)
