"""What each opponent probably holds, from how the pro would have played it."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from sevenstud.bots.pro import Pro, chances_at, tables_holding
from sevenstud.bots.pro.network import without_rare_moves
from sevenstud.bots.unseen_boards import guesses_at_boards
from sevenstud.cards import Card, known
from sevenstud.encoding.moves import moves
from sevenstud.engine.actions import Action
from sevenstud.engine.events import Moved
from sevenstud.engine.faces import dealt_by, face_down_places
from sevenstud.engine.retracing import retrace
from sevenstud.engine.view import View
from sevenstud.kernels.numbering import MOVES
from sevenstud.kernels.simulator.state import pick
from sevenstud.kernels.tables import Array
from sevenstud.rules import Seat

# People are not the pro, so a move never rules a holding out. Beside the pro's own chance of it:
LEANING = 0.1  # of its network's, which tells a hand that nearly makes it from one that never does
WHIM = 0.02  # of the move's chance over the whole range, for any holding at all
OTHER_SIZE = 0.05  # of the chance of a raise of any size
# Many odd moves would still multiply up to certainty, so this share of a range is much flatter.
DOUBT = 0.03


@dataclass(frozen=True, slots=True)
class Holdings:
    """Each row of `cards` is a player's down cards, as dealt. The `weights` add up to 1."""

    cards: Array
    weights: Array

    def fitted(self, seen: Collection[Card], count: int) -> "Holdings":
        """Leave out the cards that have been seen, and add a last card if he has `count` of 3."""
        is_unseen = np.isin(np.arange(52), list(seen), invert=True)
        cards, weights = self.cards, self.weights
        if count > cards.shape[1]:
            rows, last = np.nonzero((cards[:, :, None] != np.arange(52)).all(axis=1) & is_unseen)
            cards, weights = np.column_stack([cards[rows], last]), weights[rows]
        kept = is_unseen[cards].all(axis=1)
        return Holdings(cards[kept], weights[kept] / weights[kept].sum())

    def with_doubt(self) -> "Holdings":
        flatter = self.weights**0.25
        return Holdings(self.cards, (1 - DOUBT) * self.weights + DOUBT * flatter / flatter.sum())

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


_ANY_TWO = Holdings(np.column_stack(np.triu_indices(52, 1)), np.full(1326, 1 / 1326))


class RangeTracker:
    """Follows one hand for one seat. Asking at each of his turns reads no move twice."""

    def __init__(self, pro: Pro) -> None:
        self._pro = pro
        self._ranges: dict[Seat, Holdings] = {}
        self._moves_read = 0

    def ranges(self, view: View) -> dict[Seat, Holdings]:
        assert view.seat is not None
        opponents = [seat for seat in view.live if seat != view.seat]
        ranges = self._ranges = {seat: self._ranges.get(seat, _ANY_TWO) for seat in opponents}
        played = [(hand, event) for hand, event in retrace(view) if isinstance(event, Moved)]
        for hand, event in played[self._moves_read :]:
            if event.seat in ranges:
                then = hand.view(event.seat)
                own = known(dealt_by(then.street, view.seats[view.seat].cards))
                seen = {*then.seen, *own}
                held = ranges[event.seat].fitted(seen, _down_count(then, event.seat))
                ranges[event.seat] = self._after(held, then, event.action, seen)
        self._moves_read = len(played)
        fitted = {seat: ranges[seat].fitted(view.seen, _down_count(view, seat)) for seat in ranges}
        return {seat: held.with_doubt() for seat, held in fitted.items()}

    def _after(self, held: Holdings, then: View, move: Action, seen: set[Card]) -> Holdings:
        assert then.seat is not None
        rows = groups = np.arange(len(held.cards))
        if then.street == 7:  # There are too many to ask about each, and suits now matter little.
            rows, groups = held.alike(known((*then.seats[then.seat].board, then.common)))
        chances = self._chances(then, move, held.cards[rows], seen)[groups]
        weights = held.weights * (chances + WHIM * max(float(held.weights @ chances), 0.01))
        return Holdings(held.cards, weights / weights.sum())

    def _chances(self, then: View, move: Action, holdings: Array, seen: set[Card]) -> Array:
        """Return how likely the move is with each holding, whatever up cards the record lacks."""
        tables, likeness = tables_holding(then, holdings), likeness_to(then, move)
        sums, counts = np.zeros((2, len(holdings)))
        for guess in guesses_at_boards(then, seen):
            for (seat, place), card in guess.items():
                tables["cards"][:, seat, place] = card
            fits = np.flatnonzero(~np.isin(holdings, list(guess.values())).any(axis=1))
            leanings = chances_at(self._pro, pick(tables, fits), rarest=0)
            sums[fits] += (without_rare_moves(leanings) + LEANING * leanings) @ likeness
            counts[fits] += 1
        return np.asarray(sums / counts.clip(1))


def likeness_to(view: View, move: Action) -> Array:
    """Return how far each numbered move counts as this one. An odd size lies between two."""
    numbered, likeness = moves(view), np.zeros(MOVES)
    if move.to is None:
        likeness[numbered.index(move)] = 1
        return likeness
    sizes = {number: each.to for number, each in enumerate(numbered) if each and each.to}
    logs = np.log(list(sizes.values()))
    for number, marks in zip(sizes, np.eye(len(sizes)), strict=True):
        likeness[number] = max(np.interp(np.log(move.to), logs, marks), OTHER_SIZE)
    return likeness


def _down_count(view: View, seat: Seat) -> int:
    return len(face_down_places(len(view.seats[seat].cards)))
