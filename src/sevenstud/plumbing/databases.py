"""What the server's database and the libraries share: lasting commits, migrations and copies."""

import os
import shutil
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from sevenstud.errors import StudError

_SMALLEST_PAGE = 512  # bytes
OLDEST_SQLITE = 3, 30  # that the tests have been run with


def check_sqlite() -> None:
    """Python uses the system's own on Linux, which may be old or lack the JSON functions."""
    with closing(sqlite3.connect(":memory:")) as db, suppress(sqlite3.OperationalError):
        db.execute("SELECT json_valid('1')")
        if sqlite3.sqlite_version_info >= OLDEST_SQLITE:
            return
    message = (
        f"This needs SQLite {'.'.join(map(str, OLDEST_SQLITE))} or later, with its JSON functions. "
        f"This Python has {sqlite3.sqlite_version}. Install a newer Python."
    )
    raise StudError("old_sqlite", message)


def create(path: Path, migrations: Sequence[str]) -> None:
    """Make a database unless there is one. The caller holds a lock, so nobody else makes it too.

    It gets its name only once it is whole, so an empty file is always one that has been damaged.
    """
    if path.exists():
        return
    with _put_in_place(path) as partial, closing(sqlite3.connect(partial)) as db:
        make_commits_last(db)
        migrate(db, None, 0, migrations)
        db.execute("PRAGMA journal_mode = WAL")


def check_not_empty(path: Path) -> None:
    """Call it before connecting: SQLite takes an empty file for new, and deletes its journal."""
    if path.stat().st_size < _SMALLEST_PAGE:
        raise sqlite3.DatabaseError("the file is empty, so what it held has been lost")


def connect_to_read(path: Path) -> sqlite3.Connection:
    check_not_empty(path)
    return sqlite3.connect(f"{without_a_host(path.resolve().as_uri())}?mode=ro", uri=True)


def without_a_host(uri: str) -> str:
    """SQLite refuses `file://host/share`, and takes a network path as `file:////host/share`."""
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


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
    with _put_in_place(target) as partial:
        if _can_be_opened(source):
            with closing(connect_to_read(source)) as old, closing(sqlite3.connect(partial)) as new:
                make_commits_last(new)
                old.backup(new)
        else:
            _copy_files(source, partial)
        with closing(sqlite3.connect(partial)) as new:  # Closing it folds the journal in.
            check_not_damaged(new)


@contextmanager
def writable(path: Path) -> Iterator[Path]:
    """Yield the path or, where it cannot be written, that of a copy which is then thrown away.

    It is for a reader that may have to migrate the data first, or to note what it works out.
    """
    if not path.exists() or (os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)):
        yield path
        return
    with TemporaryDirectory(prefix="sevenstud-") as folder:
        copy(path, Path(folder, path.name))
        yield Path(folder, path.name)


def _can_be_opened(path: Path) -> bool:
    """Even to read, SQLite makes two files beside a database, unless another program has."""
    try:
        with closing(connect_to_read(path)) as db:
            db.execute("PRAGMA user_version")
    except sqlite3.OperationalError as error:
        if not error.sqlite_errorname.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN")):
            raise
        return False
    return True


def _copy_files(source: Path, target: Path) -> None:
    """For a database that nobody has open. After a crash its latest commits are in its journal."""
    changed = source.stat().st_mtime_ns
    for suffix in ("", "-wal") if Path(f"{source}-wal").exists() else ("",):
        original, copied = Path(f"{source}{suffix}"), Path(f"{target}{suffix}")
        with original.open("rb") as old, copied.open("wb") as new:
            shutil.copyfileobj(old, new)
            new.flush()
            os.fsync(new.fileno())
    if source.stat().st_mtime_ns != changed:
        raise sqlite3.DatabaseError("it changed while it was being copied; try again")


@contextmanager
def _put_in_place(target: Path) -> Iterator[Path]:
    """Yield a new, private file, which becomes the target if all goes well."""
    partial = target.with_name(f"{target.name}.partial")
    _remove(partial)
    try:
        partial.touch(mode=0o600)
        yield partial
        _remove_journals(target)  # They were another database's.
        partial.replace(target)
    finally:
        _remove(partial)


def _remove(path: Path) -> None:
    _remove_journals(path)
    path.unlink(missing_ok=True)


def _remove_journals(path: Path) -> None:
    for suffix in ("-wal", "-shm", "-journal"):
        Path(f"{path}{suffix}").unlink(missing_ok=True)


def cause_of(error: OSError | sqlite3.Error) -> str:
    if isinstance(error, OSError):
        return error.strerror or str(error)
    if isinstance(error, sqlite3.OperationalError) and not hasattr(error, "sqlite_errorname"):
        return "it holds damaged text"  # Python's own words would quote the row.
    return str(error)
