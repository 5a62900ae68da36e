"""Long work calls `pause` often, so that whoever runs it can make it wait its turn, or stop it."""

from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
ON_PAUSE: ContextVar[Callable[[], object]] = ContextVar("on_pause", default=lambda: None)


def pause() -> None:
    ON_PAUSE.get()()


def pausing(items: Iterable[T]) -> Iterator[T]:
    for item in items:
        pause()
        yield item
