"""Bets as shares of the pot."""

from sevenstud.engine.view import View
from sevenstud.rules import Chips


def pot_raise(view: View, share: float) -> Chips:
    """Return the legal total nearest to calling and then adding `share` of the pot.

    It must be the viewer's turn, with a raise open to him.
    """
    options = view.options
    assert options and view.seat is not None
    wanted = view.seats[view.seat].bet + options.to_call
    wanted += round(share * (view.pot + options.to_call))
    if isinstance(options.raise_to, range):
        return max(options.raise_to[0], min(options.raise_to[-1], wanted))
    return min(options.raise_to, key=lambda total: abs(total - wanted))
