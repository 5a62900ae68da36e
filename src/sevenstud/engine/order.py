"""Who acts first, and who shows first."""

from collections.abc import Sequence
from functools import cache

from sevenstud.cards import Card, Cards
from sevenstud.engine.events import Event, Moved
from sevenstud.engine.faces import BOARD
from sevenstud.errors import UnknownCard
from sevenstud.ranking import strength
from sevenstud.rules import BoardTie, Seat

# Fourth street is the one most often reached, and has only 2,652 boards.
_two_cards = cache(strength)


def clockwise(seats: tuple[Seat, ...], start: Seat) -> tuple[Seat, ...]:
    """Turn sorted seats to begin at `start`, or at the next one to its left."""
    for place, seat in enumerate(seats):
        if seat >= start:
            return seats[place:] + seats[:place]
    return seats


def opener(street: int, cards: Sequence[Cards], live: tuple[Seat, ...], tie: BoardTie) -> Seat:
    """Return the low door card on third street (R5), and the best board after it (R14)."""
    boards: list[tuple[Card, ...]] = []
    for seat in live:
        board = cards[seat][BOARD]
        if None in board:
            raise UnknownCard("unknown_card", "An unknown up card decides who acts first.")
        boards.append(board)  # type: ignore[arg-type]  # Just checked.
    if street == 3:
        return live[boards.index(min(boards))]
    if tie == "suit":
        by_suit = [(strength(board), max(board)) for board in boards]
        return live[by_suit.index(max(by_suit))]
    strengths = list(map(_two_cards if street == 4 else strength, boards))
    return live[strengths.index(max(strengths))]


def showing_order(events: Sequence[Event], live: tuple[Seat, ...]) -> tuple[Seat, ...]:
    """Start at whoever last brought in, bet or raised, on any street (R17)."""
    for event in reversed(events):
        if isinstance(event, Moved) and event.kind not in ("fold", "check", "call"):
            return clockwise(live, event.seat)
    return live
