"""A bot that has read one good book on stud, with a chapter for each game."""

from collections.abc import Callable
from random import Random

from sevenstud.bots.rookie import high, hilo, razz
from sevenstud.bots.rookie.situation import Situation, situation_of
from sevenstud.engine.actions import Action
from sevenstud.engine.view import View
from sevenstud.rules import VariantName

_CHAPTERS: dict[VariantName, Callable[[Situation], Action]] = {
    "high": high.choose,
    "hilo": hilo.choose,
    "razz": razz.choose,
}


class Rookie:
    """Plays good starting hands that are live, bets when it looks best, and calls by pot odds."""

    def act(self, view: View, rng: Random) -> Action:
        return _CHAPTERS[view.rules.variant](situation_of(view))
