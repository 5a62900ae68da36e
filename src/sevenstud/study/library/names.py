"""Joining the names that the owner has on several sites."""

from collections.abc import Sequence

from sevenstud.errors import StudError, quote
from sevenstud.study.library.database import Db, writing


def join(db: Db, names: Sequence[str]) -> None:
    """Count them all as the first, and no others. With none, or one, each stands alone again."""
    with writing(db):
        ids = [_id_of(db, name) for name in names]
        db.execute("UPDATE names SET joined_to = NULL WHERE joined_to IS NOT NULL")
        others = [(ids[0], id) for id in ids if id != ids[0]]
        db.executemany("UPDATE names SET joined_to = ? WHERE id = ?", others)


def joined(db: Db) -> list[str]:
    """Return those names, starting with the one that stands for them."""
    query = "SELECT name FROM names WHERE joined_to OR id IN (SELECT joined_to FROM names)"
    return [name for (name,) in db.execute(f"{query} ORDER BY joined_to IS NOT NULL, name")]


def _id_of(db: Db, typed: str) -> int:
    query = "SELECT id FROM names WHERE name = ?1 COLLATE NOCASE ORDER BY name != ?1"
    if not (row := db.execute(query, [typed.encode(errors="replace").decode()]).fetchone()):
        raise StudError("no_such_name", f"The library has no player called {quote(typed)}.")
    return int(row[0])
