"""Keeping track of who is winning, as the hands are turned up one by one."""

from sevenstud.kernels.compiling import inline


@inline
def contest(leaders: int, value: int, seat: int) -> int:
    """Return the `leaders` once this seat has shown too. They start as 0.

    Their low byte is a mask of the seats that have the best value, and the rest is that value.
    """
    best = leaders >> 8
    kept = leaders if value <= best else value << 8
    return kept | (value >= best) << seat
