"""The cards that the viewer knows a player to have."""

from sevenstud.cards import Card, known
from sevenstud.engine.view import View
from sevenstud.rules import Seat


def showing(view: View, seat: Seat) -> tuple[Card, ...]:
    return known((*view.seats[seat].board, view.common))


def own_cards(view: View) -> tuple[Card, ...]:
    assert view.seat is not None
    return known((*view.seats[view.seat].cards, view.common))
