"""From a range as it was read to the holdings in it."""

from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import combinations, product
from math import perm, prod

import numpy as np

from sevenstud.engine.variants import Variant
from sevenstud.equity.percentiles import percentiles
from sevenstud.equity.range_syntax import ANY, AnyOf, Best, OneOf, Pattern, Term, parse_range
from sevenstud.equity.sampling import Progress
from sevenstud.errors import StudError, quote
from sevenstud.kernels.arrays import Array
from sevenstud.kernels.lookups import BIT

MAX_LISTED = 2_000_000
MAX_BOXES = 500

Part = OneOf | Best | Pattern | AnyOf
# The cards that each position may take. Boxes are cheap to list, and cover a range between them.
Box = tuple[frozenset[int], ...]


class Range:
    """A range's holdings, with a column for each position that it says something about.

    Other positions, like the hole cards of `**Ks`, are the same as cards still to come.
    """

    def __init__(
        self, choice: AnyOf, dead: frozenset[int], progress: Progress, variant: Variant
    ) -> None:
        positions = set(_positions_used(choice, 0))
        self._positions = sorted(positions | {0, 1} if positions & {0, 1} else positions)
        self.width = max(2, choice.width, max(positions, default=0) + 1)
        cards = self._candidates(_boxes(choice), dead)
        weights = _Weigher(dead, progress, variant).weights(choice, self._positions, cards)
        self.cards: Array = cards[weights > 0]
        self.weights: Array = weights[weights > 0]

    def ways_to_fill(self, unseen: int) -> int:
        """How many holdings each listed one stands for, with so many other cards unseen."""
        ways = perm(unseen, self.width - len(self._positions))
        return ways if 0 in self._positions else ways // 2

    def _candidates(self, boxes: list[Box], dead: frozenset[int]) -> Array:
        found, budget = [], MAX_LISTED
        for box in {tuple(_padded(box, 7)[at] for at in self._positions) for box in boxes}:
            # Six bits a card, so that a holding is one number.
            codes, masks = np.zeros(1, np.int64), np.zeros(1, np.int64)
            for position, allowed in zip(self._positions, box, strict=True):
                cards = np.array(sorted(allowed - dead), np.int64)
                budget -= len(codes) * len(cards)
                if budget < 0:
                    raise StudError(
                        "too_long", f"A range may take at most {MAX_LISTED:,} holdings to list."
                    )
                rows, picks = np.nonzero(masks[:, None] & BIT[cards] == 0)
                codes, cards, masks = codes[rows], cards[picks], masks[rows] | BIT[cards[picks]]
                if position == 1:
                    codes, cards = np.minimum(codes, cards), np.maximum(codes, cards)
                    codes, firsts = np.unique(codes << 6 | cards, return_index=True)
                    masks = masks[firsts]
                else:
                    codes = codes << 6 | cards
            found.append(codes)
        codes = np.unique(np.concatenate(found))
        shifts = 6 * np.arange(len(self._positions))[::-1]
        return np.asarray((codes[:, None] >> shifts & 63).astype(np.uint8))


def weights_in(text: str, hands: Array, dead: frozenset[int], variant: Variant) -> Array:
    """Return the weight that a range's text gives to each row of cards in dealing order."""
    choice = parse_range(text, variant)
    if max(_positions_used(choice, 0), default=0) >= hands.shape[1]:
        message = f"{quote(text)} names more cards than the {hands.shape[1]} that he has here."
        raise StudError("bad_range", message)
    weigher = _Weigher(dead, lambda *_: None, variant)
    return weigher.weights(choice, range(hands.shape[1]), hands)


