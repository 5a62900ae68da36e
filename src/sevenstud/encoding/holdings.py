"""Many holdings at once: a row of card numbers for each, as strategies and ranges take them."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike

from sevenstud.cards import Card
from sevenstud.engine.faces import face_down_places
from sevenstud.engine.view import View, seat_in_turn
from sevenstud.errors import StudError
from sevenstud.kernels.arrays import Array


@dataclass(frozen=True, slots=True)
class WeightedHoldings:
    """Each row of `cards` is a player's down cards, as dealt. The `weights` add up to 1."""

    cards: Array
    weights: Array

    def fitted(self, seen: Collection[Card], count: int) -> "WeightedHoldings":
        """Leave out the cards that have been seen, and add a last card if he has `count` of 3."""
        is_unseen = np.isin(np.arange(52), list(seen), invert=True)
        cards, weights = self.cards, self.weights
        if count > cards.shape[1]:
            cards, rows = with_each_last_card(cards, np.flatnonzero(is_unseen))
            weights = weights[rows]
        kept = is_unseen[cards].all(axis=1)
        return WeightedHoldings(cards[kept], weights[kept] / weights[kept].sum())

    def times(self, chances: Array) -> "WeightedHoldings":
        """Return the range after a move that each holding makes with its chance."""
        weights = self.weights * chances
        return WeightedHoldings(self.cards[weights > 0], weights[weights > 0] / weights.sum())

    def with_any_cards(self, share: float) -> "WeightedHoldings":
        """Spread a share of the range evenly over all its holdings."""
        return WeightedHoldings(self.cards, (1 - share) * self.weights + share / len(self.weights))

    def alike(self, showing: Collection[Card]) -> tuple[Array, Array]:
        """Group the holdings by their ranks and their nearness to a flush.

        Return a row of each group, and each row's group.
        """
        suits = (self.cards[:, :, None] & 3 == np.arange(4)).sum(axis=1)
        suits += np.bincount([card.suit for card in showing], minlength=4)
        ranks = (self.cards >> 2) @ 13 ** np.arange(self.cards.shape[1])
        keys = 8 * ranks + suits.max(axis=1).clip(2)
        _, rows, groups = np.unique(keys, return_index=True, return_inverse=True)
        return rows, groups


def with_each_last_card(pairs: Array, unseen: Array) -> tuple[Array, Array]:
    """Return each pair with each other unseen card after it, and the row that it came from."""
    rows, last = np.nonzero((pairs[:, :1] != unseen) & (pairs[:, 1:] != unseen))
    return np.column_stack([pairs[rows], unseen[last]]), rows


def checked_holdings(view: View, holdings: ArrayLike) -> Array:
    """Return them as an array, once sure that the seat to act in its own view could hold each."""
    seat = seat_in_turn(view)
    own = view.seats[seat].cards
    places = face_down_places(len(own))
    try:
        rows = np.asarray(holdings)
    except ValueError:  # The rows differ in length.
        rows = np.empty((0, 0))
    if rows.ndim != 2 or rows.shape[1] != len(places) or rows.dtype.kind not in "iu":
        raise StudError("bad_card", f"Each holding must be a row of {len(places)} card numbers.")
    shown = set(view.seen) - {own[place] for place in places}
    is_unseen = np.isin(rows, [card for card in range(52) if card not in shown])
    if not is_unseen.all() or has_a_card_twice(rows):
        message = "A holding must have different cards, from 0 to 51, that the view does not show."
        raise StudError("bad_card", message)
    return rows


def has_a_card_twice(rows: Array) -> bool:
    return any((one == other).any() for one, other in combinations(rows.T, 2))
