"""Long work calls a `Pause` often. It may wait there for its turn, or raise to be stopped."""

from collections.abc import Callable

Pause = Callable[[], object]


def carry_on() -> None:
    """The pause of work that has the computer to itself."""
