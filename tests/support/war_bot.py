"""A bot to seat at a table."""

from sevenstud import Moved
from sevenstud.bots.moves import raise_by


class Counter:
    """Always raises, and fails if the events do not add up to the pot."""

    def act(self, view, rng):
        paid = sum(event.paid for event in view.events if isinstance(event, Moved))
        assert paid + view.rules.ante * len(view.seats) == view.pot
        return raise_by(view, 1)
