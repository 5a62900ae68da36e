"""Computer players. A bot gets a `View` and nothing more."""

from sevenstud.bots.ranges import likely_hands
from sevenstud.bots.registry import NAMES, Bot, create
from sevenstud.engine.knowledge import knowledge_key, sample_hand

__all__ = ["NAMES", "Bot", "create", "knowledge_key", "likely_hands", "sample_hand"]
