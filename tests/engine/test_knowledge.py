from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from support.notation import LIMIT, play
from support.random_play import (
    all_cards,
    any_hand,
    eight_handed,
    fewer_examples,
    random_hand,
    with_other_hidden_cards,
)

from sevenstud import Action, Dealt, Hand, StudError
from sevenstud.bots import knowledge_key, sample_hand


def finished(hand, deck):
    while (hand := deck.deal(hand)).options:
        hand = hand.act(hand.options.stay)
    return hand


@fewer_examples
@any_hand
def test_a_sampled_hand_gives_the_same_view_and_plays_on(rules, stacks, seed):
    rng = Random(seed)
    for hand in random_hand(rules, stacks, rng)[1][-3:-1]:
        view = hand.view(rng.choice([None, *range(len(stacks))]))
        sampled, deck = sample_hand(view, rng)
        assert sampled.view(view.seat) == view
        assert sum(finished(sampled, deck).result.net) == 0


def test_a_hand_with_a_common_card_can_be_sampled():
    view = eight_handed({})[-2].view(0)
    assert view.common and sample_hand(view, Random(1))[0].view(0) == view


def test_each_unseen_card_is_as_likely():
    view, rng = play(LIMIT, "Ada brings in").view(1), Random(1)
    drawn = Counter(all_cards(sample_hand(view, rng)[0])[0][0] for _ in range(2000))
    assert len(drawn) == 52 - len(view.seen) and max(drawn.values()) < 75


def test_dead_cards_that_were_turned_over_are_guessed_to_fit_the_bring_in():
    view = play(LIMIT, "Ada brings in, Ben completes to 20, Noa calls, Ada folds").view(1)
    seats = (replace(view.seats[0], cards=(None,) * 3), *view.seats[1:])
    third = view.events[0]
    events = (Dealt(3, third.seats, (None, *third.up[1:]), None), *view.events[1:])
    rng = Random(1)
    hands = [sample_hand(replace(view, seats=seats, events=events), rng)[0] for _ in range(40)]
    assert {all_cards(hand)[0][2].rank for hand in hands} == {0}  # below Ben's three of clubs


def test_a_finished_hand_is_not_sampled():
    with pytest.raises(StudError, match="over"):
        sample_hand(play(LIMIT, "Ada brings in, Ben folds, Noa folds").view(0), Random(1))


@fewer_examples
@any_hand
def test_a_key_changes_with_every_move_and_with_no_hidden_card(rules, stacks, seed):
    deck, hands, moves = random_hand(rules, stacks, Random(seed))
    assert len({knowledge_key(hand.view(0)) for hand in hands}) == len(hands)
    if moves:
        hand, cards = hands[-2], all_cards(hands[-2])
        visible = {hand.view(0).common, *cards[0], *(c for own in cards for c in own[2:6])}
        other = with_other_hidden_cards(deck, visible, Hand.start(rules, stacks), moves[:-1])
        assert knowledge_key(other.view(0)) == knowledge_key(hand.view(0))
        assert knowledge_key(other.view(1)) != knowledge_key(hand.view(1))


def test_the_order_of_the_hole_cards_is_no_part_of_a_key():
    def key(hole):
        hand = play(LIMIT, f"third  Ada [{hole}] 2c   Ben [?? ??] Jh").act(Action.bring_in())
        return knowledge_key(hand.view(0))

    assert key("As Kd") == key("Kd As") != key("Ks Ad")
