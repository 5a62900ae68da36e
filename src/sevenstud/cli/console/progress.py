"""Saying why the user is waiting. All of it goes to standard error."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from time import monotonic

from rich.console import Console

from sevenstud.cli.console.terminal import open_console

QUIET_FOR = 1.0  # seconds; quick work shows nothing
LINE_EVERY = 5.0  # seconds, where a bar cannot be drawn


def compiling_announced() -> AbstractContextManager[None]:
    from sevenstud.kernels.compiling import when_compiling

    note = "Compiling for this computer. It takes some seconds, the first time only."
    return when_compiling(lambda: open_console(stderr=True).print(note, style="dim"))


@contextmanager
def progress_bar(
    things: str, console: Console | None = None
) -> Iterator[Callable[[int, int], None]]:
    """Give a function to call with how many things are done, and how many there are."""
    console = console or open_console(stderr=True)
    due = monotonic() + QUIET_FOR
    bar = None

    def show(done: int, total: int) -> None:
        nonlocal due, bar
        if monotonic() < due or not 0 < done < total:
            return
        due = monotonic() + (0.1 if console.is_terminal else LINE_EVERY)
        words = f"{done:,} of {total:,} {things}"
        if not console.is_terminal:
            console.print(words)
            return
        if bar is None:
            from rich.progress import Progress

            bar = Progress(console=console, transient=True, redirect_stdout=False)
            shown.enter_context(bar).add_task(words)
        bar.update(bar.task_ids[0], description=words, completed=done, total=total)

    with ExitStack() as shown:
        yield show
