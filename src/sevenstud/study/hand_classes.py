"""Sorting late-street holdings into the classes that players speak of, in English."""

from collections import Counter

import numpy as np

from sevenstud.cards import DECK
from sevenstud.encoding.holdings import WeightedHoldings
from sevenstud.engine.variants import Hold, Variant, variant_of
from sevenstud.engine.view import View, showing
from sevenstud.kernels.arrays import Array
from sevenstud.lows import EIGHT, SIX, low_rank
from sevenstud.ranking import ACE, TEN, Category, strength

HandClass = tuple[tuple[int, ...], str]  # its place among the others, best first, and its name

_LOWS = dict(enumerate(("six", "seven", "eight", "nine", "ten", "jack", "queen", "king"), SIX))
_KING = ACE - 1
_PAIRS = {
    Category.TWO_PAIR: ("Aces or kings up", "Queens to tens up", "Nines up or less"),
    Category.PAIR: ("Pair of aces or kings", "Pair of queens to tens", "Pair of nines or less"),
}
_OTHERS = {
    Category.FULL_HOUSE: "Full house or better",
    Category.FLUSH: "Flush",
    Category.STRAIGHT: "Straight",
    Category.THREE_OF_A_KIND: "Trips",
    Category.TWO_PAIR: "Two pair",
    Category.PAIR: "Pair",
    Category.HIGH_CARD: "No pair",
}


def classes_of(view: View, holdings: Array) -> tuple[list[str], Array]:
    """Return the classes, best first, and that of each holding that the viewer may have."""
    assert view.seat is not None
    variant, up = variant_of(view.rules), showing(view, view.seat)
    rows, groups = WeightedHoldings(holdings, np.ones(len(holdings))).alike(up)
    hands = [(*up, *[DECK[card] for card in cards]) for cards in holdings[rows].tolist()]
    found = [_class_of(hand, variant) for hand in hands]
    numbers = {each: number for number, each in enumerate(sorted(set(found)))}
    return [name for _, name in numbers], np.array([numbers[each] for each in found])[groups]


def _class_of(hand: Hold, variant: Variant) -> HandClass:
    if not variant.counts_high:
        return _razz_class(hand)
    category, ranks = strength(hand)
    category = min(category, Category.FULL_HOUSE)
    if variant.has_halves:
        place, low = _hilo_low(hand)
        return (place, -category), f"{_OTHERS[category]}, {low}"
    band = (ranks[0] < _KING) + (ranks[0] < TEN) if category in _PAIRS else 0
    name = _PAIRS[category][band] if category in _PAIRS else _OTHERS[category]
    has_draw = category < Category.TWO_PAIR and _has_a_draw(hand)
    return (-category, band, not has_draw), name + ", with a draw" * has_draw


def _has_a_draw(hand: Hold) -> bool:
    """Four to a flush, or to a straight that two ranks would make, with a card to come."""
    ranks = {card.rank for card in hand} | {-1 for card in hand if card.rank == ACE}
    gaps = [set(range(low, low + 5)) - ranks for low in range(-1, ACE - 3)]
    fills = {rank for gap in gaps if len(gap) == 1 for rank in gap}
    suited = max(Counter([card.suit for card in hand]).values())
    return len(hand) < 7 and (suited == 4 or len(fills) > 1)


def _hilo_low(hand: Hold) -> tuple[int, str]:
    lows = sorted({low_rank(card) for card in hand if low_rank(card) <= EIGHT})
    if len(lows) >= 5:
        return (1, "eight low") if lows[4] == EIGHT else (0, "seven low or better")
    return (2, "low draw") if len(lows) == 4 and len(hand) < 7 else (3, "no low")


def _razz_class(hand: Hold) -> HandClass:
    ranks = [max(rank, SIX) for rank in sorted(set(map(low_rank, hand)))]
    made, draw = (*ranks, 13, 13, 13)[4], (*ranks, 13, 13)[3]
    name = f"{_LOWS[made].title()} low" if made in _LOWS else "A pair or worse"
    name += " or better" * (made == SIX)
    if len(hand) == 7 or draw == made:
        return (made, made), name
    return (made, draw), f"{name}, drawing to {'an' if draw == EIGHT else 'a'} {_LOWS[draw]}"
