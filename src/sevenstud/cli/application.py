"""The commands, put together, and how their errors reach the user."""

import os
import sys
from collections.abc import Collection
from importlib import import_module
from typing import Annotated

import typer

from sevenstud.cli.console.terminal import complain
from sevenstud.cli.help import Command, Group
from sevenstud.cli.paths import with_paths_expanded
from sevenstud.errors import StudError

# Most are the function of that name, in the module of that name in `commands`.
COMMANDS = (
    "serve",
    "owner",
    "backup",
    "play",
    "equity",
    "replay",
    "stats",
    "coach",
    "solve",
    "convert",
    "arena",
    "seat",
    "import",
    "library",
)


def run(arguments: list[str]) -> None:
    # Building a command takes time, so build them all only to list them.
    wanted = [name for name in arguments[:1] if name in COMMANDS] or COMMANDS
    try:
        try:
            create_app(wanted)(arguments, prog_name="sevenstud")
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


def create_app(names: Collection[str] = COMMANDS) -> typer.Typer:
    app = typer.Typer(
        cls=Group,
        callback=_sevenstud,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,  # Its tracebacks can print local variables, such as cards.
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    for name in names:
        if name == "library":
            app.add_typer(_library(), name=name)
        else:
            python_name = "import_hands" if name == "import" else name
            command = getattr(import_module(f"sevenstud.cli.commands.{python_name}"), python_name)
            app.command(name, cls=Command)(with_paths_expanded(command))
    return app


def _library() -> typer.Typer:
    from sevenstud.cli.commands import library

    about = "Look after the hands that you have imported."
    app = typer.Typer(cls=Group, no_args_is_help=True, help=about)
    for command in (library.export, library.remove, library.names, library.reread):
        app.command(cls=Command)(with_paths_expanded(command))
    return app


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"sevenstud {version('sevenstud')}")
        raise typer.Exit


def _sevenstud(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Seven Card Stud, for play money."""
