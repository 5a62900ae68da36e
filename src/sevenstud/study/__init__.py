"""Studying hands: the coach, the review of a hand, and the hand library."""

from sevenstud.engine.view import View
from sevenstud.study.coach.advice import Advice, Rating

__all__ = ["Advice", "Rating", "advise"]


def advise(view: View) -> Advice:
    """Return the coach's advice for the seat whose view this is. It must be that seat's turn."""
    from sevenstud.study.coach.coach import Coach  # It loads Numba, which a library does without.

    return Coach().advise(view)
