"""The `sevenstud` command. Each command imports what is heavy only when it runs."""

import atexit
import gc
import io
import os
import sys
from typing import Annotated

import typer

from sevenstud.cli.commands import (
    arena,
    backup,
    coach,
    convert,
    equity,
    library,
    owner,
    play,
    replay,
    seat,
    serve,
    stats,
)
from sevenstud.cli.console.terminal import complain
from sevenstud.errors import StudError

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # Its tracebacks can print local variables, such as cards.
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    serve.serve,
    owner.owner,
    backup.backup,
    play.play,
    equity.equity,
    replay.replay,
    stats.stats,
    coach.coach,
    convert.convert,
    arena.arena,
    seat.seat,
):
    app.command()(command)
app.command("import")(library.import_hands)
app.add_typer(library.app, name="library")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"sevenstud {version('sevenstud')}")
        raise typer.Exit


@app.callback()
def _sevenstud(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Seven Card Stud, for play money."""


def main() -> None:
    # Looking for garbage while libraries load, and again on the way out, costs a third of a second.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy's threads would only sit idle.
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Files and pipes are UTF-8 everywhere, whatever the locale.
            is_ours = not stream.isatty() and "PYTHONIOENCODING" not in os.environ
            stream.reconfigure(encoding="utf-8" if is_ours else None, errors="replace")
    try:
        try:
            app(prog_name="sevenstud")
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except StudError as error:
        complain(error.message)
        sys.exit(1)
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            complain(f"{error.filename or 'Input or output failed'}: {error.strerror or error}.")
        # Python flushes once more as it exits, and would fail aloud.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
