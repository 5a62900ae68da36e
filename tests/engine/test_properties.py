"""What holds in every hand, whatever the rules, the stacks and the play."""

import pickle
import subprocess
import sys
from collections import Counter
from itertools import islice
from random import Random

import pytest
from support.lows import WAYS
from support.notation import LIMIT, LIMPED, play
from support.random_play import (
    all_cards,
    any_hand,
    fewer_examples,
    random_hand,
    random_move,
    with_other_hidden_cards,
)

from sevenstud import Action, Deck, Hand, IllegalAction, Moved, Returned, parse_cards
from sevenstud.engine.hand import show
from sevenstud.engine.pots import halves_of


@any_hand
def test_chips_are_conserved_and_no_card_is_dealt_twice(rules, stacks, seed):
    deck, hands, _ = random_hand(rules, stacks, Random(seed))
    for hand in hands:
        view = hand.view(None)
        assert min(hand.stacks) >= 0
        assert sum(hand.stacks) + view.pot == sum(stacks)
        if not hand.result:
            bets = sum(seat.bet for seat in view.seats)
            assert sum(pot.amount for pot in view.pots) + bets == view.pot
    assert sum(hands[-1].result.net) == 0
    dealt = [card for cards in all_cards(hands[-1]) for card in cards]
    dealt += filter(None, [view.common])
    assert sorted(dealt) == sorted(set(deck.cards[: len(dealt)]))


@any_hand
def test_each_chip_goes_to_the_best_hand_that_matched_it(rules, stacks, seed):
    hand = random_hand(rules, stacks, Random(seed))[1][-1]
    paid = [min(stack, rules.ante) for stack in stacks]
    for event in hand.events:
        if isinstance(event, Moved):
            paid[event.seat] += event.paid
        elif isinstance(event, Returned):
            paid[event.seat] -= event.amount
    assert sorted(paid)[-1] == sorted(paid)[-2], "an uncalled bet stayed in the pot"
    view, cards = hand.view(None), all_cards(hand)
    held = {seat: [*filter(None, (*cards[seat], view.common))] for seat in hand.live}
    ways = [dict.fromkeys(held, 0)]
    if len(held) > 1:
        ways = [{seat: rate(held[seat]) for seat in held} for rate in WAYS[rules.variant]]
    # The slow way: one layer of chips at a time, with exact fractions.
    fair = [-chips for chips in paid]
    for layer in range(1, max(paid) + 1):
        claims = [
            {s: v for s, v in way.items() if paid[s] >= layer and v is not None} for way in ways
        ]
        claims = [way for way in claims if way]
        for way in claims:
            winners = [seat for seat in way if way[seat] == max(way.values())]
            for seat in winners:
                fair[seat] += sum(chips >= layer for chips in paid) / len(winners) / len(claims)
    groups = [list(halves_of(pot).values()) for pot in hand.result.pots]
    splits = sum(len(half) > 1 for halves in groups for half in [halves, *halves])
    assert hand.result.net == pytest.approx(fair, abs=splits * 0.9 + 1e-6)


@fewer_examples
@any_hand
def test_every_offered_move_is_accepted_and_every_other_refused(rules, stacks, seed):
    rng = Random(seed)
    _, hands, _ = random_hand(rules, stacks, rng)
    for hand in rng.sample(hands[:-1], min(4, len(hands) - 1)):
        options = hand.options
        offered = {
            Action.fold(): options.may_fold,
            Action.bring_in(): options.must_open,
            Action.call(): not options.must_open and options.to_call > 0,
            Action.check(): not options.must_open and options.to_call == 0,
        } | {Action.raise_to(n): n in options.raise_to for n in range(1, max(stacks) + 2)}
        for action, is_offered in offered.items():
            if is_offered:
                assert min(hand.act(action).stacks) >= 0
            else:
                with pytest.raises(IllegalAction):
                    hand.act(action)
    with pytest.raises(IllegalAction):
        hands[-1].act(Action.check())


@any_hand
def test_changing_cards_that_a_seat_cannot_see_never_changes_its_view(rules, stacks, seed):
    rng = Random(seed)
    deck, hands, moves = random_hand(rules, stacks, rng)
    for viewer in (None, *range(len(stacks))):
        moment = rng.randrange(len(hands))
        hand = hands[moment]
        shown = hand.result.shown if hand.result else ()
        # Worked out from the rules, so that a leak in the view cannot excuse itself.
        visible = {hand.view(None).common}
        for seat, cards in enumerate(all_cards(hand)):
            visible |= set(cards if seat == viewer or seat in shown else cards[2:6])
        other = with_other_hidden_cards(deck, visible, Hand.start(rules, stacks), moves[:moment])
        assert other.view(viewer) == hand.view(viewer)
        assert repr(other) == repr(hand)
        assert set(pickle.loads(pickle.dumps(hand.view(viewer))).seen) == visible - {None}


def test_a_hand_is_a_value():
    hand = play(LIMIT, LIMPED)
    assert hand == play(LIMIT, LIMPED) == pickle.loads(pickle.dumps(hand))
    assert len({hand, play(LIMIT, LIMPED), hand.act(Action.check())}) == 2


@fewer_examples
@any_hand
def test_nothing_that_is_done_with_a_hand_changes_it(rules, stacks, seed):
    rng, hand = Random(seed), Hand.start(rules, stacks)
    deck, copies = iter(Deck.shuffled(rng).cards), []
    while True:
        copies.append((hand, pickle.loads(pickle.dumps(hand))))
        hash(hand)  # so it has no list or dict that a caller could change
        seat = rng.choice(hand.live)
        hand.view(seat)
        if hand.betting_is_over:
            hand.muck(seat)
        if hand.result:
            show(hand, seat)
            break
        if hand.options:
            hand = hand.act(random_move(hand.options, rng))
        else:
            hand = hand.deal(islice(deck, hand.cards_due))
    assert all(hand == copy for hand, copy in copies)


@pytest.mark.parametrize("story", ["", "Ada brings in, Ben folds"])
def test_nor_does_learning_its_unknown_cards(story):
    hand = play(LIMIT, f"third  Ada [?? ??] 2c   Ben [?? ??] 3c\n{story}")
    copy = pickle.loads(pickle.dumps(hand))
    assert hand.reveal(0, parse_cards("As Ad")) != copy == hand


def test_a_shuffle_puts_every_card_everywhere_equally_often():
    rng = Random(5)
    counts = Counter(pair for _ in range(5200) for pair in enumerate(Deck.shuffled(rng).cards))
    chi_squared = sum((count - 100) ** 2 / 100 for count in counts.values())
    # The statistic's mean is 52 * 51, and its standard deviation about 74.
    assert len(counts) == 52 * 52
    assert abs(chi_squared - 52 * 51) < 300


def test_importing_the_package_loads_nothing_heavy():
    code = "import sevenstud, sys; print(*{'numpy', 'numba', 'rich', 'chardet'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b""
