"""The streets that were dealt with no betting left, as the table would have seen them."""

from collections.abc import Sequence
from dataclasses import replace

from sevenstud.engine.events import Dealt, Event, Moved
from sevenstud.engine.faces import dealt_by
from sevenstud.engine.view import View


def streets_run_out(events: Sequence[Event]) -> range:
    """Return the streets of a finished hand on which the betting was over and cards still due."""
    last_bet_on = next((e.street for e in reversed(events) if isinstance(e, Moved)), 3)
    last_dealt = next(e.street for e in reversed(events) if isinstance(e, Dealt))
    return range(last_bet_on, last_dealt)


def run_out(view: View) -> list[View]:
    """Return a finished hand's view on each of those streets, with the hands turned up."""
    return [_on_street(view, street) for street in streets_run_out(view.events)]


def _on_street(view: View, street: int) -> View:
    seats = [
        replace(seat, stack=start - seat.paid, cards=dealt_by(street, seat.cards))
        for seat, start in zip(view.seats, view.starting_stacks, strict=True)
    ]
    events = [e for e in view.events if not isinstance(e, Dealt) or e.street <= street]
    return replace(
        view, street=street, seats=tuple(seats), common=None, events=tuple(events), result=None
    )
