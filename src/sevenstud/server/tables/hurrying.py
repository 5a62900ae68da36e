"""Keeping a bot that solves from holding up its table, or the others."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from threading import Lock
from time import monotonic

from sevenstud.plumbing.pausing import ON_PAUSE
from sevenstud.server import limits

_solving = Lock()  # Many at once would all run out of time, and take a great deal of memory.


class NoTurn(Exception):
    """Another bot is solving."""


class OutOfTime(Exception):
    pass


@contextmanager
def hurried() -> Iterator[None]:
    """Make long work raise one of those at a pause. Work that never pauses waits for nobody."""
    outer, deadline, has_turn = ON_PAUSE.get(), monotonic() + limits.SOLVING_SECONDS, False

    def pause() -> None:
        nonlocal has_turn
        if not has_turn and (has_turn := _solving.acquire(timeout=limits.SOLVING_WAIT)):
            cleanup.callback(_solving.release)
        if not has_turn:
            raise NoTurn
        if monotonic() > deadline:
            raise OutOfTime
        outer()

    with ExitStack() as cleanup:
        cleanup.callback(ON_PAUSE.reset, ON_PAUSE.set(pause))
        yield
