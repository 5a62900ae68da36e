"""The bot `caller`."""

from random import Random

from sevenstud.bots.moves import options_of
from sevenstud.engine.actions import Action
from sevenstud.engine.view import View


class CallingStation:
    """Never folds and never raises."""

    def act(self, view: View, rng: Random) -> Action:
        return options_of(view).stay
