"""Stud odds: exact where that is quick, and sampled with a stated error elsewhere."""

from sevenstud.equity.calculator import Equity, PlayerEquity, calculate
from sevenstud.equity.evaluator import evaluate_many

__all__ = ["Equity", "PlayerEquity", "calculate", "evaluate_many"]
