"""Duplicate matches between bots."""

from sevenstud.arena.duplicate import BotFault
from sevenstud.arena.match import Match, Standing, run

__all__ = ["BotFault", "Match", "Standing", "run"]
