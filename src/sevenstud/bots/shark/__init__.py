"""A bot that reads ranges, deals out the rest of the hand, and takes the move worth the most."""

from random import Random

from sevenstud.bots.moves import give_up, options_of
from sevenstud.bots.shark.outlook import Outlook
from sevenstud.bots.shark.style import STYLES, Style
from sevenstud.engine.actions import Action
from sevenstud.engine.sizing import pot_raise
from sevenstud.engine.view import View


class Shark:
    def __init__(self, style: Style | None = None) -> None:
        self._style = style

    def act(self, view: View, rng: Random) -> Action:
        style = self._style or STYLES[view.rules.limit]
        options, outlook = options_of(view), Outlook(view, style, rng)
        so_far = outlook.me.bet
        best, _ = outlook.worth(so_far + options.to_call)
        move = options.stay
        if best < 0 and options.may_fold and options.to_call:
            best, move = 0, give_up(view)
        totals = options.raise_to
        if totals and isinstance(totals, range):
            totals = tuple({pot_raise(view, size) for size in (style.small_size, style.large_size)})
        may_bluff = rng.random() < (style.steal_rate if view.street == 3 else style.bluff_rate)
        for total in sorted(totals):
            worth, is_for_value = outlook.worth(total)
            worth += style.initiative * view.pot
            if worth > best and (is_for_value or may_bluff):
                best, move = worth, Action.raise_to(total)
        return move
