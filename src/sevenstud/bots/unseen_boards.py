"""Guesses at the up cards that a record lacks."""

from collections.abc import Collection
from random import Random

from sevenstud.cards import DECK, Card, known
from sevenstud.engine.events import Moved
from sevenstud.engine.faces import BOARD
from sevenstud.engine.variants import variant_of
from sevenstud.engine.view import View
from sevenstud.rules import Seat

Guess = dict[tuple[Seat, int], Card]  # by seat, and place among his cards

_DRAWN, _KEPT = 240, 12  # guesses


def guesses_at_boards(view: View, seen: Collection[Card]) -> list[Guess]:
    """Return a fair spread of what the live players' unknown up cards may have been."""
    places = [
        (seat, place)
        for seat in view.live
        for place in range(len(view.seats[seat].cards))[BOARD]
        if view.seats[seat].cards[place] is None
    ]
    if not places:
        return [{}]
    rng, unseen = Random(0), [card for card in DECK if card not in seen]
    drawn = [dict(zip(places, rng.sample(unseen, len(places)), strict=True)) for _ in range(_DRAWN)]
    fitting = [guess for guess in drawn if _fits_the_bring_in(view, guess)] or drawn
    fitting.sort(key=lambda guess: sum(guess.values()))
    return [fitting[(2 * part + 1) * len(fitting) // (2 * _KEPT)] for part in range(_KEPT)]


def _fits_the_bring_in(view: View, guess: Guess) -> bool:
    doors = {
        seat: door
        for seat, player in enumerate(view.seats)
        if (door := known([guess.get((seat, BOARD.start), player.cards[BOARD.start])]))
    }
    first = next((event.seat for event in view.events if isinstance(event, Moved)), view.to_act)
    return (
        first not in doors or first == [*doors][variant_of(view.rules).bring_in([*doors.values()])]
    )
