"""Putting hands in a library, each once, and keeping the best copy."""

import json
import zlib
from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from sevenstud.errors import StudError
from sevenstud.study.library import layout
from sevenstud.study.library.database import Db, writing
from sevenstud.study.library.entries import Entry
from sevenstud.study.library.layout import Game
from sevenstud.study.library.luck import luck_in

Outcome = Literal["added", "improved", "known"]
_LUCK_AT_A_TIME = 50
_COPY = "hand, status, fullness, address FROM copies JOIN hands ON id = hand"


class _Copy(NamedTuple):
    hand: int
    status: int
    fullness: int
    address: str


class Adder:
    """Use it within `writing`, and not again after a failure, as it remembers ids."""

    def __init__(self, db: Db) -> None:
        self._db = db
        self._names: dict[str, bytes] = {}
        self._games: dict[Game, int] = {}

    def add(self, entry: Entry) -> tuple[Outcome, str]:
        """Return what became of it, and the hand's address."""
        status = layout.STATUSES.index(entry.status)
        old = self._copy("fingerprint = ?", entry.fingerprint)
        # Two hands that begin alike, and are both verified, differ in their play.
        rivals = "" if status < layout.VERIFIED else f"AND status < {layout.VERIFIED}"
        old = old or self._copy(f"label = ? {rivals} ORDER BY status DESC", entry.label)
        if not (old := old or self._unfinished(entry)):
            return "added", self._insert(entry, None, self._new_address(entry))
        if (status, entry.fullness) <= (old.status, old.fullness):
            return "known", old.address
        return "improved", self._insert(entry, old.hand, old.address)

    def read_again(self, hand: int, entry: Entry) -> bool:
        """Take what the same text now gives, better or worse. Return whether its status changed."""
        old, twin = self._copy("hand = ?", hand), self._copy("fingerprint = ?", entry.fingerprint)
        if not old:
            return False
        if twin and twin.hand != hand:
            self._db.execute(
                "UPDATE OR IGNORE notes SET hand = ? WHERE hand = ?", (twin.hand, hand)
            )
            self._db.execute("DELETE FROM hands WHERE id = ?", [hand])
        else:
            self._insert(entry, hand, old.address, keeps_grades=bool(twin))
        return layout.STATUSES[old.status] != entry.status

    def _copy(self, which: str, value: object) -> _Copy | None:
        row = self._db.execute(f"SELECT {_COPY} WHERE {which} LIMIT 1", [value]).fetchone()
        return row and _Copy(*row)

    def _unfinished(self, entry: Entry) -> _Copy | None:
        """Find the start of this hand, if that was read while its file was being written."""
        query = "SELECT hand, text FROM copies WHERE file = ? AND line = ? AND reason IS NOT NULL"
        for hand, packed in self._db.execute(query, (entry.file, entry.line)).fetchall():
            start = packed and zlib.decompress(packed).strip().removesuffix(b"</session>")
            if start and entry.text and zlib.decompress(entry.text).strip().startswith(start):
                return self._copy("hand = ?", hand)
        return None

    def _new_address(self, entry: Entry) -> str:
        """A hand keeps its first, so a later one may find it taken."""
        address = entry.fingerprint
        while self._db.execute("SELECT 1 FROM copies WHERE address = ?", [address]).fetchone():
            address += "0"
        return address

    def _insert(
        self, entry: Entry, hand: int | None, address: str, *, keeps_grades: bool = False
    ) -> str:
        db, facts = self._db, entry.facts
        row: tuple[object, ...] = (0, None, 0, b"")
        if facts:
            seats = [
                self._id_of(n) + seat for n, seat in zip(facts.names, facts.seats, strict=True)
            ]
            row = self._game(facts.game), facts.played, facts.pot, b"".join(seats)
        row = (layout.STATUSES.index(entry.status), *row, hand)
        if hand is None:
            columns = "status, game, played, pot, seats, id"
            hand = db.execute(f"INSERT INTO hands ({columns}) VALUES (?,?,?,?,?,?)", row).lastrowid
        else:
            db.execute(
                "UPDATE hands SET status=?, game=?, played=?, pot=?, seats=? WHERE id=?", row
            )
            for table in ("copies", "all_ins") if keeps_grades else ("copies", "all_ins", "grades"):
                db.execute(f"DELETE FROM {table} WHERE hand = ?", [hand])
        place = entry.file, entry.line, entry.number
        copy = address, entry.fingerprint, entry.label, entry.fullness, *place
        db.execute(
            "INSERT INTO copies VALUES (?,?,?,?,?,?,?,?,?,?,?)",
            (hand, *copy, entry.reason, entry.cause, entry.text),
        )
        if facts and facts.all_in:
            db.execute("INSERT INTO all_ins VALUES (?, ?, NULL)", (hand, facts.all_in))
        return address

    def _id_of(self, name: str) -> bytes:
        if name not in self._names:
            self._db.execute("INSERT OR IGNORE INTO names (name) VALUES (?)", [name])
            (id,) = self._db.execute("SELECT id FROM names WHERE name = ?", [name]).fetchone()
            self._names[name] = layout.PLAYER.pack(id)
        return self._names[name]

    def _game(self, game: Game) -> int:
        if game not in self._games:
            columns, marks = ", ".join(Game._fields), ", ".join("?" * len(game))
            self._db.execute(f"INSERT OR IGNORE INTO games ({columns}) VALUES ({marks})", game)
            query = f"SELECT id FROM games WHERE ({columns}) = ({marks})"
            (self._games[game],) = self._db.execute(query, game).fetchone()
        return self._games[game]


def add_all(db: Db, entries: Iterable[Entry], most: int | None) -> list[tuple[Outcome, str]]:
    """Add none, if the library would then have more than the `most`."""
    with writing(db):
        adder = Adder(db)
        outcomes = [adder.add(entry) for entry in entries]
        if most and db.execute("SELECT count(*) FROM hands").fetchone()[0] > most:
            message = f"This library may have at most {most:,} hands. Remove some first."
            raise StudError("library_full", message)
        return outcomes


def work_out_luck(db: Db, progress: Callable[[int, int], None] = lambda done, total: None) -> None:
    """This comes after the hands are stored, as it needs the compiler."""
    waiting = db.execute("SELECT hand, spot FROM all_ins WHERE luck IS NULL").fetchall()
    for first in range(0, len(waiting), _LUCK_AT_A_TIME):
        rows: list[tuple[str, int, str]] = []
        for hand, spot in waiting[first : first + _LUCK_AT_A_TIME]:
            progress(first + len(rows), len(waiting))
            rows.append((json.dumps(luck_in(spot)), hand, spot))
        with writing(db):
            db.executemany("UPDATE all_ins SET luck = ? WHERE hand = ? AND spot = ?", rows)
