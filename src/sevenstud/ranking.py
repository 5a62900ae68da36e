"""What a hand is worth, and what it is called."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import IntEnum
from functools import lru_cache

from sevenstud.cards import Card, all_known
from sevenstud.errors import StudError


class Category(IntEnum):
    """The kinds of hand, weakest first."""

    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8

    def __str__(self) -> str:
        return self.name.lower().replace("_", " ")


# The category, then the ranks of the best five cards in the order in which they break ties.
Strength = tuple[Category, tuple[int, ...]]

TEN, ACE = 8, 12

# Both lookups are indexed by a set of ranks, held as 13 bits with the deuce lowest.
_HIGH_FIRST: list[tuple[int, ...]] = [()]
for _rank in range(13):
    _HIGH_FIRST += [(_rank, *lower) for lower in _HIGH_FIRST]

_BEST_STRAIGHT: list[tuple[int, ...]] = [()] * len(_HIGH_FIRST)
for _top in range(3, 13):
    # Counting down from a five wraps round to the ace, which is the wheel.
    _run = tuple((_top - step) % 13 for step in range(5))
    _supersets = [sum(1 << rank for rank in _run)]
    for _rank in set(range(13)) - set(_run):
        _supersets += [ranks | 1 << _rank for ranks in _supersets]
    for _ranks in _supersets:
        _BEST_STRAIGHT[_ranks] = _run


def strength(cards: Iterable[Card]) -> Strength:
    """Rate up to seven distinct cards. Boards are too short for a straight or flush (R14)."""
    suits = [0, 0, 0, 0]
    for card in cards:
        suits[card & 3] |= 1 << (card >> 2)
    clubs, diamonds, hearts, spades = suits
    held = clubs | diamonds | hearts | spades

    # Five of seven cards in a suit or a run leave too few for a full house or quads.
    if held.bit_count() >= 5:
        for suit in suits:
            if suit.bit_count() >= 5:
                if run := _BEST_STRAIGHT[suit]:
                    return Category.STRAIGHT_FLUSH, run
                return Category.FLUSH, _HIGH_FIRST[suit][:5]
        if run := _BEST_STRAIGHT[held]:
            return Category.STRAIGHT, run

    twice = (clubs | diamonds) & (hearts | spades) | clubs & diamonds | hearts & spades
    if not twice:
        return Category.HIGH_CARD, _HIGH_FIRST[held][:5]
    if quads := clubs & diamonds & hearts & spades:
        return Category.FOUR_OF_A_KIND, _HIGH_FIRST[quads] * 4 + _HIGH_FIRST[held ^ quads][:1]
    if thrice := clubs & diamonds & (hearts | spades) | hearts & spades & (clubs | diamonds):
        trips = _HIGH_FIRST[thrice][0]
        if pairs := _HIGH_FIRST[twice ^ 1 << trips]:
            return Category.FULL_HOUSE, (trips,) * 3 + (pairs[0],) * 2
        return Category.THREE_OF_A_KIND, (trips,) * 3 + _HIGH_FIRST[held ^ thrice][:2]
    pairs = _HIGH_FIRST[twice]
    if len(pairs) == 1:
        return Category.PAIR, pairs * 2 + _HIGH_FIRST[held ^ twice][:3]
    high, low = pairs[:2]
    kickers = _HIGH_FIRST[held ^ 1 << high ^ 1 << low]
    return Category.TWO_PAIR, (high, high, low, low, *kickers[:1])


RANK_NAMES = "two three four five six seven eight nine ten jack queen king ace".split()  # noqa: SIM905
_PLURALS = [name + ("es" if name == "six" else "s") for name in RANK_NAMES]
_NAMES = {
    Category.HIGH_CARD: "{top} high",
    Category.PAIR: "a pair of {0}",
    Category.TWO_PAIR: "two pair, {0} and {2}",
    Category.THREE_OF_A_KIND: "three of a kind, {0}",
    Category.STRAIGHT: "a straight, {top} high",
    Category.FLUSH: "a flush, {top} high",
    Category.FULL_HOUSE: "a full house, {0} full of {3}",
    Category.FOUR_OF_A_KIND: "four of a kind, {0}",
    Category.STRAIGHT_FLUSH: "a straight flush, {top} high",
}


@dataclass(frozen=True, order=True, slots=True, repr=False)
class Ranking:
    """The worth of a hand. Better hands compare greater, and hands that split a pot are equal."""

    category: Category
    ranks: tuple[int, ...]
    _cards: tuple[Card, ...] = field(compare=False)

    @property
    def best_five(self) -> tuple[Card, ...]:
        """The cards that play, in the order of `ranks`."""
        return _best_five(self.category, self.ranks, self._cards)

    @property
    def name(self) -> str:
        """The hand as a dealer calls it, such as "two pair, kings and nines"."""
        top = self.ranks[0]
        if self.category is Category.STRAIGHT_FLUSH and top == ACE:
            return "a royal flush"
        plurals = [_PLURALS[rank] for rank in self.ranks]
        return _NAMES[self.category].format(*plurals, top=RANK_NAMES[top])

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<Ranking {self.name}>"


# How many of a hand's five ranks its name gives away.
_NAMED = {
    Category.HIGH_CARD: 1,
    Category.PAIR: 2,
    Category.TWO_PAIR: 4,
    Category.THREE_OF_A_KIND: 3,
    Category.FLUSH: 1,
    Category.FOUR_OF_A_KIND: 4,
}


def kickers(hand: Ranking, rivals: Iterable[Ranking]) -> tuple[int, ...]:
    """Return as many of a hand's other ranks as tell it from the rivals that have its name."""
    named = _NAMED.get(hand.category, 5)
    alike = [rival.ranks for rival in rivals if rival.category is hand.category]
    return hand.ranks[named : ranks_to_tell(hand.ranks, alike)]


def ranks_to_tell(ranks: tuple[int, ...], rivals: Iterable[tuple[int, ...]]) -> int:
    """Return how many of a hand's ranks must be read to tell it from each rival that differs."""
    needed = 0
    for rival in rivals:
        pairs = enumerate(zip(ranks, rival, strict=False), 1)
        needed = max(needed, next((count for count, (a, b) in pairs if a != b), 0))
    return needed


@lru_cache(maxsize=4096)  # A table asks about the same cards at every move of a street.
def _best_five(
    category: Category, ranks: tuple[int, ...], cards: tuple[Card, ...]
) -> tuple[Card, ...]:
    pool = sorted(cards, reverse=True)
    if category in (Category.FLUSH, Category.STRAIGHT_FLUSH):
        suits = [card.suit for card in pool]
        pool = [card for card in pool if suits.count(card.suit) >= 5]
    five: list[Card] = []
    for rank in ranks:
        five.append(next(card for card in pool if card.rank == rank and card not in five))
    return tuple(five)


def rank_so_far(cards: tuple[Card, ...]) -> Ranking:
    """Rank one to seven cards that are known to be distinct."""
    return Ranking(*strength(cards), cards)


def evaluate(cards: Iterable[Card | None]) -> Ranking:
    """Rank the best five of five to seven cards."""
    hand = all_known(cards, "Ranking a hand")
    if not 5 <= len(hand) <= 7:
        raise StudError("card_count", f"A hand has 5 to 7 cards, not {len(hand)}.")
    return rank_so_far(hand)
