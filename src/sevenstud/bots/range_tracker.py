"""What each player probably holds, from how the pro would have played it."""

from collections.abc import Collection

import numpy as np

from sevenstud.bots.pro import Pro, networks_of
from sevenstud.bots.pro.network import without_rare_moves
from sevenstud.bots.pro.networks import with_holdings
from sevenstud.bots.unseen_boards import over_unseen_boards
from sevenstud.cards import Card, known
from sevenstud.encoding.holdings import WeightedHoldings
from sevenstud.encoding.moves import moves
from sevenstud.engine.actions import Action
from sevenstud.engine.events import Moved
from sevenstud.engine.faces import dealt_by, down_cards
from sevenstud.engine.hand import Hand
from sevenstud.engine.retracing import retrace
from sevenstud.engine.view import View, lacks_a_board, showing
from sevenstud.kernels.arrays import Array
from sevenstud.rules import Seat

# People do not play as the pro does, so no move rules a holding out. To the pro's chance of a move
# these shares are added:
RAW_SHARE = 0.1  # of the network's own chance of it, before rare moves are dropped
FLOOR_SHARE = 0.02  # of its chance over the whole range, whatever the holding
ONLY_SIZE_SHARE = 0.2  # in no limit, of its chance of a raise if that were its only size
# Many odd moves would still multiply up to certainty, so this share of a range is much flatter.
FLAT_SHARE = 0.03
_NEAR = 1.25  # A raise to within this factor of one of the pro's counts as that one.

ANY_TWO = WeightedHoldings(np.column_stack(np.triu_indices(52, 1)), np.full(1326, 1 / 1326))


class RangeTracker:
    """Asked again later in the same hand, it reads no move twice.

    It allows for play that is not the pro's. If `exact`, it does so only after a move that the pro
    never makes. From the street `rough_from`, it asks the pro just once about holdings that differ
    only in suits that matter little.
    """

    def __init__(self, pro: Pro, *, exact: bool = False, rough_from: int = 7) -> None:
        self._pro, self._is_exact, self._rough_from = pro, exact, rough_from
        self._last: View | None = None
        self._read: dict[Seat, tuple[WeightedHoldings, int]] = {}  # and after how many of his moves

    def ranges(
        self, view: View, seats: Collection[Seat] | None = None
    ) -> dict[Seat, WeightedHoldings]:
        """Return those of these seats, or else of the viewer's opponents."""
        if seats is None:
            seats = [seat for seat in view.live if seat != view.seat]
        # A new dict each time lets a copy of the tracker follow another ending of the hand.
        self._read = dict(self._read) if self._last and _follows(view, self._last) else {}
        self._last, played = view, _played(view)
        return {seat: self._range(view, seat, played) for seat in seats}

    def range_of(self, view: View, seat: Seat) -> WeightedHoldings:
        return self.ranges(view, [seat])[seat]

    def _range(self, view: View, seat: Seat, played: list[tuple[Hand, Moved]]) -> WeightedHoldings:
        held, count = self._read.get(seat, (ANY_TWO, 0))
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
        if then.street >= self._rough_from:
            rows, groups = held.alike(showing(then, then.seat))
        chances = np.zeros(len(groups))
        if self._is_exact and move in moves(then) and not lacks_a_board(then):
            chances = self._pro.chances_by_holding(then, held.cards[rows])[move][groups]
        if not held.weights @ chances:
            chances = self._chances(then, move, held.cards[rows], seen)[groups]
            chances += FLOOR_SHARE * max(float(held.weights @ chances), 0.01)
        return held.times(chances)

    def _chances(self, then: View, move: Action, holdings: Array, seen: set[Card]) -> Array:
        """Return how likely the move is with each holding, whatever up cards the record lacks."""
        number, networks = _number_like(then, move), networks_of(self._pro, then.rules.limit)

        def chances_in(state: Array, fitting: Array) -> Array:
            states, chances = with_holdings(state, fitting), np.zeros(len(fitting))
            if number is not None:
                raw = networks.chances(states, with_rare_moves=True)
                chances += (without_rare_moves(raw) + RAW_SHARE * raw)[:, number]
            if move.to and then.rules.limit.no_limit:
                chances += ONLY_SIZE_SHARE * networks.chances_of_raising_to(states, move.to)
            return chances[:, None]

        return over_unseen_boards(then, seen, holdings, chances_in)[:, 0]


def _flattened(held: WeightedHoldings) -> WeightedHoldings:
    flatter = held.weights**0.25
    weights = (1 - FLAT_SHARE) * held.weights + FLAT_SHARE * flatter / flatter.sum()
    return WeightedHoldings(held.cards, weights)


def _number_like(view: View, move: Action) -> int | None:
    """Return the number of this move, or of the nearest raise if that is near enough."""
    numbered = moves(view)
    if move.to is None:
        return numbered.index(move)
    sizes = {number: each.to for number, each in enumerate(numbered) if each and each.to}
    factors = {number: max(to / move.to, move.to / to) for number, to in sizes.items()}
    near = [n for n in factors if factors[n] <= _NEAR or not view.rules.limit.no_limit]
    return min(near, key=factors.__getitem__, default=None)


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
