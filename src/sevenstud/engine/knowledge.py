"""What a searching bot needs from a view: a name for what it knows, and a hand that fits it."""

from collections.abc import Hashable
from random import Random

from sevenstud.cards import DECK, Card, Cards
from sevenstud.engine.deck import Deck
from sevenstud.engine.events import Dealt, Moved
from sevenstud.engine.faces import HOLE
from sevenstud.engine.hand import Hand
from sevenstud.engine.recorded import allowing_recorded_raise
from sevenstud.engine.retracing import cards_of_deal, retrace
from sevenstud.engine.view import View, check_is_view
from sevenstud.errors import StudError, UnknownCard

_TRIES = 2000  # The first always fits, unless a host has had the dead cards turned over.


def knowledge_key(view: View) -> Hashable:
    """Return a value that is equal for two views just when their seat cannot tell them apart.

    The order of a player's first two cards is no part of it.
    """
    check_is_view(view)
    cards = [(frozenset(seat.cards[HOLE]), seat.cards[HOLE.stop :]) for seat in view.seats]
    return view.rules, view.starting_stacks, view.seat, tuple(cards), view.events


def sample_hand(view: View, rng: Random) -> tuple[Hand, Deck]:
    """Return the hand with each card that the viewer has not seen dealt at random, and the deck
    from which to go on dealing it. The guess takes no account of how anyone has bet."""
    check_is_view(view)
    if view.result:
        raise StudError("hand_over", "The hand is over, so there is nothing left to search.")
    seen = set(view.seen)
    for _ in range(_TRIES):
        unseen = [card for card in DECK if card not in seen]
        rng.shuffle(unseen)
        cards = [tuple([card or unseen.pop() for card in seat.cards]) for seat in view.seats]
        if hand := _played_with(view, cards):
            return hand, Deck([*_in_dealing_order(view, cards), *unseen])
    raise UnknownCard("unknown_card", "No guess at the unseen up cards fits the order of play.")


def _played_with(view: View, cards: list[tuple[Card, ...]]) -> Hand | None:
    """Return None if up cards that had to be guessed would have changed the turns or the bets."""
    for hand, event in retrace(view, cards):
        if isinstance(event, Moved):
            options = allowing_recorded_raise(hand, event.action).options
            if hand.to_act != event.seat or not options or not options.allows(event.action):
                return None
    is_the_same = hand.to_act == view.to_act and view.options in (None, hand.options)
    return hand if is_the_same else None


def _in_dealing_order(view: View, cards: list[tuple[Card, ...]]) -> Cards:
    deals = [event for event in view.events if isinstance(event, Dealt)]
    return tuple([card for event in deals for card in cards_of_deal(event, cards)])
