"""Guesses at the up cards that a record lacks."""

from collections.abc import Callable, Collection

import numpy as np

from sevenstud.cards import DECK, Card
from sevenstud.encoding.states import state_of
from sevenstud.engine.events import Moved
from sevenstud.engine.faces import BOARD, DOOR
from sevenstud.engine.variants import variant_of
from sevenstud.engine.view import View
from sevenstud.kernels.arrays import Array
from sevenstud.rules import Seat

Guess = dict[tuple[Seat, int], Card]  # by seat, and place among his cards

_DRAWN, _KEPT = 240, 12  # guesses


def over_unseen_boards(
    view: View,
    seen: Collection[Card],
    holdings: Array,
    chances_in: Callable[[Array, Array], Array],
) -> Array:
    """Return a row of chances for each holding, as a mean over what unknown up cards may be.

    `chances_in` is given the view as an array of one state, and the holdings that fit it.
    """
    state, sums, counts = state_of(view), np.zeros((len(holdings), 1)), np.zeros((len(holdings), 1))
    for guess in guesses_at_boards(view, seen):
        for (seat, place), card in guess.items():
            state["cards"][0, seat, place] = card
        fits = np.asarray(~np.isin(holdings, list(guess.values())).any(axis=1))
        found = chances_in(state, holdings[fits])
        rows = np.zeros((len(holdings), found.shape[1]))
        rows[fits] = found
        sums, counts = sums + rows, counts + fits[:, None]
    return np.asarray(sums / counts.clip(1))


def unseen_places(view: View) -> list[tuple[Seat, int]]:
    return [
        (seat, place)
        for seat in view.live
        for place in range(len(view.seats[seat].cards))[BOARD]
        if view.seats[seat].cards[place] is None
    ]


def guesses_at_boards(view: View, seen: Collection[Card]) -> list[Guess]:
    """Return a fair spread of what the live players' unknown up cards may have been."""
    if not (places := unseen_places(view)):
        return [{}]
    orders = np.random.default_rng(0).random((_DRAWN, 52))
    orders[:, list(seen)] = np.inf
    drawn = draw_boards(view, places, orders)
    drawn = drawn[drawn.sum(axis=1).argsort(kind="stable")][
        _DRAWN // (2 * _KEPT) :: _DRAWN // _KEPT
    ]
    return [dict(zip(places, map(Card, cards), strict=True)) for cards in drawn.tolist()]


def draw_boards(view: View, places: list[tuple[Seat, int]], orders: Array) -> Array:
    """Draw a card for each place from each row of `orders`, in which the least comes first.

    A card that is taken is infinite there. Door cards are drawn to fit the bring-in, if any can.
    """
    worths = np.array(list(map(variant_of(view.rules).ways[0].card_order, DECK)))
    first = next((event.seat for event in view.events if isinstance(event, Moved)), view.to_act)
    assert first is not None
    doors, rows = [each.cards[DOOR] for each in view.seats], np.arange(len(orders))

    def draw(misfits: Array | bool) -> Array:
        cards = (orders + misfits).argmin(axis=1)
        orders[rows, cards] = np.inf
        return np.asarray(cards)

    drawn, door = {}, doors[first]
    bring_in = worths[door] if door else -np.inf  # No other door card is worse.
    if (first, DOOR) in places:
        worst_known = min([worths[card] for card in doors if card], default=np.inf)
        drawn[first, DOOR] = draw(worths > worst_known)
        bring_in = worths[drawn[first, DOOR], None]
    for seat, place in places:
        if (seat, place) not in drawn:
            drawn[seat, place] = draw(place == DOOR and worths < bring_in)
    return np.column_stack([drawn[each] for each in places])
