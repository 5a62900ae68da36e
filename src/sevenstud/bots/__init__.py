"""Computer players. A bot gets a `View` and nothing more."""

from importlib import import_module
from random import Random
from typing import Protocol

from sevenstud.engine.actions import Action
from sevenstud.engine.view import View
from sevenstud.errors import StudError, quote

__all__ = ["NAMES", "Bot", "create"]

NAMES = ("random", "caller", "rookie", "shark")


class Bot(Protocol):
    def act(self, view: View, rng: Random) -> Action:
        """Choose one of `view.options`. Take any randomness from `rng`, so that seeds repeat."""
        ...


def kind_of(name: str) -> str:
    kind = str(name).strip().lower()
    if kind not in NAMES:
        raise StudError("no_such_bot", f"{quote(name)} is not a bot. Choose {', '.join(NAMES)}.")
    return kind


def create(name: str) -> Bot:
    """Return a new bot of one of the kinds in `NAMES`."""
    kind = kind_of(name)
    # Each is the class of its name in the module of its name, loaded only when it is wanted.
    bot: Bot = getattr(import_module(f"{__name__}.{kind}"), kind.title())()
    return bot
