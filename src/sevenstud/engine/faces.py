"""Which of a player's cards lie face up. They are kept in dealing order: two down, four up, one
down."""

from collections.abc import Sequence
from typing import TypeVar

from sevenstud.cards import Cards

T = TypeVar("T")

BOARD = slice(2, 6)
FACE_DOWN = (0, 1, 6)


def face_up(cards: Cards) -> Cards:
    """Return a player's cards as the others see them."""
    return (None, None, *cards[BOARD], None)[: len(cards)]


def face_down_places(count: int) -> tuple[int, ...]:
    """Return which of a player's first `count` cards were dealt face down."""
    return tuple([place for place in FACE_DOWN if place < count])


def dealt_on(street: int, cards: Sequence[T]) -> Sequence[T]:
    """Return those of a player's cards that came on one street."""
    return cards[0 if street == 3 else street - 1 : street]


def dealt_by(street: int, cards: Cards) -> Cards:
    """Return the cards that a player held on one street."""
    return cards[:street]
