"""Doing for paths what a shell does, since those of Windows do not."""

import glob
import os
from collections.abc import Callable
from functools import wraps
from pathlib import Path

SHELL_EXPANDS = os.name != "nt"


def with_paths_expanded(command: Callable[..., None]) -> Callable[..., None]:
    """Expand only a command's paths. Given `sys.argv`, Typer takes `*` and `**s` for files."""

    @wraps(command)
    def run(**values: object) -> None:
        command(**{name: _expanded(value) for name, value in values.items()})

    return command if SHELL_EXPANDS else run


def bot_named(typed: str) -> str:
    """Expand the file in `file.py:Class`."""
    file, _, name = typed.rpartition(":")
    if SHELL_EXPANDS or not file.endswith(".py"):
        return typed
    return f"{_in_full(file)}:{name}"


def _expanded(value: object) -> object:
    if isinstance(value, Path):
        return Path(_in_full(str(value)))
    if isinstance(value, list) and all(isinstance(each, Path) for each in value):
        return [Path(match) for each in value for match in _matches(_in_full(str(each)))]
    return value


def _in_full(path: str) -> str:
    """Fill in `~` and variables, unless there is such a file."""
    if os.path.lexists(path):
        return path
    return os.path.expandvars(os.path.expanduser(path))  # noqa: PTH111


def _matches(pattern: str) -> list[str]:
    if os.path.lexists(pattern):
        return [pattern]
    # Brackets are more often part of a name than a choice of letters.
    for each in (pattern.replace("[", "[[]"), pattern):
        if found := glob.glob(each, recursive=True):  # noqa: PTH207
            return sorted(found)
    return [pattern]
