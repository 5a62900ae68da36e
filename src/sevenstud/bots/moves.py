"""Turning an intention into a legal move."""

from sevenstud.engine.actions import Action, Options
from sevenstud.engine.sizing import pot_raise
from sevenstud.engine.view import View
from sevenstud.errors import IllegalAction


def options_of(view: View) -> Options:
    if view.options is None:
        raise IllegalAction("not_your_turn", "It is not this seat's turn.")
    return view.options


def give_up(view: View) -> Action:
    """Fold, unless staying is free or forced."""
    options = options_of(view)
    return Action.fold() if options.may_fold and options.to_call else options.stay


def raise_by(view: View, share: float) -> Action:
    """Bet or raise about `share` of the pot, or stay in if no raise is open."""
    options = options_of(view)
    return Action.raise_to(pot_raise(view, share)) if options.raise_to else options.stay
