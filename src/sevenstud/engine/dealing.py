"""Who gets which card."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sevenstud.cards import Card, Cards, card_set, known, spell
from sevenstud.engine.betting import replaced
from sevenstud.engine.events import Dealt
from sevenstud.engine.faces import BOARD
from sevenstud.errors import StudError, UnknownCard
from sevenstud.ranking import Category, strength
from sevenstud.rules import Seat


@dataclass(slots=True, unsafe_hash=True, repr=False)
class Layout:
    """The cards on the table. A seat's are in dealing order."""

    cards: tuple[Cards, ...]
    street: int = 0
    common: Card | None = None
    dealt: int = 0
    seen: int = 0  # the known cards, as a bit set


def cards_due(layout: Layout, players: int) -> int:
    """Return how many cards the next street takes."""
    if not layout.street:
        return 3 * players
    if layout.street == 7 or players == 1:
        return 0
    # Eight players use 48 cards by sixth street, so only seventh can run short.
    is_short = layout.street == 6 and runs_short(players, layout.dealt - 6 * players)
    return 1 if is_short else players


def left_for_seventh(players: int, dead: int) -> int:
    """Return how many cards remain if `players` play on, and those who folded took `dead`."""
    return 52 - dead - 6 * players


def runs_short(players: int, dead: int) -> bool:
    """Whether those players would have to share a common card (R3)."""
    return left_for_seventh(players, dead) < players


def in_deck_order(new: Sequence[Sequence[Card | None]]) -> Cards:
    """Return the top of a deck that `deal_street` would share out as these players' new cards."""
    return tuple([card for cards in zip(*new, strict=True) for card in cards])


def deal_street(layout: Layout, live: tuple[Seat, ...], new: Cards) -> tuple[Layout, Dealt]:
    """Hand out cards one at a time, clockwise from seat 0 (R2)."""
    seen = card_set(new, layout.seen)
    street = layout.street + 1 if layout.street else 3
    players = len(live)
    hands = list(layout.cards)
    common = None
    if len(new) < players:
        common = new[0]
        if common is None:
            raise UnknownCard("unknown_card", "The common card is unknown.")
    else:
        for place, seat in enumerate(live):
            hands[seat] += new[place::players]
    event = Dealt(street, live, new[-players:] if street < 7 else (), common)
    return Layout(tuple(hands), street, common, layout.dealt + len(new), seen), event


def pair_showing(layout: Layout, live: tuple[Seat, ...]) -> bool:
    return any(strength(known(layout.cards[seat][BOARD]))[0] is Category.PAIR for seat in live)


def revealed(layout: Layout, seat: Seat, shown: Sequence[Card | None]) -> Layout:
    """Fill a seat's unknown cards from those it shows, which may come in any order."""
    card_set(shown)
    held = layout.cards[seat]
    new = [card for card in known(shown) if card not in held and card != layout.common]
    if not new:
        return layout
    gaps = [place for place, card in enumerate(held) if card is None]
    if len(new) > len(gaps):
        raise StudError("wrong_cards", f"{spell(shown)} are not the cards dealt to this player.")
    # A show that keeps some cards back marks their places with ??.
    if len(shown) == len(held):
        gaps.sort(key=lambda place: shown[place] is None)
    for place, card in zip(gaps, new, strict=False):
        held = replaced(held, place, card)
    seen = card_set(new, layout.seen)
    return replace(layout, cards=replaced(layout.cards, seat, held), seen=seen)
