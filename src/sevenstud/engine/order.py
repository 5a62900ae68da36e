"""Who acts first, and who shows first."""

from collections.abc import Sequence
from functools import cache

from sevenstud.cards import Card, Cards
from sevenstud.engine.events import Event, Moved
from sevenstud.engine.faces import BOARD
from sevenstud.engine.variants import VARIANTS, variant_of
from sevenstud.errors import UnknownCard
from sevenstud.rules import Rules, Seat

# Fourth street is the one most often reached, and has only 2,652 boards.
_TWO_CARDS = {name: cache(variant.board_worth) for name, variant in VARIANTS.items()}


@cache
def clockwise(seats: tuple[Seat, ...], start: Seat) -> tuple[Seat, ...]:
    """Turn sorted seats to begin at `start`, or at the next one to its left."""
    for place, seat in enumerate(seats):
        if seat >= start:
            return seats[place:] + seats[:place]
    return seats


def opener(street: int, cards: Sequence[Cards], live: tuple[Seat, ...], rules: Rules) -> Seat:
    """Return the worst door card on third street, and the best board after it."""
    variant = variant_of(rules)
    boards: list[tuple[Card, ...]] = []
    for seat in live:
        board = cards[seat][BOARD]
        if None in board:
            raise UnknownCard("unknown_card", "An unknown up card decides who acts first.")
        boards.append(board)  # type: ignore[arg-type]  # Just checked.
    if street == 3:
        return live[variant.bring_in(boards)]
    worths = list(map(_TWO_CARDS[rules.variant] if street == 4 else variant.board_worth, boards))
    if rules.board_tie == "suit":
        worths = list(zip(worths, map(variant.board_suit, boards), strict=True))
    return live[worths.index(max(worths))]


def showing_order(events: Sequence[Event], live: tuple[Seat, ...]) -> tuple[Seat, ...]:
    """Start at whoever last brought in, bet or raised, on any street (R17)."""
    for event in reversed(events):
        if isinstance(event, Moved) and event.kind not in ("fold", "check", "call"):
            return clockwise(live, event.seat)
    return live
