"""From a range as it is given, to a weight for each set of down cards."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

import numpy as np

from sevenstud.cards import Card, spell
from sevenstud.encoding.holdings import WeightedHoldings, has_a_card_twice, with_each_last_card
from sevenstud.engine.faces import BOARD, face_down_places
from sevenstud.engine.variants import variant_of
from sevenstud.equity.ranges import weights_in
from sevenstud.errors import StudError, quote
from sevenstud.kernels.arrays import Array
from sevenstud.rules import Seat
from sevenstud.solver.card_sets import CardSets
from sevenstud.solver.position import Position

GivenRange = (
    str | Mapping[tuple[Card, ...], float] | Mapping[tuple[int, ...], float] | WeightedHoldings
)
Ranges = Mapping[Seat, GivenRange]


def read_ranges(position: Position, ranges: Ranges) -> dict[Seat, WeightedHoldings]:
    """Return each player's holdings with the last card last, leaving out any with a seen card."""
    if not isinstance(ranges, Mapping) or any(seat not in ranges for seat in position.seats):
        first, second = position.seats
        message = f"Give the ranges by seat. Seats {first} and {second} each need one."
        raise StudError("bad_range", message)
    return {seat: _read(position, seat, ranges[seat]) for seat in position.seats}


def by_set(held: WeightedHoldings, sets: CardSets) -> Array:
    return np.bincount(sets.numbers(held.cards), held.weights, len(sets))


def blind_to_suits(position: Position, held: WeightedHoldings) -> WeightedHoldings:
    """Even out the weights across the suits that can make no flush, for a quicker solution."""
    size = held.cards.shape[1]
    every, fewer = (
        CardSets(position.unseen, size),
        CardSets(position.unseen, size, position.flush_suits),
    )
    weights = by_set(held, fewer) / fewer.ways
    return WeightedHoldings(every.cards, weights[fewer.numbers(every.cards)])


def _read(position: Position, seat: Seat, given: GivenRange) -> WeightedHoldings:
    street = position.view.street
    if isinstance(given, str):
        holdings, weights = in_text(position, seat, street, given)
    elif isinstance(given, WeightedHoldings):
        holdings, rows = _possible(position, street, given.cards)
        weights = given.weights[rows]
    elif isinstance(given, Mapping):
        holdings, rows = listed(position, street, given)
        weights = _checked_weights(given.values())[rows]
    else:
        message = "A range is text such as 'AA,KK', or a mapping from down cards to a weight."
        raise StudError("bad_range", message)
    if not weights.any():
        why = "It needs a holding with a weight above 0, and with no card that is face up."
        if isinstance(given, str):
            why = f"No hand fits {quote(given)}. Suited hole cards are written as AsKs or ss, "
            why += "and any cards after those two must be his up cards."
        board = spell(position.view.seats[seat].board)
        raise StudError("empty_range", f"The player who shows {board} has an empty range. {why}")
    weights = weights / weights.max()  # Their sum might be too large for a float.
    return WeightedHoldings(holdings, weights / weights.sum())


def in_text(position: Position, seat: Seat, street: int, text: str) -> tuple[Array, Array]:
    """Return the holdings that fit a range's text, and their weights."""
    view = position.view
    holdings, _ = _possible(position, street, CardSets(position.unseen, 2).cards)
    hands = np.empty((len(holdings), holdings.shape[1] + 4), np.uint8)
    hands[:, BOARD] = view.seats[seat].board
    hands[:, face_down_places(hands.shape[1])] = holdings
    weights = weights_in(text, hands, frozenset(view.dead), variant_of(view.rules))
    return holdings[weights > 0], weights[weights > 0]


def listed(position: Position, street: int, given: Iterable[Sequence[int]]) -> tuple[Array, Array]:
    """Return the holdings that a list stands for, and the place in it that each came from."""
    most = position.down_cards(street)
    try:
        sizes = np.frombuffer(bytes(map(len, given)), np.uint8)
        cards = np.frombuffer(bytes(chain.from_iterable(given)), np.uint8)
    except (TypeError, ValueError):
        sizes = cards = np.zeros(1, np.uint8)
    if sizes.min(initial=2) < 2 or sizes.max(initial=2) > most or cards.max(initial=0) > 51:
        count = "two or three cards" if most == 3 else "two cards here"
        raise StudError("bad_card", f"A holding is a tuple of {count}, as parse_cards gives.")
    holdings, places = [np.empty((0, most), np.uint8)], [np.empty(0, int)]
    for size in np.flatnonzero(np.bincount(sizes)):
        some = cards[np.repeat(sizes == size, sizes)].reshape(-1, size)
        if has_a_card_twice(some):
            raise StudError("duplicate_card", "A holding has the same card twice.")
        possible, rows = _possible(position, street, some)
        holdings.append(possible)
        places.append(np.flatnonzero(sizes == size)[rows])
    return np.concatenate(holdings), np.concatenate(places)


def _possible(position: Position, street: int, holdings: Array) -> tuple[Array, Array]:
    """Drop those with a seen card. On seventh street, a pair is itself with any last card."""
    is_seen = np.ones(52, bool)
    is_seen[position.unseen] = False
    rows = np.flatnonzero(sum(map(is_seen.take, holdings.T)) == 0)
    if holdings.shape[1] == position.down_cards(street):
        return holdings.take(rows, axis=0), rows
    triples, pairs = with_each_last_card(holdings[rows], position.unseen)
    return triples, rows[pairs]


def _checked_weights(given: Iterable[float]) -> Array:
    try:
        weights = np.fromiter(given, float)
    except (TypeError, ValueError, OverflowError):
        weights = np.array([np.nan])
    if not (np.isfinite(weights) & (weights >= 0)).all():
        raise StudError("bad_range", "A holding's weight is a number from 0 up.")
    return weights
