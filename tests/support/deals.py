"""Decks that give each player the cards that a test wants him to have."""

from itertools import zip_longest
from random import Random

from sevenstud import Deck, parse_cards
from sevenstud.cards import DECK


def deck_for(*hands):
    """By seat. A hand with fewer cards than the others is of a player who folds there."""
    rounds = zip_longest(*map(parse_cards, hands))
    top = [card for cards in rounds for card in cards if card]
    return Deck(top + [card for card in DECK if card not in top])


def first_deal(*hands):
    """A server's shuffle whose first deck gives these to the players in the order that they sat."""
    decks, rng = [deck_for(*hands[1:], hands[0])], Random(1)  # The first to sit is the dealer.
    return lambda: decks.pop() if decks else Deck.shuffled(rng)


# Each beats the next, and the last brings in. With short stacks first, each pot has its own winner.
LADDER = (
    "Qs Qh Qd 7c 7d 2h 3h",
    "Ks Kh 9c As 7h 4d 2d",
    "Kc Kd 9d Qc 7s 4h 2s",
    "8s 5h 3c Jd Th 6d 2c",
)

# In hi-lo the first has a flush, and ties with the second for low. The second brings in.
QUARTERED = ("Ac 2c 4c 3c 7c Jh Ts", "Ad 2d 3h 4s 7d Th Qs", "Qc Qd 9c 9h Js 5d Kc")
