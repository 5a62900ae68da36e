"""Cards, and the ways people type them."""

import re
from collections.abc import Iterable

from sevenstud.errors import StudError, UnknownCard, quote

RANKS = "23456789TJQKA"
SUITS = "cdhs"
SUIT_SYMBOLS = "♣♦♥♠"
MAX_TEXT = 1000


class Card(int):
    """The number `4 * rank + suit`, so cards sort by rank and then clubs up to spades."""

    __slots__ = ()

    def __new__(cls, number: int) -> "Card":
        if number not in range(52):
            raise StudError("bad_card", f"Cards are numbered 0 to 51, not {quote(number)}.")
        return super().__new__(cls, number)

    @property
    def rank(self) -> int:
        """From 0 for a deuce to 12 for an ace."""
        return self >> 2

    @property
    def suit(self) -> int:
        """From 0 to 3: clubs, diamonds, hearts, spades."""
        return self & 3

    def __repr__(self) -> str:
        return RANKS[self >> 2] + SUITS[self & 3]

    def __bool__(self) -> bool:
        # The deuce of clubs is number 0, and must not pass for an unknown card.
        return True


Cards = tuple[Card | None, ...]

DECK = tuple(Card(number) for number in range(52))

CODES: dict[Card | None, str] = {None: "??"} | {card: repr(card) for card in DECK}

_SPELLINGS: dict[str, Card | None] = {"??": None} | {
    rank.lower() + suits[card.suit]: card
    for card in DECK
    for rank in (RANKS[card.rank], RANKS[card.rank].replace("T", "10"))
    for suits in (SUITS, SUIT_SYMBOLS, "♧♢♡♤")
}
# Phones put a variation selector after a suit symbol.
_WORD = re.compile(r"(?:10|[^\s,;\[\]\ufe0e\ufe0f])[^\s,;\[\]]?")


def parse_cards(text: str) -> Cards:
    """Read cards such as `As kd, 10♥` or `AsKdTh`. An unknown card, `??`, becomes None."""
    if len(text) > MAX_TEXT:
        raise StudError("too_long", f"A list of cards may have at most {MAX_TEXT} characters.")
    words = _WORD.findall(text)
    try:
        cards = tuple([_SPELLINGS[word.lower()] for word in words])
    except KeyError:
        bad = next(word for word in words if word.lower() not in _SPELLINGS)
        where = f" in {quote(text)}" if len(text) > 2 else ""
        raise StudError(
            "bad_card",
            f"{quote(bad)}{where} is not a card. "
            "Write a rank (2-9, T, J, Q, K, A) and a suit (c, d, h, s), as in As or 10d.",
        ) from None
    card_set(cards)
    return cards


def card_set(cards: Iterable[Card | None], seen: int = 0) -> int:
    """Add the known cards to the bit set `seen`, refusing any that is there already."""
    for card in cards:
        if type(card) is Card:
            before, seen = seen, seen | 1 << card
            if seen == before:
                raise StudError("duplicate_card", f"The card {card} appears twice.")
        elif card is not None:
            raise StudError("bad_card", f"{quote(card)} is not a Card. Use parse_cards.")
    return seen


def known(cards: Iterable[Card | None]) -> tuple[Card, ...]:
    """Return the cards that are known."""
    return tuple([card for card in cards if card is not None])


def all_known(cards: Iterable[Card | None], purpose: str) -> tuple[Card, ...]:
    """Return the cards, once sure that they are distinct and that none is unknown."""
    given = tuple(cards)
    if card_set(given).bit_count() < len(given):
        raise UnknownCard("unknown_card", f"{purpose} needs known cards, not ??.")
    return given  # type: ignore[return-value]  # Just checked, and copying is slow.


def spell(cards: Iterable[Card | None], separator: str = " ") -> str:
    """Write cards as `parse_cards` reads them."""
    return separator.join([CODES[card] for card in cards])
