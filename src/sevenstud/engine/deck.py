"""A deck in a fixed order."""

from collections.abc import Iterable
from dataclasses import dataclass
from random import Random, SystemRandom

from sevenstud.cards import DECK, Card, all_known
from sevenstud.engine.hand import Hand
from sevenstud.errors import StudError


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Deck:
    """All 52 cards, top first. It never changes: a hand knows how many it has taken."""

    cards: tuple[Card, ...]

    def __init__(self, cards: Iterable[Card | None]) -> None:
        ordered = all_known(cards, "A deck")
        if len(ordered) != 52:
            raise StudError("card_count", f"A deck has 52 cards, not {len(ordered)}.")
        object.__setattr__(self, "cards", ordered)

    @staticmethod
    def shuffled(rng: Random | None = None) -> "Deck":
        """Shuffle with `rng`, or with the operating system's generator."""
        # Sorting by random 53-bit keys is a fair shuffle, and much quicker than `Random.shuffle`.
        draw = (rng or SystemRandom()).random
        cards = sorted(DECK, key=[draw() for _ in DECK].__getitem__)
        deck = object.__new__(Deck)
        object.__setattr__(deck, "cards", tuple(cards))
        return deck

    def deal(self, hand: Hand) -> Hand:
        """Deal until someone must decide, or the hand is over."""
        # The deck is the hand's own dealer, and need not have its count checked.
        while not hand._options and (due := hand.cards_due):
            top = hand._layout.dealt
            hand = hand._deal(self.cards[top : top + due])
        return hand

    def __repr__(self) -> str:
        return "<Deck>"
