"""Duplicate matches between bots."""

from sevenstud.arena.duplicate import BotFault
from sevenstud.arena.match import Match, run
from sevenstud.arena.scores import Standing

__all__ = ["BotFault", "Match", "Standing", "run"]