class _Weigher:
    def __init__(self, dead: frozenset[int], progress: Progress, variant: Variant) -> None:
        self._dead, self._progress, self._variant = dead, progress, variant

    def weights(self, choice: AnyOf, positions: Iterable[int], cards: Array) -> Array:
        columns = dict(zip(positions, cards.T.copy(), strict=True))
        return np.asarray(self._weigh(choice, columns, 0, either_order=True) * np.ones(len(cards)))

    def _weigh(self, node: Part, columns: dict[int, Array], at: int, either_order: bool) -> Array:
        """Return the weight that a node gives to each candidate."""
        if isinstance(node, OneOf):
            if node.cards == ANY:
                return np.ones(1, bool)
            return np.asarray(np.isin(np.arange(52), list(node.cards))[columns[at]])
        if isinstance(node, Best):
            return self._is_among_best(node.share, columns)
        if isinstance(node, AnyOf):
            terms = (self._weigh_term(term, columns, at, either_order) for term in node.terms)
            weights: Array = reduce(np.maximum, terms)
            if node.unpaired:
                for one, other in combinations(range(at, at + node.width), 2):
                    weights = weights * (columns[one] >> 2 != columns[other] >> 2)
            return weights
        self._progress(0, 0)
        first = node.parts[0]
        # The hole cards are swapped in the smallest pattern that has both, so A*!*K has no AK.
        if either_order and first.width == 1 and not (node.width == 1 and isinstance(first, AnyOf)):
            orders = (
                [columns, columns | {0: columns[1], 1: columns[0]}] if 0 in columns else [columns]
            )
            return reduce(np.maximum, (self._weigh(node, order, 0, False) for order in orders))
        weights = np.ones(1, bool)
        for part in node.parts:
            weights = weights * self._weigh(part, columns, at, either_order and at == 0)
            at += part.width
        return weights

    def _weigh_term(
        self, term: Term, columns: dict[int, Array], at: int, either_order: bool
    ) -> Array:
        weights = np.ones(1, bool)
        for pattern in term.wanted:
            weights = weights * self._weigh(pattern, columns, at, either_order)
        for pattern in term.unwanted:
            weights = weights * (self._weigh(pattern, columns, at, either_order) == 0)
        return weights if term.weight == 1 else weights * term.weight

    def _is_among_best(self, share: float, columns: dict[int, Array]) -> Array:
        places = np.ones((52, 52, 52))
        for door in np.flatnonzero(np.bincount(columns[2])):
            self._progress(0, 0)
            places[door] = percentiles(int(door), self._dead, self._variant)
        return np.asarray((places < share)[columns[2], columns[0], columns[1]])


def _positions_used(node: Part, at: int) -> Iterator[int]:
    if isinstance(node, OneOf):
        if node.cards != ANY:
            yield at
    elif isinstance(node, Best):
        yield from (0, 1, 2)
    elif isinstance(node, AnyOf):
        if node.unpaired:
            yield from range(at, at + node.width)
        for term in node.terms:
            for pattern in term.wanted + term.unwanted:
                yield from _positions_used(pattern, at)
    else:
        for part in node.parts:
            yield from _positions_used(part, at)
            at += part.width


def _padded(box: Box, width: int) -> Box:
    return box + (ANY,) * (width - len(box))


def _boxes(node: Part) -> list[Box]:
    if isinstance(node, OneOf):
        return [(node.cards,)]
    if isinstance(node, Best):
        return [(ANY, ANY)]
    if isinstance(node, Pattern):
        parts = [_boxes(part) for part in node.parts]
        if prod(map(len, parts)) > MAX_BOXES:
            parts = [[tuple(map(_union, zip(*boxes, strict=True)))] for boxes in parts]
        return [sum(boxes, ()) for boxes in product(*parts)]
    boxes: list[Box] = []
    for term in node.terms:
        # Whatever fits the term fits each pattern that it wants, so the narrowest will do.
        covers = [[_padded(box, node.width) for box in _boxes(each)] for each in term.wanted]
        boxes += min(covers, key=lambda cover: sum(prod(map(len, box)) for box in cover))
    return boxes


def _union(sets: tuple[frozenset[int], ...]) -> frozenset[int]:
    return frozenset().union(*set(sets))
