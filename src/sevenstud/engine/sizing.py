"""Bets and calls as shares of the pot."""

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


def pot_odds(view: View) -> float | None:
    """Return the equity that the viewer's call needs, out of the chips that he could win."""
    options = view.options
    if not options or view.seat is None or not options.to_call or not options.may_fold:
        return None
    his = view.seats[view.seat].paid + options.to_call
    return options.to_call / (options.to_call + sum(min(seat.paid, his) for seat in view.seats))
