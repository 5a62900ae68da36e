"""The database's tables, and opening a file of any released version."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sevenstud.plumbing import databases

# The version is the number of these that have run. Never edit one that has been released.
MIGRATIONS = [
    """
    CREATE TABLE games (id TEXT PRIMARY KEY, state TEXT NOT NULL);
    CREATE TABLE receipts (
        game TEXT, caller INTEGER, id TEXT, turn INTEGER NOT NULL,
        PRIMARY KEY (game, caller, id)
    ) WITHOUT ROWID;
    CREATE TABLE hands (
        game TEXT, viewer INTEGER, number INTEGER, phh TEXT NOT NULL,
        PRIMARY KEY (game, viewer, number)
    );
    """,
    """
    ALTER TABLE games ADD COLUMN format INTEGER NOT NULL DEFAULT 1;
    ALTER TABLE receipts ADD COLUMN content TEXT;
    ALTER TABLE hands RENAME TO format_1_hands;
    CREATE TABLE tables (
        game TEXT, number INTEGER, state TEXT NOT NULL,
        PRIMARY KEY (game, number)
    );
    CREATE TABLE hands (
        game TEXT, table_number INTEGER, number INTEGER,
        format INTEGER NOT NULL, ended TEXT NOT NULL, witnesses TEXT NOT NULL, hand TEXT NOT NULL,
        PRIMARY KEY (game, number)
    );
    CREATE TABLE level_clocks (game TEXT PRIMARY KEY, seconds REAL NOT NULL) WITHOUT ROWID;
    CREATE TABLE chat (
        game TEXT, number INTEGER, player INTEGER, name TEXT NOT NULL, text TEXT NOT NULL,
        phrase TEXT,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID;
    CREATE TABLE summaries (
        game TEXT PRIMARY KEY, club TEXT, season INTEGER, opened REAL,
        changed REAL NOT NULL, format INTEGER NOT NULL, summary TEXT NOT NULL
    );
    CREATE INDEX summaries_by_club ON summaries (club, season) WHERE club IS NOT NULL;
    CREATE INDEX summaries_by_change ON summaries (changed);
    CREATE TABLE unplayed (game TEXT PRIMARY KEY, visited REAL NOT NULL) WITHOUT ROWID;
    CREATE INDEX unplayed_by_visit ON unplayed (visited);
    INSERT INTO unplayed SELECT id, strftime('%s', 'now') FROM games WHERE CASE
        WHEN json_valid(state)
        THEN json_extract(state, '$.hands') = 0 AND json_extract(state, '$.hand') IS NULL
    END;
    CREATE TABLE roles (
        game TEXT, player INTEGER, profile TEXT NOT NULL,
        PRIMARY KEY (game, player)
    ) WITHOUT ROWID;
    CREATE INDEX roles_by_profile ON roles (profile);
    CREATE TABLE profiles (id TEXT PRIMARY KEY, name TEXT) WITHOUT ROWID;
    CREATE TABLE devices (
        id TEXT PRIMARY KEY, key TEXT NOT NULL UNIQUE, profile TEXT NOT NULL, label TEXT NOT NULL,
        added REAL NOT NULL, signed_out INTEGER NOT NULL DEFAULT 0
    );
    CREATE INDEX devices_by_profile ON devices (profile);
    CREATE TABLE codes (
        key TEXT PRIMARY KEY, expires REAL NOT NULL, profile TEXT, game TEXT, player INTEGER,
        host_key TEXT, used_by TEXT
    );
    CREATE TABLE clubs (
        id TEXT PRIMARY KEY, organiser TEXT NOT NULL, format INTEGER NOT NULL, state TEXT NOT NULL
    );
    CREATE INDEX clubs_by_organiser ON clubs (organiser);
    CREATE TABLE server (setting TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
    """,
    """
    ALTER TABLE receipts ADD COLUMN key TEXT;
    UPDATE games SET format = 3, state = json_set(
        state,
        '$.have_left', json('[]'),
        '$.dealt_in', json((
            SELECT json_group_array(player) FROM (
                SELECT each.value AS player
                FROM hands, json_each(CASE WHEN json_valid(hand) THEN hand END, '$.players') AS each
                WHERE game = games.id
                -- Format 1 did not say who was dealt in, so in its games everyone counts.
                UNION SELECT each.key FROM json_each(state, '$.contest.players') AS each
                WHERE EXISTS (SELECT 1 FROM format_1_hands WHERE game = games.id)
            )
        ))
    ) WHERE format = 2 AND json_valid(state);
    INSERT INTO server SELECT 'last_running', 0
    WHERE EXISTS (SELECT 1 FROM games) OR EXISTS (SELECT 1 FROM profiles);
    """,
]


def open_database(path: Path) -> tuple[sqlite3.Connection, Path | None]:
    """Return too where the old data was kept, if it had to be migrated."""
    databases.check_sqlite()
    databases.create(path, MIGRATIONS)
    version = _version(path)
    db = sqlite3.connect(path, check_same_thread=False, timeout=1)
    try:
        databases.make_commits_last(db)
        db.execute("PRAGMA journal_mode = WAL")
        return db, databases.migrate(db, path, version, MIGRATIONS)
    except BaseException:
        db.close()
        raise


def _version(path: Path) -> int:
    """Look without writing, so that data which is refused stays as it was."""
    with closing(databases.connect_to_read(path)) as db:
        version: int = db.execute("PRAGMA user_version").fetchone()[0]
        databases.check_not_newer(path, version, MIGRATIONS)
        databases.check_not_damaged(db)
        if version <= 0:
            is_used = db.execute("SELECT 1 FROM sqlite_master").fetchone()
            raise sqlite3.DatabaseError(
                "it is another program's database" if is_used else "it is empty"
            )
    return version
