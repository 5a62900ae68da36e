"""A bot that notes what it is told."""

from sevenstud import bots


def listeners(kind="caller"):
    """Return a new class that plays as one of ours does, and lists its instances in `made`."""
    ours = bots.create(kind)

    class Listener:
        made = []  # noqa: RUF012

        def __init__(self):
            self.turns, self.ended = 0, []
            self.made.append(self)

        def act(self, view, rng):
            self.turns += 1
            return ours.act(view, rng)

        def hand_ended(self, view, players):
            self.ended.append((view, players))

    return Listener
