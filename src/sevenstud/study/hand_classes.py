"""Sorting holdings into the classes that players speak of."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from sevenstud.cards import DECK
from sevenstud.encoding.holdings import WeightedHoldings
from sevenstud.engine.variants import Hold, Variant, variant_of
from sevenstud.engine.view import View, showing
from sevenstud.kernels.arrays import Array
from sevenstud.lang import say
from sevenstud.lows import EIGHT, NINE, SIX, low_rank
from sevenstud.ranking import ACE, TEN, Category, strength
from sevenstud.rules import Seat
from sevenstud.study.starting_hands import group_names, starting_hand

_LOWS = dict(enumerate(("six", "seven", "eight", "nine", "ten", "jack", "queen", "king"), SIX))
_LOW_TEN, _NO_LOW = NINE + 1, max(_LOWS) + 1
_KING = ACE - 1
_BANDS = "top", "middle", "low"  # aces or kings; queens to tens; the rest


class HandClass(NamedTuple):
    place: tuple[int, ...]  # among the others, best first
    terms: tuple[str, ...]  # catalogue keys, to be said with commas between them
    is_made: bool = False  # a pair or better, or a low: of eight in hi-lo, and of a jack in razz

    @property
    def in_english(self) -> str:
        return ", ".join(map(say, self.terms))


def classes_of(view: View, seat: Seat, holdings: Array) -> tuple[list[HandClass], Array]:
    """Return the classes, best first, and that of each holding that the seat may have."""
    variant, up = variant_of(view.rules), showing(view, seat)
    rows, groups = WeightedHoldings(holdings, np.ones(len(holdings))).alike(up)
    hands = [(*up, *[DECK[card] for card in cards]) for cards in holdings[rows].tolist()]
    found = [_class_of(hand, variant) for hand in hands]
    numbers = {each: number for number, each in enumerate(sorted(set(found)))}
    return list(numbers), np.array([numbers[each] for each in found])[groups]


def _class_of(hand: Hold, variant: Variant) -> HandClass:
    if start := starting_hand(hand, variant.name):
        return HandClass((group_names(variant.name).index(start),), (f"start.{start}",))
    if not variant.counts_high:
        place, names = _razz_class(hand)
    else:
        place, names = _hilo_class(hand) if variant.has_halves else _high_class(hand)
    terms = tuple([f"class.{name}" for name in names if name])
    return HandClass(place, terms, _is_made(hand, variant))


def _is_made(hand: Hold, variant: Variant) -> bool:
    lows = sorted(set(map(low_rank, hand)))[4:5]
    if not variant.counts_high:
        return any(rank <= _LOW_TEN + 1 for rank in lows)
    has_low = variant.has_halves and any(rank <= EIGHT for rank in lows)
    return has_low or strength(hand)[0] >= Category.PAIR


Named = tuple[tuple[int, ...], tuple[str, str]]  # a place, and a name in one part or two


def _high_class(hand: Hold) -> Named:
    category, ranks = strength(hand)
    category, band = min(category, Category.FULL_HOUSE), 0
    name = category.name.lower()
    if category in (Category.PAIR, Category.TWO_PAIR):
        band = (ranks[0] < _KING) + (ranks[0] < TEN)
        name += f"_{_BANDS[band]}"
    draw = _draw_in(hand) if category < Category.TWO_PAIR and len(hand) < 7 else ""
    return (-category, band, not draw), (name, draw)


def _draw_in(hand: Hold) -> str:
    """Four to a flush, or to a straight that two ranks would make."""
    if max(Counter([card.suit for card in hand]).values()) == 4:
        return "flush_draw"
    ranks = {card.rank for card in hand} | {-1 for card in hand if card.rank == ACE}
    gaps = [set(range(low, low + 5)) - ranks for low in range(-1, ACE - 3)]
    fills = {rank for gap in gaps if len(gap) == 1 for rank in gap}
    return "straight_draw" if len(fills) > 1 else ""


def _hilo_class(hand: Hold) -> Named:
    category = min(strength(hand)[0], Category.FULL_HOUSE)
    lows = sorted({low_rank(card) for card in hand if low_rank(card) <= EIGHT})
    if len(lows) >= 5:
        place, low = (1, "eight_low") if lows[4] == EIGHT else (0, "seven_low")
    elif len(lows) >= 3 and len(lows) + 7 - len(hand) >= 5:
        place, low = (2, "low_draw") if len(lows) == 4 else (3, "three_low")
    else:
        place, low = 4, "no_low"
    return (place, -category), (category.name.lower(), low)


def _razz_class(hand: Hold) -> Named:
    ranks = [max(rank, SIX) for rank in sorted(set(map(low_rank, hand)))]
    three, draw, made = (*ranks, *[_NO_LOW] * 4)[2:5]
    name = f"made_{_LOWS[made]}" if made in _LOWS else "paired"
    if len(hand) < 6 and made > _LOW_TEN:  # With two cards to come, only the draw counts.
        made, name = _NO_LOW, "unmade"
        if draw > _LOW_TEN:
            is_live = three <= EIGHT
            return (made, _NO_LOW, not is_live), (name, "three_low" if is_live else "poor_draw")
    if len(hand) == 7 or draw == made:
        return (made, made), (name, "")
    return (made, draw), (name, f"draw_{_LOWS[draw]}")
