"""Hands that have come to sixth or seventh street, for the solver and the coach."""

from random import Random

from sevenstud import Deck, Hand, parse_cards
from support.notation import LIMIT, play

# Ada shows a pair and three hearts, and is first to act. Ben's board can make nothing.
TO_SIXTH = """
    third    Ada [{}] 2h    Ben [{}] Kc
             Ada brings in, Ben calls
    fourth   Ada 9h         Ben 7d
             Ben checks, Ada checks
    fifth    Ada 9c         Ben 3s
             Ada checks, Ben checks
    sixth    Ada 5h         Ben Qd
"""
TO_SEVENTH = (
    TO_SIXTH
    + """
             Ada checks, Ben checks
    seventh  Ada {}         Ben {}
"""
)


def sixth(story="", rules=LIMIT, stacks=None, *, ada="?? ??", ben="?? ??"):
    """The pot is 30."""
    return play(rules, TO_SIXTH.format(ada, ben) + story, stacks)


def seventh(story="", rules=LIMIT, stacks=None, *, ada="?? ?? ??", ben="?? ?? ??"):
    return play(rules, TO_SEVENTH.format(ada[:5], ben[:5], ada[6:], ben[6:]) + story, stacks)


def checked_to(street, rules=LIMIT, stacks=(500, 500), seed=1):
    """Return a hand of random cards in which everyone has only stayed in so far, and its deck."""
    deck = Deck.shuffled(Random(seed))
    hand = deck.deal(Hand.start(rules, stacks))
    while hand.street < street:
        hand = deck.deal(hand.act(hand.options.stay))
    return hand, deck


def holdings(*texts):
    return dict.fromkeys(map(parse_cards, texts), 1.0)
