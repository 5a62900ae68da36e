"""What holds whatever an opponent has face down. These need no range, and no luck."""

from collections.abc import Iterator
from itertools import combinations

from sevenstud.cards import DECK, Card, known
from sevenstud.engine.variants import Half, Hold, Way, variant_of
from sevenstud.engine.view import View, showing
from sevenstud.rules import Seat


def own_cards(view: View) -> tuple[Card, ...]:
    assert view.seat is not None
    return known((*view.seats[view.seat].cards, view.common))


def unbeaten_halves(view: View) -> set[Half]:
    """Return each way in which nobody can beat the viewer, as the cards stand."""
    own, opponents = own_cards(view), [seat for seat in view.live if seat != view.seat]

    def is_unbeaten(way: Way) -> bool:
        hands = (hand for seat in opponents for hand in _possible_hands(view, seat))
        return not any(beats(way, hand, own) for hand in hands)

    return {way.half for way in variant_of(view.rules).ways if is_unbeaten(way)}


def sure_winner(view: View) -> Seat | None:
    """Return an opponent whose up cards leave the viewer no share of any pot, on the last card."""
    ways, own = variant_of(view.rules).ways, own_cards(view)
    for seat in view.live if view.street == 7 else ():
        # A side pot can be won by a hand that loses to a player who is all-in.
        if seat != view.seat and (len(view.live) == 2 or not view.seats[seat].all_in):
            hands = _possible_hands(view, seat)
            open_ways = [way for way in ways if way.worth(own)]
            if all(beats(way, hand, own) for hand in hands for way in open_ways):
                return seat
    return None


def beats(way: Way, hand: Hold, other: Hold) -> bool:
    return way.winners({0: hand, 1: other}) == [0]


def _possible_hands(view: View, seat: Seat) -> Iterator[Hold]:
    up, seen = showing(view, seat), set(view.seen)
    unseen = [card for card in DECK if card not in seen]
    return ((*up, *down) for down in combinations(unseen, view.seats[seat].cards.count(None)))
