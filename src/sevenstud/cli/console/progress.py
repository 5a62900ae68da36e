"""Saying why the user is waiting. All of it goes to standard error."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from time import monotonic
from typing import TYPE_CHECKING

from sevenstud.cli.console.terminal import error_console

if TYPE_CHECKING:
    from rich.progress import Progress

QUIET_FOR = 1.0  # seconds; quick work shows nothing
LINE_EVERY = 5.0  # seconds, where a bar cannot be drawn


def compiling_announced() -> AbstractContextManager[None]:
    from sevenstud.kernels.compiling import when_compiling

    note = "Compiling for this computer. It takes some seconds, the first time only."
    return when_compiling(lambda: error_console.print(note, style="dim"))


class ProgressBar(AbstractContextManager["ProgressBar"]):
    """Call it with how many things are done, and how many there are."""

    def __init__(self, things: str) -> None:
        self._things = things
        self._due = monotonic() + QUIET_FOR
        self._bar: Progress | None = None

    def __exit__(self, *_: object) -> None:
        if self._bar:
            self._bar.stop()

    def __call__(self, done: int, total: int) -> None:
        if monotonic() < self._due or not 0 < done < total:
            return
        self._due = monotonic() + (0.1 if error_console.is_terminal else LINE_EVERY)
        words = f"{done:,} of {total:,} {self._things}"
        if not error_console.is_terminal:
            error_console.print(words)
            return
        if self._bar is None:
            from rich.progress import Progress

            self._bar = Progress(console=error_console, transient=True, redirect_stdout=False)
            self._bar.add_task(words)
            self._bar.start()
        self._bar.update(self._bar.task_ids[0], description=words, completed=done, total=total)

    @contextmanager
    def set_aside(self) -> Iterator[None]:
        """Take the bar off the screen while standard output is written, which it would cover."""
        if self._bar:
            self._bar.stop()
        yield
        if self._bar:
            self._bar.start()
