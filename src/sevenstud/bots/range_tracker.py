"""What each player probably holds, from how the pro would have played it."""

from collections.abc import Collection

import numpy as np

from sevenstud.bots.pro import Pro, chances_at, states_holding
from sevenstud.bots.pro.network import without_rare_moves
from sevenstud.bots.unseen_boards import guesses_at_boards
from sevenstud.cards import Card, known
from sevenstud.encoding.holdings import WeightedHoldings
from sevenstud.encoding.moves import moves
from sevenstud.engine.actions import Action
from sevenstud.engine.events import Moved
from sevenstud.engine.faces import dealt_by, down_cards
from sevenstud.engine.hand import Hand
from sevenstud.engine.retracing import retrace
from sevenstud.engine.view import View, showing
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
        return held if self._is_exact else _flattened(held)

    def _after(
        self, held: WeightedHoldings, then: View, move: Action, seen: set[Card]
    ) -> WeightedHoldings:
        assert then.seat is not None
        rows = groups = np.arange(len(held.cards))
        if then.street == 7:  # There are too many to ask about each, and suits now matter little.
            rows, groups = held.alike(showing(then, then.seat))
        if self._is_exact:
            chances = self._pro.chances_by_holding(then, held.cards[rows])[move][groups]
        else:
            chances = self._chances(then, move, held.cards[rows], seen)[groups]
            chances += FLOOR_SHARE * max(float(held.weights @ chances), 0.01)
        # Grouping may have hidden every holding that makes this move.
        return held.times(chances) if held.weights @ chances else held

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


def _flattened(held: WeightedHoldings) -> WeightedHoldings:
    flatter = held.weights**0.25
    weights = (1 - FLAT_SHARE) * held.weights + FLAT_SHARE * flatter / flatter.sum()
    return WeightedHoldings(held.cards, weights)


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
    return len(down_cards(view.seats[seat].cards))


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
    return known(down_cards(dealt_by(street, view.seats[seat].cards)))


def _others_down_cards(view: View, seat: Seat, street: int) -> list[Card]:
    others = [other for other in range(len(view.seats)) if other != seat]
    return [card for other in others for card in _down_cards(view, other, street)]
