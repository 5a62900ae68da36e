"""A library's file. Several programs may have it open, and each change is whole or absent."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from pathlib import Path

from sevenstud.errors import StudError
from sevenstud.plumbing.databases import cause_of, writable
from sevenstud.study.library.schema import open_library

Db = sqlite3.Connection


@contextmanager
def opened(path: Path | None, *, only_reads: bool = False) -> Iterator[Db]:
    """With no path, open a scratch library. With `only_reads`, a read-only file is copied first."""
    with ExitStack() as stack:
        try:
            usable = stack.enter_context(writable(path)) if path and only_reads else path
            db = stack.enter_context(closing(open_library(usable)))
        except (OSError, sqlite3.Error) as error:
            raise _failure(path, error) from None
        try:
            yield db
        except sqlite3.DatabaseError as error:
            raise _failure(path, error) from None


def opened_if_there(path: Path) -> AbstractContextManager[Db]:
    """A library that has no file yet is an empty one. Only adding hands makes the file."""
    return opened(path if path.exists() else None)


@contextmanager
def writing(db: Db) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


def _failure(path: Path | None, error: OSError | sqlite3.Error) -> StudError:
    name = f"{path.parent.name}/{path.name}" if path else "a temporary file"  # Guests see it too.
    message = f"Cannot use {name}: {cause_of(error)}."
    if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_FULL", "SQLITE_IOERR")):
        message += " The disk may be full. What was stored is safe, and the next run goes on."
    return StudError("storage_failed", message)
