"""What each player probably holds, from how the pro would have played it."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from sevenstud.bots.pro import Pro, chances_at, states_holding
from sevenstud.bots.pro.network import without_rare_moves
from sevenstud.bots.unseen_boards import guesses_at_boards
from sevenstud.cards import Card, known
from sevenstud.encoding.moves import moves
from sevenstud.engine.actions import Action
from sevenstud.engine.events import Moved
from sevenstud.engine.faces import dealt_by, face_down_places
from sevenstud.engine.hand import Hand
from sevenstud.engine.retracing import retrace
from sevenstud.engine.view import View
from sevenstud.kernels.arrays import Array
from sevenstud.kernels.move_numbers import MOVES
from sevenstud.kernels.simulator.state import pick
from sevenstud.rules import Seat

# People do not play as the pro does, so no move rules a holding out. To the pro's chance of a move
# these shares are added:
RAW_SHARE = 0.1  # of the network's own chance of it, before rare moves are dropped
FLOOR_SHARE = 0.02  # of its chance over the whole range, whatever the holding
OTHER_SIZE_SHARE = 0.05  # of the chance of a raise of another size
# Many odd moves would still multiply up to certainty, so this share of a range is much flatter.
FLAT_SHARE = 0.03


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
            rows, last = np.nonzero((cards[:, :, None] != np.arange(52)).all(axis=1) & is_unseen)
            cards, weights = np.column_stack([cards[rows], last]), weights[rows]
        kept = is_unseen[cards].all(axis=1)
        return WeightedHoldings(cards[kept], weights[kept] / weights[kept].sum())

    def flattened(self) -> "WeightedHoldings":
        flatter = self.weights**0.25
        return WeightedHoldings(
            self.cards, (1 - FLAT_SHARE) * self.weights + FLAT_SHARE * flatter / flatter.sum()
        )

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


_ANY_TWO = WeightedHoldings(np.column_stack(np.triu_indices(52, 1)), np.full(1326, 1 / 1326))


class RangeTracker:
    """Asked again later in the same hand, it reads no move twice.

    It allows for play that is not the pro's, unless it is `exact`.
    """

    def __init__(self, pro: Pro, *, exact: bool = False) -> None:
        self._pro, self._is_exact = pro, exact
        self._last: View | None = None
        self._read: dict[Seat, tuple[WeightedHoldings, int]] = {}  # and after how many of his moves

    def ranges(
        self, view: View, seats: Collection[Seat] | None = None
    ) -> dict[Seat, WeightedHoldings]:
        """Return those of these seats, or else of the viewer's opponents."""
        if seats is None:
            seats = [seat for seat in view.live if seat != view.seat]
        if not (self._last and _follows(view, self._last)):
            self._read = {}
        self._last, played = view, _played(view)
        return {seat: self._range(view, seat, played) for seat in seats}

    def range_of(self, view: View, seat: Seat) -> WeightedHoldings:
        return self.ranges(view, [seat])[seat]

    def _range(self, view: View, seat: Seat, played: list[tuple[Hand, Moved]]) -> WeightedHoldings:
        held, count = self._read.get(seat, (_ANY_TWO, 0))
        his = [(hand, event.action) for hand, event in played if event.seat == seat]
        for hand, move in his[count:]:
            then = hand.view(seat)
            seen = {*then.seen, *_others_down_cards(view, seat, then.street)}
            held = self._after(held.fitted(seen, _down_count(then, seat)), then, move, seen)
        self._read[seat] = held, len(his)
        seen = set(view.seen) - set(_down_cards(view, seat, view.street))
        held = held.fitted(seen, _down_count(view, seat))
        return held if self._is_exact else held.flattened()

    def _after(
        self, held: WeightedHoldings, then: View, move: Action, seen: set[Card]
    ) -> WeightedHoldings:
        assert then.seat is not None
        rows = groups = np.arange(len(held.cards))
        if then.street == 7:  # There are too many to ask about each, and suits now matter little.
            rows, groups = held.alike(known((*then.seats[then.seat].board, then.common)))
        if self._is_exact:
            chances = self._pro.chances_by_holding(then, held.cards[rows])[move][groups]
        else:
            chances = self._chances(then, move, held.cards[rows], seen)[groups]
            chances += FLOOR_SHARE * max(float(held.weights @ chances), 0.01)
        weights = held.weights * chances
        if not weights.any():  # Grouping has hidden every holding that makes this move.
            return held
        return WeightedHoldings(held.cards[weights > 0], weights[weights > 0] / weights.sum())

    def _chances(self, then: View, move: Action, holdings: Array, seen: set[Card]) -> Array:
        """Return how likely the move is with each holding, whatever up cards the record lacks."""
        states, likeness = states_holding(then, holdings), likeness_to(then, move)
        sums, counts = np.zeros((2, len(holdings)))
        for guess in guesses_at_boards(then, seen):
            for (seat, place), card in guess.items():
                states["cards"][:, seat, place] = card
            fits = np.flatnonzero(~np.isin(holdings, list(guess.values())).any(axis=1))
            raw = chances_at(self._pro, pick(states, fits), rarest=0)
            sums[fits] += (without_rare_moves(raw) + RAW_SHARE * raw) @ likeness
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
        likeness[number] = max(np.interp(np.log(move.to), logs, marks), OTHER_SIZE_SHARE)
    return likeness


def _down_count(view: View, seat: Seat) -> int:
    return len(face_down_places(len(view.seats[seat].cards)))


def moves_by(view: View, seat: Seat) -> list[tuple[View, Action]]:
    """Return each of his moves, with what he saw then but for his own down cards."""
    return [(hand.view(seat), move.action) for hand, move in _played(view) if move.seat == seat]


def _played(view: View) -> list[tuple[Hand, Moved]]:
    return [(hand, event) for hand, event in retrace(view) if isinstance(event, Moved)]


def _follows(view: View, earlier: View) -> bool:
    """Whether it is the same hand, as far on or further, with the same cards known by then."""
    if (view.rules, view.starting_stacks) != (earlier.rules, earlier.starting_stacks):
        return False
    pairs = zip(view.seats, earlier.seats, strict=True)
    return view.events[: len(earlier.events)] == earlier.events and all(
        now.cards[: len(then.cards)] == then.cards for now, then in pairs
    )


def _down_cards(view: View, seat: Seat, street: int) -> tuple[Card, ...]:
    cards = dealt_by(street, view.seats[seat].cards)
    return known([cards[place] for place in face_down_places(len(cards))])


def _others_down_cards(view: View, seat: Seat, street: int) -> list[Card]:
    others = [other for other in range(len(view.seats)) if other != seat]
    return [card for other in others for card in _down_cards(view, other, street)]
