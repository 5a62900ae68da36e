"""The library's schema, and opening a file of any released version."""

import sqlite3
from contextlib import nullcontext
from pathlib import Path

from filelock import FileLock

from sevenstud.plumbing import databases

FILE_NAME = "library.sqlite3"
APPLICATION_ID = 0x37535444  # "7STD"
PATIENCE = 30  # seconds, for which another program may be writing

# The version is the number of these that have run. Never edit one that has been released.
MIGRATIONS = [
    f"""
    PRAGMA application_id = {APPLICATION_ID};
    CREATE TABLE names (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, joined_to INTEGER);
    CREATE TABLE games (
        id INTEGER PRIMARY KEY, variant TEXT, site TEXT, currency TEXT, symbol TEXT,
        decimals INTEGER, is_tournament INTEGER, ante INTEGER, bring_in INTEGER,
        small_bet INTEGER, big_bet INTEGER
    );
    CREATE UNIQUE INDEX games_once ON games (
        variant, site, currency, symbol, decimals, is_tournament, ante, bring_in, small_bet, big_bet
    );
    CREATE TABLE hands (
        id INTEGER PRIMARY KEY AUTOINCREMENT, status INTEGER NOT NULL, game INTEGER NOT NULL,
        played REAL, pot REAL NOT NULL, hero TEXT, seats BLOB NOT NULL
    );
    CREATE TABLE copies (
        hand INTEGER PRIMARY KEY REFERENCES hands ON DELETE CASCADE,
        address TEXT NOT NULL UNIQUE, fingerprint TEXT NOT NULL UNIQUE, label TEXT NOT NULL,
        fullness INTEGER NOT NULL, file TEXT NOT NULL, line INTEGER NOT NULL, number TEXT NOT NULL,
        reason TEXT, cause TEXT, text BLOB NOT NULL
    );
    CREATE INDEX copies_by_label ON copies (label);
    CREATE INDEX copies_by_place ON copies (line, file);
    CREATE TABLE all_ins (
        hand INTEGER PRIMARY KEY REFERENCES hands ON DELETE CASCADE, spot TEXT NOT NULL, luck TEXT
    );
    CREATE TABLE notes (
        hand INTEGER PRIMARY KEY REFERENCES hands ON DELETE CASCADE,
        is_marked INTEGER NOT NULL DEFAULT 0, note TEXT NOT NULL DEFAULT ''
    );
    CREATE TABLE grades (
        hand INTEGER REFERENCES hands ON DELETE CASCADE, seat INTEGER, coach TEXT NOT NULL,
        moves TEXT, answer BLOB NOT NULL,
        PRIMARY KEY (hand, seat)
    );
    CREATE TABLE sources (
        kind TEXT, name TEXT, mark TEXT NOT NULL,
        PRIMARY KEY (kind, name)
    ) WITHOUT ROWID;
    """,
    # Format 1's names have no site. Reading its hands again gives them theirs, with their joins.
    """
    CREATE TABLE players (
        id INTEGER PRIMARY KEY, name TEXT NOT NULL, site TEXT NOT NULL, file TEXT NOT NULL,
        joined INTEGER,
        UNIQUE (name, site, file)
    );
    INSERT INTO players SELECT id, name, '', '', CASE
        WHEN joined_to THEN 2 WHEN id IN (SELECT joined_to FROM names) THEN 1 END FROM names;
    DROP TABLE names;
    ALTER TABLE hands ADD COLUMN time_kind INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE hands ADD COLUMN at_stake REAL NOT NULL DEFAULT 0;
    ALTER TABLE copies ADD COLUMN readers TEXT NOT NULL DEFAULT '';
    ALTER TABLE copies ADD COLUMN first_file TEXT NOT NULL DEFAULT '';
    CREATE INDEX copies_by_readers ON copies (readers);
    INSERT INTO sources SELECT 'warning', column1, '' FROM (VALUES ('command'), ('page'))
    WHERE EXISTS (SELECT 1 FROM sqlite_sequence);
    """,
]


def open_library(path: Path | None) -> sqlite3.Connection:
    """With no path it is a scratch one, which goes when it is closed."""
    databases.check_sqlite()
    if path:
        if not path.exists():
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(f"{path}.lock", timeout=PATIENCE):
                databases.create(path, MIGRATIONS)
        databases.check_not_empty(path)
    db = sqlite3.connect(path or "", timeout=PATIENCE, isolation_level=None)
    try:
        if path:
            databases.make_commits_last(db)
        else:
            db.execute("PRAGMA synchronous = OFF")
        if _version(db, path) < len(MIGRATIONS):
            _migrate(db, path)
        db.execute("PRAGMA foreign_keys = ON")
        db.execute("PRAGMA cache_size = -20000")  # kB, for the indexes while importing
    except BaseException:
        db.close()
        raise
    return db


def _version(db: sqlite3.Connection, path: Path | None) -> int:
    query = "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_master)"
    version, owner, objects = db.execute(
        f"{query} FROM pragma_user_version, pragma_application_id"
    ).fetchone()
    if objects and owner != APPLICATION_ID:
        raise sqlite3.DatabaseError("it is another program's database")
    databases.check_not_newer(path, version, MIGRATIONS)
    return int(version)


def _migrate(db: sqlite3.Connection, path: Path | None) -> None:
    # Two programs that both find an old format must take turns.
    with FileLock(f"{path}.lock", timeout=PATIENCE) if path else nullcontext():
        db.execute("PRAGMA journal_mode = WAL")  # Readers then wait for no import.
        databases.migrate(db, path, _version(db, path), MIGRATIONS)
