"""The built-in bots: how to make each kind, and how to get it ready."""

from collections.abc import Sequence
from dataclasses import dataclass
from pkgutil import resolve_name
from random import Random
from typing import Protocol

from sevenstud.engine.actions import Action
from sevenstud.engine.deck import Deck
from sevenstud.engine.hand import Hand
from sevenstud.engine.view import View
from sevenstud.errors import StudError, quote
from sevenstud.rules import VARIANT_NAMES, Chips, NoLimit, Rules, VariantName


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
    source: str  # its module here and its class, which is loaded only when one is made
    compiles: bool = False  # so its first move may take seconds
    games: tuple[VariantName, ...] = VARIANT_NAMES  # those that it knows
    when_hurried: str | None = None  # who moves for it, if it would keep a table waiting

    def make(self) -> Bot:
        bot: Bot = resolve_name(f"sevenstud.bots.{self.source}")()
        return bot

    def warm(self) -> None:
        """Make a move on each street, so that no real one keeps anybody waiting."""
        bot, deck = self.make(), Deck.shuffled(Random(0))
        hand = deck.deal(Hand.start(NoLimit(ante=1), [5] * 2))
        while hand.options:
            bot.act(hand.view(hand.to_act), Random(0))
            hand = deck.deal(hand.act(hand.options.stay))


def first_view(rules: Rules, stack: Chips) -> View:
    """The first decision of a heads-up hand, to try a bot on."""
    hand = Deck.shuffled(Random(0)).deal(Hand.start(rules, [stack] * 2))
    return hand.view(hand.to_act)


KINDS = {
    "random": Kind("random:RandomBot"),
    "caller": Kind("caller:CallingStation"),
    "rookie": Kind("rookie:Rookie"),
    "shark": Kind("shark:Shark", compiles=True, games=("high",)),
    "pro": Kind("pro:Pro", compiles=True),
    "master": Kind("master:Master", compiles=True, when_hurried="pro"),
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
