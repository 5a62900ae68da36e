"""What a hand is worth as a low: aces are low, and only pairs count against it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import combinations

from sevenstud.cards import Card
from sevenstud.ranking import RANK_NAMES, Category, Ranking, ranks_to_tell

# By `low_rank`. An eight is the highest card of a qualifying low.
LOW_ACE, FIVE, SIX, SEVEN, EIGHT, NINE, KING = 0, 4, 5, 6, 7, 8, 12
_WHEEL = (4, 3, 2, 1, 0)
_COUNTS = {2: "two", 3: "three", 4: "four"}
# By how many cards the two largest groups of a rank have.
_CATEGORIES = {
    (2, 2): Category.TWO_PAIR,
    (3, 2): Category.FULL_HOUSE,
    **{(1, second): Category.HIGH_CARD for second in (0, 1)},
    **{(2, second): Category.PAIR for second in (0, 1)},
    **{(3, second): Category.THREE_OF_A_KIND for second in (0, 1)},
    **{(4, second): Category.FOUR_OF_A_KIND for second in (0, 1)},
}

# The category, then the low ranks in the order in which they break ties. The least is the best.
Weakness = tuple[Category, tuple[int, ...]]


def low_rank(card: Card) -> int:
    """From 0 for an ace to 12 for a king."""
    return (card.rank + 1) % 13


def low_order(card: Card) -> int:
    """From 0 for the ace of clubs to 51 for the king of spades (R18)."""
    return (card + 4) % 52


def weakness(cards: Iterable[Card]) -> Weakness:
    """Rate the best low five of up to seven cards, or all of them if there are fewer (R20)."""
    return _weakness(tuple(sorted(map(low_rank, cards))))


@lru_cache(maxsize=4096)
def _weakness(ranks: tuple[int, ...]) -> Weakness:
    different = sorted(set(ranks))
    if len(different) >= 5:
        return Category.HIGH_CARD, tuple(different[4::-1])
    return min(map(_as_it_stands, set(combinations(ranks, min(5, len(ranks))))))


def _as_it_stands(ranks: tuple[int, ...]) -> Weakness:
    held = Counter(ranks)
    largest, second, *_ = *sorted(held.values(), reverse=True), 0
    in_order = sorted(ranks, key=lambda rank: (held[rank], rank), reverse=True)
    return _CATEGORIES[largest, second], tuple(in_order)


@dataclass(frozen=True, order=True, slots=True, repr=False)
class Low:
    """The worth of a low. Better lows compare greater, and lows that split a pot are equal.

    `ranks` are those of `Card.rank`, worst first. A low `is_made` once it has five cards: in hi-lo
    only different ranks of eight or lower count towards them.
    """

    _worth: tuple[int, ...]
    category: Category = field(compare=False)
    ranks: tuple[int, ...] = field(compare=False)
    _cards: tuple[Card, ...] = field(compare=False)
    _must_qualify: bool = field(compare=False)

    @property
    def is_made(self) -> bool:
        return len(self.ranks) == 5

    @property
    def best_five(self) -> tuple[Card, ...]:
        """The cards that play, in the order of `ranks`."""
        return Ranking(self.category, self.ranks, self._cards).best_five

    @property
    def name(self) -> str:
        """The low as players call it, such as "seven-five low", "wheel" or "no low"."""
        if self._must_qualify and not self.is_made:
            return "no low"
        if self.category is not Category.HIGH_CARD:
            return Ranking(self.category, self.ranks, self._cards).name
        top, *others = [RANK_NAMES[rank] for rank in self.ranks]
        if self.is_made:
            is_wheel = tuple(map(low_rank, self.best_five)) == _WHEEL
            return "wheel" if is_wheel else f"{top}-{others[0]} low"
        card = f"an {top}" if top in ("ace", "eight") else f"a {top}"
        return f"{_COUNTS[len(self.ranks)]} to {card}" if others else card

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<Low {self.name}>"


def any_low(cards: tuple[Card, ...]) -> Low:
    """Rank one to seven distinct cards as razz does."""
    return _low(*weakness(cards), cards, must_qualify=False)


def eight_or_better(cards: tuple[Card, ...]) -> Low:
    """Rank one to seven distinct cards as hi-lo does (R22)."""
    lowest = sorted({rank for rank in map(low_rank, cards) if rank <= EIGHT})[:5]
    return _low(Category.HIGH_CARD, tuple(lowest[::-1]), cards, must_qualify=True)


def _low(
    category: Category, low_ranks: tuple[int, ...], cards: tuple[Card, ...], *, must_qualify: bool
) -> Low:
    worth = len(low_ranks), -category, *[-rank for rank in low_ranks]
    ranks = tuple([(rank - 1) % 13 for rank in low_ranks])
    return Low(worth, category, ranks, cards, must_qualify)


def telling_ranks(low: Low, rivals: Iterable[Low]) -> tuple[int, ...]:
    """Return as many of a low's ranks, worst first, as tell it from the rivals of its kind."""
    alike = [rival.ranks for rival in rivals if rival.is_made and rival.category is low.category]
    return low.ranks[: ranks_to_tell(low.ranks, alike)]


def without_pairs(low: Low) -> Low:
    """Return the draw that a pair hides, which is what a razz player wants to know."""
    return any_low(tuple({card.rank: card for card in low.best_five}.values()))
