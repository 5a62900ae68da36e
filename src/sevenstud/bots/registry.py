"""The built-in bots: how to make each kind, and how to get it ready."""

from collections.abc import Callable, Sequence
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
from sevenstud.rules import VARIANT_NAMES, NoLimit, VariantName


class Bot(Protocol):
    """One instance plays for one player. It may also have `hand_ended(view, players)`."""

    def act(self, view: View, rng: Random) -> Action:
        """Choose one of `view.options`. Take any randomness from `rng`, so that seeds repeat."""
        ...


def tell_hand_ended(bot: Bot, view: View, players: Sequence[str]) -> None:
    """Show a bot its own view of a finished hand, and each seat's name, if it wants to know."""
    if hand_ended := getattr(bot, "hand_ended", None):
        hand_ended(view, tuple(players))


@dataclass(frozen=True, slots=True)
class Kind:
    make: Callable[[], Bot]
    compiles: bool = False  # so its first move may take seconds
    games: tuple[VariantName, ...] = VARIANT_NAMES  # those that it knows

    def warm(self) -> None:
        """Make a first move, so that the first real one keeps nobody waiting."""
        rng = Random(0)
        hand = Deck.shuffled(rng).deal(Hand.start(NoLimit(ante=1), [100, 100]))
        self.make().act(hand.view(hand.to_act), rng)


def _shark() -> Bot:
    from sevenstud.bots.shark import Shark  # It loads Numba.

    return Shark()


def _pro() -> Bot:
    from sevenstud.bots.pro import Pro

    return Pro()


KINDS = {
    "random": Kind(RandomBot),
    "caller": Kind(Caller),
    "rookie": Kind(Rookie),
    "shark": Kind(_shark, compiles=True, games=("high",)),
    "pro": Kind(_pro, compiles=True),
}
NAMES = tuple(KINDS)
STAND_IN = "rookie"  # plays the games that another kind does not know


@dataclass(frozen=True, slots=True)
class _WithStandIn:
    """A table may change its game from hand to hand, so each view says who is to play it."""

    bot: Bot
    games: tuple[VariantName, ...]
    stand_in: Bot

    def act(self, view: View, rng: Random) -> Action:
        return self._player_of(view).act(view, rng)

    def hand_ended(self, view: View, players: Sequence[str]) -> None:
        tell_hand_ended(self._player_of(view), view, players)

    def _player_of(self, view: View) -> Bot:
        return self.bot if view.rules.variant in self.games else self.stand_in


def kind_of(name: str) -> str:
    kind = str(name).strip().lower()
    if kind not in KINDS:
        raise StudError("no_such_bot", f"{quote(name)} is not a bot. Choose {', '.join(KINDS)}.")
    return kind


def knows(name: str, game: VariantName) -> bool:
    return game in KINDS[kind_of(name)].games


def create(name: str) -> Bot:
    """Return a new bot of one of the kinds in `NAMES`.

    In a game that its kind does not know, it plays as the rookie does.
    """
    kind = KINDS[kind_of(name)]
    if kind.games == VARIANT_NAMES:
        return kind.make()
    return _WithStandIn(kind.make(), kind.games, create(STAND_IN))
