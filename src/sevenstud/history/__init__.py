"""Hand histories: read them, replay them through the rules, and write them as PHH."""

from sevenstud.history.files import read
from sevenstud.history.judge import Replay, replay
from sevenstud.history.record import Record, Unread
from sevenstud.history.writing import write

__all__ = ["Record", "Replay", "Unread", "read", "replay", "write"]
