"""Numbers as moves. docs/programmers/environments.md lists them."""

from collections.abc import Sequence

from sevenstud.engine.actions import Action
from sevenstud.engine.sizing import pot_raise
from sevenstud.engine.view import View
from sevenstud.kernels.move_numbers import POT_SIZES
from sevenstud.rules import Chips, FixedLimit, Rules


def action_count(rules: Rules) -> int:
    return 4 if isinstance(rules, FixedLimit) else 4 + len(POT_SIZES)


def moves(view: View) -> list[Action | None]:
    """Return the move that each action number stands for now, or None where it is masked."""
    options = view.options
    legal: list[Action | None] = []
    if options:
        legal = [Action.fold() if options.may_fold else None, options.stay]
        legal += [None if total is None else Action.raise_to(total) for total in _totals(view)]
    return legal + [None] * (action_count(view.rules) - len(legal))


def _totals(view: View) -> Sequence[Chips | None]:
    assert view.options
    totals = view.options.raise_to
    if not totals or not isinstance(totals, range):
        return totals
    # Where two sizes come to the same amount only one is offered, and all-in keeps its number.
    sizes: list[Chips | None] = []
    for total in (totals[0], *(pot_raise(view, size) for size in POT_SIZES)):
        sizes.append(None if total in sizes or total == totals[-1] else total)
    return [*sizes, totals[-1]]
