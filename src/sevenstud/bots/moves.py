"""Turning an intention into a legal move."""

from sevenstud.engine.actions import Action, Options
from sevenstud.engine.view import View
from sevenstud.errors import IllegalAction
from sevenstud.rules import Chips


def options_of(view: View) -> Options:
    if view.options is None:
        raise IllegalAction("not_your_turn", "It is not this seat's turn.")
    return view.options


def give_up(view: View) -> Action:
    """Fold, unless staying is free or forced."""
    options = options_of(view)
    return Action.fold() if options.may_fold and options.to_call else options.stay


def pot_raise(view: View, share: float) -> Chips:
    """Return the legal total nearest to calling and then adding `share` of the pot."""
    options = options_of(view)
    assert view.seat is not None
    wanted = view.seats[view.seat].bet + options.to_call
    wanted += round(share * (view.pot + options.to_call))
    if isinstance(options.raise_to, range):
        return max(options.raise_to[0], min(options.raise_to[-1], wanted))
    return min(options.raise_to, key=lambda total: abs(total - wanted))


def raise_by(view: View, share: float) -> Action:
    """Bet or raise about `share` of the pot, or stay in if no raise is open."""
    options = options_of(view)
    return Action.raise_to(pot_raise(view, share)) if options.raise_to else options.stay
