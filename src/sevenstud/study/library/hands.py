"""A library's hands one by one: finding them, reading them again, notes, and removing them."""

import json
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from sevenstud.errors import StudError, quote
from sevenstud.history import Record, Unread, replay
from sevenstud.history.causes import Cause
from sevenstud.history.formats import read_alone
from sevenstud.history.record import STAKES_GUESSED, HandNumber
from sevenstud.study.library import layout
from sevenstud.study.library.adding import Adder
from sevenstud.study.library.database import Db, writing
from sevenstud.study.library.entries import entry_of

MAX_NOTE = 1000
_AT_A_TIME = 500


class Kept(NamedTuple):
    id: int
    address: str
    status: str
    file: str
    line: int
    number: HandNumber
    reason: str | None
    cause: Cause | None
    is_marked: bool
    note: str


def count(db: Db, *statuses: str) -> int:
    return int(db.execute(f"SELECT count(*) FROM hands WHERE {_among(statuses)}").fetchone()[0])


def every_id(db: Db, *statuses: str) -> list[int]:
    """Return them in the order of play."""
    query = f"SELECT id FROM hands WHERE {_among(statuses or layout.RANKED)} ORDER BY played, id"
    return [id for (id,) in db.execute(query)]


def _among(statuses: Iterable[str]) -> str:
    return f"status IN ({', '.join([str(layout.RANKED.index(each)) for each in statuses])})"


def kept(db: Db, ids: Iterable[int]) -> Iterator[Kept]:
    """Any that have been removed meanwhile are passed over."""
    query = """
        SELECT address, status, file, line, number, reason, cause, is_marked, note
        FROM hands JOIN copies ON copies.hand = id LEFT JOIN notes ON notes.hand = id WHERE id = ?
    """
    for id in ids:
        if row := db.execute(query, [id]).fetchone():
            address, status, file, line, number, reason, cause, is_marked, note = row
            place = file, line, json.loads(number)
            fault = reason, cause and Cause(**json.loads(cause))
            yield Kept(
                id, address, layout.RANKED[status], *place, *fault, bool(is_marked), note or ""
            )


def at_address(db: Db, address: str) -> Kept:
    row = db.execute("SELECT hand FROM copies WHERE address = ?", [address]).fetchone()
    if not (hand := next(kept(db, row or ()), None)):
        raise StudError("no_such_hand", f"The library has no hand {quote(address)}.")
    return hand


def record_of(db: Db, hand: Kept) -> Record | Unread:
    """Read it from its own text."""
    query = """
        SELECT text, small_bet, big_bet FROM hands JOIN copies ON hand = hands.id
        LEFT JOIN games ON games.id = game WHERE hand = ?
    """
    packed, small_bet, big_bet = db.execute(query, [hand.id]).fetchone() or (b"", 0, 0)
    if not packed:
        return _unread(hand)
    try:
        record = read_alone(zlib.decompress(packed).decode(), hand.file, hand.line)
    except (zlib.error, UnicodeError):
        raise StudError("storage_failed", "The library is damaged.") from None
    if isinstance(record, Unread):
        return _unread(hand) if hand.status == record.status else replace(record, line=hand.line)
    if record.details.get(STAKES_GUESSED) is True and big_bet:  # Its neighbours showed them.
        record = replace(record, limits=(record.unit.value(small_bet), record.unit.value(big_bet)))
    return record


def records(db: Db, ids: Iterable[int]) -> Iterator[Record | Unread]:
    return (record_of(db, hand) for hand in kept(db, ids))


def _unread(hand: Kept) -> Unread:
    return Unread(
        file=hand.file,
        line=hand.line,
        hand=hand.number,
        status="skipped" if hand.status == "skipped" else "unreadable",
        reason=hand.reason or "",
        cause=hand.cause or Cause("bad_history"),
    )


def annotate(db: Db, hand: Kept, *, is_marked: bool | None, note: str | None) -> None:
    if note is not None and len(note) > MAX_NOTE:
        raise StudError("long_note", f"A note may have at most {MAX_NOTE:,} characters.")
    note = note and note.encode(errors="replace").decode()
    with writing(db):
        db.execute(
            "INSERT OR IGNORE INTO notes (hand) SELECT id FROM hands WHERE id = ?", [hand.id]
        )
        change = "is_marked = coalesce(?, is_marked), note = coalesce(?, note)"
        db.execute(f"UPDATE notes SET {change} WHERE hand = ?", (is_marked, note, hand.id))


def remove(db: Db, ids: Iterable[int]) -> None:
    with writing(db):
        db.executemany("DELETE FROM hands WHERE id = ?", zip(ids))
        # Importing its file again must bring a hand back.
        db.execute("DELETE FROM sources WHERE kind = 'file'")


def read_again(db: Db, ids: Sequence[int], progress: Callable[[int, int], None]) -> int:
    """Put hands to today's readers and rules, and return how many have another status."""
    changed = 0
    for first in range(0, len(ids), _AT_A_TIME):
        progress(first, len(ids))
        some = kept(db, ids[first : first + _AT_A_TIME])
        entries = [(hand.id, entry_of(replay(record_of(db, hand)))) for hand in some]
        with writing(db):
            adder = Adder(db)
            changed += sum([adder.read_again(id, each) for id, each in entries if each.fingerprint])
    return changed
