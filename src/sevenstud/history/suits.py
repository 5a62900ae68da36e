"""Cards whose suit has been forgotten. Each gets a *stand-in*, which helps no flush."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from sevenstud.cards import DECK, RANKS, Card, Cards, card_set, parse_cards
from sevenstud.engine.faces import BOARD, DOOR, FACE_DOWN
from sevenstud.engine.variants import Variant
from sevenstud.errors import StudError
from sevenstud.rules import Seat

NO_SUIT = re.compile(r"(10|[2-9TJQKA])\?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Rank:
    """All that is remembered of a card."""

    rank: int


Remembered = tuple[Card | Rank | None, ...]


def parse_remembered(text: str) -> Remembered:
    """Read cards as `parse_cards` does, and also a rank with no suit, such as `K?`."""
    cards: list[Card | Rank | None] = []
    for number, part in enumerate(NO_SUIT.split(text)):
        is_rank = number % 2
        cards += (
            [Rank(RANKS.index(part.upper().replace("10", "T")))] if is_rank else parse_cards(part)
        )
    return tuple(cards)


def with_stand_ins(
    hands: Sequence[Remembered], variant: Variant, first: Seat | None
) -> list[Cards]:
    """`hands` are by seat, in dealing order. The `first` to act is left the worst door card."""
    found = [[card if isinstance(card, Card) else None for card in hand] for hand in hands]
    taken = card_set([card for hand in found for card in hand])
    blanks = [
        (seat, place, card.rank)
        for seat, hand in enumerate(hands)
        for place, card in enumerate(hand)
        if isinstance(card, Rank)
    ]

    def suited(seat: Seat, places: slice = slice(None)) -> Counter[int]:
        return Counter([card.suit for card in found[seat][places] if card])

    def urgency(blank: tuple[Seat, int, int]) -> tuple[object, ...]:
        """Those whose suit could matter choose while there is a choice."""
        seat, place, _ = blank
        most = max(suited(seat).values(), default=0)
        return (seat, place) != (first, DOOR), -most, place in FACE_DOWN, place

    for seat, place, rank in sorted(blanks, key=urgency):
        free = [card for card in DECK[4 * rank : 4 * rank + 4] if not taken >> card & 1]
        if not free:
            raise StudError("duplicate_card", f"There are five cards of the rank {RANKS[rank]}.")
        if place == DOOR and first is not None:
            free = _fitting_the_bring_in(free, seat, first, hands, found, variant)
        own, everyones = (
            suited(seat),
            sum([suited(each, BOARD) for each in range(len(found))], Counter[int]()),
        )
        up = Counter[int]() if place in FACE_DOWN else suited(seat, BOARD)
        card = min(
            free, key=lambda c: (own[c.suit] > 2, up[c.suit], own[c.suit], everyones[c.suit])
        )
        found[seat][place] = card
        taken |= 1 << card
    return list(map(tuple, found))


def stand_ins(hands: Sequence[Remembered], whole: Sequence[Cards]) -> list[Card]:
    pairs = zip(chain(*hands), chain(*whole), strict=True)
    return [card for told, card in pairs if card and isinstance(told, Rank)]


def _fitting_the_bring_in(
    free: list[Card],
    seat: Seat,
    first: Seat,
    hands: Sequence[Remembered],
    found: list[list[Card | None]],
    variant: Variant,
) -> list[Card]:
    """Suits decide the bring-in only between door cards of one rank."""
    order = variant.ways[0].card_order
    doors = [hand[DOOR] for hand in hands if hand[DOOR:]]
    if sum([bool(door and door.rank == free[0].rank) for door in doors]) < 2:
        return free
    if seat == first:
        return [min(free, key=order)]
    worst = next(iter(found[first][DOOR:]), None)
    return [card for card in free if not worst or order(card) > order(worst)] or free
