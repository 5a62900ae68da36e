"""A bot that plays by rules of thumb, with a module for each variant."""

from collections.abc import Callable
from random import Random

from sevenstud.bots.rookie import high, hilo, razz
from sevenstud.bots.rookie.situation import Situation, situation_of
from sevenstud.engine.actions import Action
from sevenstud.engine.view import View
from sevenstud.rules import VariantName

_BY_VARIANT: dict[VariantName, Callable[[Situation], Action]] = {
    "high": high.choose,
    "hilo": hilo.choose,
    "razz": razz.choose,
}


class Rookie:
    """Plays good starting hands that are live, bets when it looks best, and calls by pot odds."""

    def act(self, view: View, rng: Random) -> Action:
        return _BY_VARIANT[view.rules.variant](situation_of(view))
