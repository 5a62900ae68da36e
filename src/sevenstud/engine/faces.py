"""Which of a player's cards lie face up. They are kept in dealing order: two down, four up, one
down."""

from collections.abc import Sequence
from typing import TypeVar

from sevenstud.cards import Card, Cards, known

T = TypeVar("T")

HOLE, BOARD, LAST = slice(0, 2), slice(2, 6), slice(6, 7)
FACE_DOWN = (0, 1, 6)
DOOR = BOARD.start


def face_up(cards: Cards) -> Cards:
    """Return a player's cards as the others see them."""
    return (None, None, *cards[BOARD], None)[: len(cards)]


def face_down_places(count: int) -> tuple[int, ...]:
    """Return which of a player's first `count` cards were dealt face down."""
    return tuple([place for place in FACE_DOWN if place < count])


def down_cards(cards: Cards) -> Cards:
    return cards[HOLE] + cards[LAST]


def dealt_on(street: int, cards: Sequence[T]) -> Sequence[T]:
    """Return those of a player's cards that came on one street."""
    return cards[0 if street == 3 else street - 1 : street]


def dealt_by(street: int, cards: Cards) -> Cards:
    """Return the cards that a player held on one street."""
    return cards[:street]


def board_on(street: int, cards: Cards) -> tuple[Card, ...]:
    """Return the cards that a player showed on one street."""
    return known(dealt_by(street, cards)[BOARD])


def with_down_cards(street: int, board: Cards, down: Cards = (None, None, None)) -> Cards:
    """Return the cards of a player who shows `board` on one street, and is dealt `down` unseen."""
    return dealt_by(street, (*down[HOLE], *board, *down[HOLE.stop :]))
