"""Seeded random hands, for tests that hold over all of them."""

from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from sevenstud import Action, Deck, Hand
from sevenstud.rules import HOUSE_RULES, VARIANT_NAMES, Limit, rules_from_dict
from support.notation import LIMIT

CAPS = 1, 2, 4, None


@st.composite
def any_rules(draw, variants=VARIANT_NAMES):
    limit, small_bet = draw(st.sampled_from(Limit)), draw(st.integers(1, 20))
    values = {
        "ante": st.integers(0, 6),
        "bring_in": st.integers(1, 12 if limit.no_limit else small_bet),
        "small_bet": st.just(small_bet),
        "big_bet": st.integers(small_bet, 3 * small_bet),
        "variant": st.sampled_from(variants),
    } | {rule.name: st.sampled_from(rule.choices or CAPS) for rule in HOUSE_RULES}
    return rules_from_dict(limit, draw(st.fixed_dictionaries(values)))


ANY_STACKS = st.lists(st.integers(1, 12) | st.integers(1, 300), min_size=2, max_size=8)
SEEDS = st.integers(0, 2**32)
any_hand = given(any_rules(), ANY_STACKS, SEEDS)
# For a property that is slow to check, or that most hands put to the test.
fewer_examples = settings(max_examples=settings.default.max_examples // 5)


def random_move(options, rng, fold=0.12, bet=0.3):
    roll = rng.random()
    if roll < fold and options.may_fold:
        return Action.fold()
    if roll > 1 - bet and options.raise_to:
        totals = options.raise_to
        return Action.raise_to(rng.choice([totals[0], totals[-1], rng.choice(totals)]))
    return options.stay


def random_hand(rules, stacks, rng):
    """Return the deck, the hand at each decision and at its end, and the moves made."""
    deck = Deck.shuffled(rng)
    fold, bet = rng.choice([0, 0.1, 0.3]), rng.choice([0.05, 0.3, 0.6])
    hands, moves = [deck.deal(Hand.start(rules, stacks))], []
    while hands[-1].options:
        assert len(moves) < 3000, "the hand does not end"
        moves.append(random_move(hands[-1].options, rng, fold, bet))
        hands.append(deck.deal(hands[-1].act(moves[-1])))
    return deck, hands, moves


def with_other_hidden_cards(deck, visible, start, moves):
    """Make the same moves from a deck in which every card that is not `visible` has changed."""
    other_deck = deck_changed_but_for(deck, visible)
    hand = other_deck.deal(start)
    for move in moves:
        hand = other_deck.deal(hand.act(move))
    return hand


def deck_changed_but_for(deck, visible):
    hidden = [card for card in deck.cards if card not in visible]
    swap = dict(zip(hidden, hidden[1:] + hidden[:1], strict=True))
    return Deck([swap.get(card, card) for card in deck.cards])


def all_cards(hand):
    return [hand.view(seat).seats[seat].cards for seat in range(len(hand.stacks))]


def eight_handed(folds, seed=3):
    """Return the hand at each decision and at its end. `folds` says how many fold, by street."""
    deck, folds = Deck.shuffled(Random(seed)), dict(folds)
    hands = [deck.deal(Hand.start(LIMIT, [500] * 8))]
    while hands[-1].options:
        hand, options = hands[-1], hands[-1].options
        leaves = options.may_fold and folds.get(hand.street, 0) > 0
        if leaves:
            folds[hand.street] -= 1
        hands.append(deck.deal(hand.act(Action.fold() if leaves else options.stay)))
    return hands
