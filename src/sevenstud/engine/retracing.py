"""Going back over a hand from its events."""

from collections.abc import Iterator, Sequence

from sevenstud.cards import Cards
from sevenstud.engine.dealing import in_deck_order
from sevenstud.engine.events import Dealt, Moved
from sevenstud.engine.faces import BOARD, dealt_on, face_up
from sevenstud.engine.hand import Hand
from sevenstud.engine.recorded import deal_unseen_boards, deal_unseen_doors, played
from sevenstud.engine.view import View
from sevenstud.rules import Seat


def retrace(
    view: View, cards: Sequence[Cards] | None = None
) -> Iterator[tuple[Hand, Dealt | Moved | None]]:
    """Yield the hand before each deal and move, with that event, and then after them all.

    Face-down cards are unknown, unless each seat's `cards` are given.
    """
    cards = cards or [face_up(seat.cards) for seat in view.seats]
    hand = Hand.start(view.rules, view.starting_stacks)
    for place, event in enumerate(view.events):
        if isinstance(event, Moved):
            yield hand, event
            hand = played(hand, event.action)
        elif isinstance(event, Dealt):
            yield hand, event
            # A muck leaves no event, but the player gets no more cards.
            for seat in set(hand.live) - set(event.seats):
                hand = hand.muck(seat)
            deck = cards_of_deal(event, cards)
            lacks_a_board = any(None in cards[seat][: event.street][BOARD] for seat in event.seats)
            if lacks_a_board and (first := _next_turn(view, place)) is not None:
                deal = deal_unseen_doors if event.street == 3 else deal_unseen_boards
                hand = deal(hand, deck, first)
            else:
                hand = hand.deal(deck)
    yield hand, None


def cards_of_deal(event: Dealt, cards: Sequence[Cards]) -> Cards:
    """Return what a street took from the deck, given each seat's `cards`."""
    if event.common:
        return (event.common,)
    return in_deck_order([dealt_on(event.street, cards[seat]) for seat in event.seats])


def _next_turn(view: View, place: int) -> Seat | None:
    moves = (event for event in view.events[place:] if isinstance(event, Moved))
    return next((move.seat for move in moves), view.to_act)
