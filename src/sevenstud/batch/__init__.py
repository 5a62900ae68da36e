"""Thousands of tables, stepped at once by compiled code."""

from sevenstud.batch.observations import observe, parts
from sevenstud.batch.tables import Batch
from sevenstud.encoding.moves import moves

__all__ = ["Batch", "moves", "observe", "parts"]
