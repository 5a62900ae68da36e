"""Computer players. A bot gets a `View` and nothing more."""

from sevenstud.bots.registry import NAMES, Bot, create

__all__ = ["NAMES", "Bot", "create"]
