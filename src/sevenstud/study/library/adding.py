"""Putting hands in a library, each once, and keeping the best copy."""

import json
import zlib
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Literal, NamedTuple

from sevenstud.errors import StudError
from sevenstud.study.library import layout
from sevenstud.study.library.database import Db, writing
from sevenstud.study.library.entries import Entry
from sevenstud.study.library.layout import Game
from sevenstud.study.library.luck import luck_in

Outcome = Literal["added", "improved", "known"]
_LUCK_AT_A_TIME = 50
_COPY = (
    "hand, status, fullness, address, hero, file, line, text FROM copies JOIN hands ON id = hand"
)


class _Copy(NamedTuple):
    hand: int
    status: int
    fullness: int
    address: str
    hero: str | None
    file: str
    line: int
    text: bytes


class Adder:
    """Use it within `writing`, and not again after a failure, as it remembers ids."""

    def __init__(self, db: Db) -> None:
        self._db = db
        self._names: dict[str, bytes] = {}
        self._games: dict[Game, int] = {}

    def add(self, entry: Entry) -> tuple[Outcome, str]:
        """Return what became of it, and the hand's address."""
        old = self._copy("fingerprint = ?", entry.fingerprint)
        # Two hands that begin alike, and are both verified, differ in their play.
        rivals = "" if entry.reason else f"AND status < {layout.VERIFIED}"
        old = old or self._copy(f"label = ? {rivals} ORDER BY status DESC", entry.label)
        if not (old := old or self._unfinished(entry)):
            return "added", self._insert(entry, None, self._new_address(entry))
        if not self._is_better(entry, old):
            return "known", old.address
        return "improved", self._insert(entry, old.hand, old.address)

    def read_again(self, hand: int, entry: Entry) -> bool:
        """Take what the same text now gives, better or worse. Return whether its status changed."""
        old, twin = self._copy("hand = ?", hand), self._copy("fingerprint = ?", entry.fingerprint)
        if not old:
            return False
        if twin and twin.hand != hand:
            self._move_note(hand, twin.hand)
            self._db.execute("DELETE FROM hands WHERE id = ?", [hand])
            self.add(entry)
        else:
            self._insert(entry._replace(text=old.text), hand, old.address, keeps_grades=bool(twin))
        return layout.RANKED[old.status] != entry.status

    def _is_better(self, entry: Entry, old: _Copy) -> bool:
        status, hero = layout.RANKED.index(entry.status), entry.facts and entry.facts.hero
        if status != old.status:
            return status > old.status
        if hero and old.hero and hero != old.hero:  # A friend's copy must not push the owner's out.
            return self._heroes[hero] > self._heroes[old.hero]
        if (entry.file, entry.line) == (old.file, old.line) and entry.fullness == old.fullness:
            return _unpacked(entry.text) != _unpacked(old.text)  # Its file has been put right.
        return entry.fullness > old.fullness

    @cached_property
    def _heroes(self) -> Counter[str]:
        return Counter(dict(self._db.execute("SELECT hero, count(*) FROM hands GROUP BY hero")))

    def _copy(self, which: str, *values: object) -> _Copy | None:
        row = self._db.execute(f"SELECT {_COPY} WHERE {which} LIMIT 1", values).fetchone()
        return row and _Copy(*row)

    def _unfinished(self, entry: Entry) -> _Copy | None:
        """Find the start of this hand, if that was read while its file was being written."""
        old = self._copy("line = ? AND file = ? ORDER BY hand DESC", entry.line, entry.file)
        start = old and _unpacked(old.text).removesuffix(b"</session>")
        return old if start and _unpacked(entry.text).startswith(start) else None

    def _move_note(self, hand: int, to: int) -> None:
        self._db.execute(
            """
            INSERT INTO notes SELECT ?, is_marked, note FROM notes WHERE hand = ?
            ON CONFLICT DO UPDATE SET is_marked = is_marked OR excluded.is_marked,
                note = trim(note || char(10) || excluded.note, char(10))
            """,
            (to, hand),
        )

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
        row: tuple[object, ...] = (0, None, 0, None, b"")
        if facts:
            seats = [
                self._id_of(n) + seat for n, seat in zip(facts.names, facts.seats, strict=True)
            ]
            row = self._game(facts.game), facts.played, facts.pot, facts.hero, b"".join(seats)
        row = (layout.RANKED.index(entry.status), *row, hand)
        if hand is None:
            columns = "status, game, played, pot, hero, seats, id"
            hand = db.execute(
                f"INSERT INTO hands ({columns}) VALUES (?,?,?,?,?,?,?)", row
            ).lastrowid
        else:
            db.execute(
                "UPDATE hands SET status=?, game=?, played=?, pot=?, hero=?, seats=? WHERE id=?",
                row,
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


def _unpacked(text: bytes) -> bytes:
    return zlib.decompress(text).strip() if text else b""


def add_all(db: Db, entries: Iterable[Entry], most: int | None) -> list[tuple[Outcome, str]]:
    """Add none, if the library would then have more than the `most`."""
    with writing(db):
        adder = Adder(db)
        outcomes = [adder.add(entry) for entry in entries]
        if most and db.execute("SELECT count(*) FROM hands").fetchone()[0] > most:
            message = f"This library may have at most {most:,} hands. Remove some first."
            raise StudError("library_full", message)
        return outcomes


def add_from_table(db: Db, entries: Iterable[Entry], seat: str, mark: str) -> None:
    """Note, with the hands, how far this seat has been copied."""
    with writing(db):
        adder = Adder(db)
        for entry in entries:
            adder.add(entry)
        db.execute("REPLACE INTO sources VALUES ('table', ?, ?)", (seat, mark))


def table_marks(db: Db) -> dict[str, str]:
    return dict(db.execute("SELECT name, mark FROM sources WHERE kind = 'table'"))


def lacks_luck(db: Db) -> bool:
    return bool(db.execute("SELECT 1 FROM all_ins WHERE luck IS NULL").fetchone())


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
