"""Putting hands in a library, each once, and keeping the best copy.

Two copies are one hand if they have the same fingerprint. A damaged or disputed copy is matched
with a good one by its label. `history.identity` defines both.

The verified copy is kept, whichever came first. Next, the library's own player's copy beats a
friend's, and then the fuller one wins. The hand's address, which links use, and its note move to
the copy that is kept.
"""

import json
import zlib
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from typing import Literal, NamedTuple

from sevenstud.errors import StudError
from sevenstud.plumbing.pausing import pausing
from sevenstud.study.library import layout
from sevenstud.study.library.database import Db, writing
from sevenstud.study.library.entries import Entry
from sevenstud.study.library.layout import GameKind, SitePlayer
from sevenstud.study.library.notes import add_note, note_on
from sevenstud.study.library.readers import READERS

Outcome = Literal["added", "improved", "known"]


class _Copy(NamedTuple):
    hand: int
    status: int
    fullness: int
    address: str
    fingerprint: str
    label: str
    hero: str | None
    seats: bytes
    file: str
    line: int
    text: bytes
    readers: str
    first_file: str

    def is_read_in(self, entry: Entry) -> bool:
        """Whether the entry comes from this very text."""
        is_in_place = (self.line, self.first_file) == (entry.line, entry.first_file)
        return is_in_place and _unpacked(self.text) == _unpacked(entry.text)


