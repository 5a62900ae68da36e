"""Saying why the user is waiting. All of it goes to standard error."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from threading import Event, Thread
from time import monotonic
from typing import TYPE_CHECKING

from sevenstud.cli.console.terminal import error_console

if TYPE_CHECKING:
    from rich.progress import Progress

QUIET_FOR = 1.0  # seconds; quick work shows nothing
LINE_EVERY = 5.0  # seconds, where a bar cannot be drawn


@contextmanager
def compiling_announced() -> Iterator[None]:
    """Say so if anything has to be compiled, and again every few seconds while that goes on."""
    from sevenstud.kernels.compiling import when_compiling

    compiling, over, began = Event(), Event(), monotonic()

    def go_on_saying() -> None:
        while not over.wait(LINE_EVERY):
            if compiling.is_set():
                error_console.print(f"Still compiling ({monotonic() - began:.0f} s).", style="dim")

    saying = Thread(target=go_on_saying, daemon=True)

    def report(is_compiling: bool) -> None:
        nonlocal began
        if saying.ident is None:
            began = monotonic()
            error_console.print("Compiling for this computer, the first time only.", style="dim")
            saying.start()
        (compiling.set if is_compiling else compiling.clear)()

    try:
        with when_compiling(report):
            yield
    finally:
        over.set()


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
