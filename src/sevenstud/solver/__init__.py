"""The exact play of sixth and seventh street between two players.

docs/programmers/solver-and-coach.md shows its use. `plain.py` has the whole method on two pages,
and is the place to start reading.
"""

from sevenstud.solver.best_response import Strategy, exploitability
from sevenstud.solver.decision import SolvedDecision
from sevenstud.solver.locks import Lock
from sevenstud.solver.sizing import ALL_IN
from sevenstud.solver.solution import Solution, solve

__all__ = ["ALL_IN", "Lock", "Solution", "SolvedDecision", "Strategy", "exploitability", "solve"]
