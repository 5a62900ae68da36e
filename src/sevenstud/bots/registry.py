"""The built-in bots: how to make each kind, and how to get it ready."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Protocol

from sevenstud.bots.caller import Caller
from sevenstud.bots.random import Random as RandomBot
from sevenstud.bots.rookie import Rookie
from sevenstud.engine.actions import Action
from sevenstud.engine.deck import Deck
from sevenstud.engine.hand import Hand
from sevenstud.engine.view import View
from sevenstud.errors import StudError, quote
from sevenstud.rules import NoLimit


class Bot(Protocol):
    def act(self, view: View, rng: Random) -> Action:
        """Choose one of `view.options`. Take any randomness from `rng`, so that seeds repeat."""
        ...


@dataclass(frozen=True, slots=True)
class Kind:
    make: Callable[[], Bot]
    compiles: bool = False  # so its first move may take seconds

    def warm(self) -> None:
        """Make a first move, so that the first real one keeps nobody waiting."""
        rng = Random(0)
        hand = Deck.shuffled(rng).deal(Hand.start(NoLimit(ante=1), [100, 100]))
        self.make().act(hand.view(hand.to_act), rng)


def _shark() -> Bot:
    from sevenstud.bots.shark import Shark  # It loads Numba.

    return Shark()


KINDS = {
    "random": Kind(RandomBot),
    "caller": Kind(Caller),
    "rookie": Kind(Rookie),
    "shark": Kind(_shark, compiles=True),
}
NAMES = tuple(KINDS)


def kind_of(name: str) -> str:
    kind = str(name).strip().lower()
    if kind not in KINDS:
        raise StudError("no_such_bot", f"{quote(name)} is not a bot. Choose {', '.join(KINDS)}.")
    return kind


def create(name: str) -> Bot:
    """Return a new bot of one of the kinds in `NAMES`."""
    return KINDS[kind_of(name)].make()
