"""Long work calls `pause` often, so that whoever runs it can make it wait its turn, or stop it."""

from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
ON_PAUSE: ContextVar[Callable[[], object]] = ContextVar("on_pause", default=lambda: None)
ON_PROGRESS: ContextVar[Callable[[float], object]] = ContextVar("progress", default=lambda _: None)


def pause() -> None:
    ON_PAUSE.get()()


def pause_at(share: float) -> None:
    """Pause, and tell whoever runs the work what share of it is done."""
    ON_PROGRESS.get()(share)
    pause()


def pausing(items: Iterable[T]) -> Iterator[T]:
    for item in items:
        pause()
        yield item