class Adder:
    """Adds entries. Use it within `writing`, and not after a rollback, as it remembers row ids."""

    def __init__(self, db: Db) -> None:
        self._db = db
        self._ids: dict[SitePlayer | GameKind, int] = {}

    def add(self, entry: Entry) -> tuple[Outcome, str]:
        """Return what became of it, and the hand's address."""
        outcome: Outcome
        if not (old := self.copy_of(entry)):
            outcome, address = "added", self._new_address(entry)
            hand = self._insert(entry, None, address)
        else:
            outcome, hand, address = "known", old.hand, old.address
            if self._is_better(entry, old):
                outcome = "improved"
                self._replace(old, entry, keeps_grades=False)
        add_note(self._db, hand, entry.note)
        return outcome, address

    def copy_of(self, entry: Entry) -> _Copy | None:
        """Find the copy of this hand that the library has."""
        same = self._copy("fingerprint = ?", entry.fingerprint)
        return same or self._with_same_label(entry) or self._unfinished(entry)

    def read_again(self, hand: int, entry: Entry | None) -> bool:
        """Replace a hand with a new reading of its own text. Return whether its status changed."""
        old = self._copy("hand = ?", hand)
        if not old or old.readers == READERS:  # Another program has been here meanwhile.
            return False
        if not entry:
            self._db.execute("UPDATE copies SET readers = ? WHERE hand = ?", (READERS, hand))
            return False
        entry = entry._replace(text=entry.text or old.text)
        twin = self._copy("fingerprint = ? AND hand != ?", entry.fingerprint, hand)
        if entry.label != old.label:  # Those that shared its old label were kept as other hands.
            twin = twin or self._with_same_label(entry)
        if not twin:
            self._replace(old, entry, keeps_grades=entry.fingerprint == old.fingerprint)
        else:
            self._keep_joins(old, entry)
            add_note(self._db, twin.hand, note_on(self._db, hand))
            self._db.execute("DELETE FROM hands WHERE id = ?", [hand])
            if hand < twin.hand:  # Links lead to the one that he has had for longer.
                twin = twin._replace(address=old.address)
                change = "UPDATE copies SET address = ? WHERE hand = ?"
                self._db.execute(change, (twin.address, twin.hand))
            if self._is_better(entry, twin):
                self._replace(twin, entry, keeps_grades=False)
        return layout.RANKED[old.status] != entry.status

    def _with_same_label(self, entry: Entry) -> _Copy | None:
        # Two hands that begin alike, and are both verified, differ in their play.
        rivals = "" if entry.reason else f"AND status < {layout.VERIFIED}"
        return self._copy(f"label = ? {rivals} ORDER BY status DESC", entry.label)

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
        query = f"SELECT {', '.join(_Copy._fields)} FROM copies JOIN hands ON id = hand"
        row = self._db.execute(f"{query} WHERE {which} LIMIT 1", values).fetchone()
        return row and _Copy(*row)

    def _unfinished(self, entry: Entry) -> _Copy | None:
        """Find the start of this hand, if that was read while its file was being written."""
        old = self._copy("line = ? AND file = ? ORDER BY hand DESC", entry.line, entry.file)
        start = old and _unpacked(old.text).removesuffix(b"</session>")
        return old if start and _unpacked(entry.text).startswith(start) else None

    def _new_address(self, entry: Entry) -> str:
        """Use the fingerprint, unless a hand that once had it still has it as its address."""
        address = entry.fingerprint
        while self._db.execute("SELECT 1 FROM copies WHERE address = ?", [address]).fetchone():
            address += "0"
        return address

    def _replace(self, old: _Copy, entry: Entry, *, keeps_grades: bool) -> None:
        self._keep_joins(old, entry)
        for part in ("copies",) if keeps_grades else ("copies", "grades"):
            self._db.execute(f"DELETE FROM {part} WHERE hand = ?", [old.hand])
        spot = entry.facts and entry.facts.all_in
        self._db.execute("DELETE FROM all_ins WHERE hand = ? AND spot IS NOT ?", (old.hand, spot))
        self._insert(entry, old.hand, old.address)

    def _keep_joins(self, old: _Copy, entry: Entry) -> None:
        """Keep a joined name joined, when newer readers give it a site or spell it differently."""
        if old.readers == READERS or not entry.facts:
            return
        seats = zip(layout.players_in(old.seats), entry.facts.players, strict=False)
        for ((id, role), new), seat in zip(seats, entry.facts.seats, strict=False):
            is_opponent = layout.OPPONENT in (role, layout.role_in(seat))
            if id not in self._joined or is_opponent or new == layout.ANONYMOUS:
                continue
            name, rank = self._joined[id]
            # One whom he only watched may be a stranger with the name that he has elsewhere.
            if role == layout.HERO or not (self._heroes[name] or self._heroes[new.name]):
                change = "UPDATE players SET joined = coalesce(joined, ?) WHERE id = ?"
                self._db.execute(change, (rank, self._id_of(new)))

    @cached_property
    def _joined(self) -> dict[int, tuple[str, int]]:
        rows = self._db.execute("SELECT id, name, joined FROM players WHERE joined")
        return {id: (name, rank) for id, name, rank in rows}

    def _insert(self, entry: Entry, hand: int | None, address: str) -> int:
        db, facts = self._db, entry.facts
        row: tuple[object, ...] = (0, None, layout.INSTANT, 0, 0, None, b"")
        if facts:
            seats = [
                layout.PLAYER.pack(self._id_of(player)) + seat
                for player, seat in zip(facts.players, facts.seats, strict=True)
            ]
            when, sizes = (facts.played, facts.time_kind), (facts.pot, facts.at_stake)
            row = self._id_of(facts.game), *when, *sizes, facts.hero, b"".join(seats)
        row = (layout.RANKED.index(entry.status), *row)
        columns = "status, game, played, time_kind, pot, at_stake, hero, seats"
        marks = ", ".join("?" * len(row))
        if hand is None:
            hand = db.execute(f"INSERT INTO hands ({columns}) VALUES ({marks})", row).lastrowid
            assert hand
        else:
            db.execute(f"UPDATE hands SET ({columns}) = ({marks}) WHERE id = ?", (*row, hand))
        place = entry.file, entry.line, json.dumps(entry.number)
        cause = entry.cause and json.dumps(entry.cause._asdict())
        copy = address, entry.fingerprint, entry.label, entry.fullness, *place
        db.execute(
            "INSERT INTO copies VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?)",
            (hand, *copy, entry.reason, cause, entry.text, READERS, entry.first_file),
        )
        if facts and facts.all_in:  # Luck that is there already is for this same spot.
            db.execute("INSERT OR IGNORE INTO all_ins VALUES (?, ?, NULL)", (hand, facts.all_in))
        return hand

    def _id_of(self, row: SitePlayer | GameKind) -> int:
        if row not in self._ids:
            part = "players" if isinstance(row, SitePlayer) else "games"
            columns, marks = ", ".join(row._fields), ", ".join("?" * len(row))
            self._db.execute(f"INSERT OR IGNORE INTO {part} ({columns}) VALUES ({marks})", row)
            query = f"SELECT id FROM {part} WHERE ({columns}) = ({marks})"
            (self._ids[row],) = self._db.execute(query, row).fetchone()
        return self._ids[row]


def _unpacked(text: bytes) -> bytes:
    with suppress(zlib.error):  # It may be missing, or damaged.
        return zlib.decompress(text).strip()
    return b""


def add_all(db: Db, entries: Iterable[Entry], most: int | None) -> list[tuple[Outcome, str]]:
    """Add them all, or none if the library would then have more than `most` hands."""
    with writing(db):
        adder = Adder(db)
        outcomes = [adder.add(entry) for entry in pausing(entries)]
        if most and db.execute("SELECT count(*) FROM hands").fetchone()[0] > most:
            message = f"This library may have at most {most:,} hands. Remove some first."
            raise StudError("library_full", message)
        return outcomes
