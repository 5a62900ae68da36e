"""What the server's database and the libraries share: lasting commits, migrations and copies."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from sevenstud.errors import StudError


def connect_to_read(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)


def make_commits_last(db: sqlite3.Connection) -> None:
    """They then survive a power cut. On macOS a plain sync leaves them in the drive's cache."""
    db.execute("PRAGMA synchronous = FULL")
    db.execute("PRAGMA fullfsync = ON")


def check_not_damaged(db: sqlite3.Connection) -> None:
    if db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise sqlite3.DatabaseError("the database is damaged")


def check_not_newer(path: Path | None, version: int, migrations: Sequence[str]) -> None:
    if version > len(migrations):
        message = f"{path} was written by a newer sevenstud (format {version}). Upgrade first."
        raise StudError("newer_data", message)


def migrate(
    db: sqlite3.Connection, path: Path | None, version: int, migrations: Sequence[str]
) -> Path | None:
    """Run those that are due, each whole or not at all. Return the copy of what was there."""
    kept = None
    if path and 0 < version < len(migrations):
        kept = path.with_name(f"{path.name}.format-{version}")
        copy(path, kept)
    for number, script in enumerate(migrations[version:], version + 1):
        db.executescript(f"BEGIN IMMEDIATE; {script} PRAGMA user_version = {number}; COMMIT;")
    return kept


def copy(source: Path, target: Path) -> None:
    """Copy a database as it stands at one moment, and hold up nobody who is writing to it."""
    partial = target.with_name(f"{target.name}.partial")
    partial.unlink(missing_ok=True)
    try:
        partial.touch(mode=0o600)
        with closing(connect_to_read(source)) as old, closing(sqlite3.connect(partial)) as new:
            make_commits_last(new)
            old.backup(new)
            check_not_damaged(new)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def cause_of(error: OSError | sqlite3.Error) -> str:
    if isinstance(error, OSError):
        return error.strerror or str(error)
    if isinstance(error, sqlite3.OperationalError) and not hasattr(error, "sqlite_errorname"):
        return "it holds damaged text"  # Python's own words would quote the row.
    return str(error)
