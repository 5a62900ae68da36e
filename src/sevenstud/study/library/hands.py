"""A library's hands one by one: finding them, reading them again, notes, and removing them."""

import json
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from sevenstud.errors import StudError, quote
from sevenstud.history import Record, Unread
from sevenstud.history.causes import Cause
from sevenstud.history.formats import read_alone
from sevenstud.history.record import STAKES_GUESSED, HandNumber
from sevenstud.study.library import layout
from sevenstud.study.library.database import Db, writing
from sevenstud.study.library.nameless import file_called, with_first_file
from sevenstud.study.library.notes import Note, with_note

MAX_NOTE = 1000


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


class OwnText(NamedTuple):
    """All that it takes to read a hand again. The text is packed."""

    text: bytes
    small_bet: int
    big_bet: int
    readers: str
    first_file: str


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


def own_text(db: Db, hand: Kept) -> OwnText:
    query = """
        SELECT text, small_bet, big_bet, readers, first_file FROM hands
        JOIN copies ON hand = hands.id LEFT JOIN games ON games.id = game WHERE hand = ?
    """
    return OwnText(*db.execute(query, [hand.id]).fetchone() or (b"", 0, 0, "", ""))


def record_of(db: Db, hand: Kept) -> Record | Unread:
    """Read it from its own text."""
    if not (own := own_text(db, hand)).text:
        return _unread(hand)
    try:
        return read_own_text(zlib.decompress(own.text).decode(), hand, own)
    except (zlib.error, UnicodeError):
        raise StudError("storage_failed", "The library is damaged.") from None


def read_own_text(text: str, hand: Kept, own: OwnText) -> Record | Unread:
    record = read_alone(text, hand.file, hand.line)
    if isinstance(record, Unread):
        # Its line is that of its fault, so reading from there would misplace the fault.
        is_same_fault = record.cause.kind == (hand.cause and hand.cause.kind)
        fault = _unread(hand) if is_same_fault and record.status == hand.status else record
        return replace(record, line=hand.line, reason=fault.reason, cause=fault.cause)
    # Format 1 kept only the file's path, which many files of one hand may share.
    telling = text if hand.file.lower().endswith(".phh") else hand.file
    record = with_first_file(record, own.first_file or file_called(hand.file, telling))
    if record.details.get(STAKES_GUESSED) is True and own.big_bet:  # Its neighbours showed them.
        value = record.unit.value
        return replace(record, limits=(value(own.small_bet), value(own.big_bet)))
    return record


def records(db: Db, ids: Iterable[int]) -> Iterator[Record | Unread]:
    return (record_of(db, hand) for hand in kept(db, ids))


def exported(db: Db, ids: Iterable[int]) -> Iterator[Record]:
    """Yield those that can be read, each with what else the library knows of it."""
    for hand in kept(db, ids):
        if isinstance(record := record_of(db, hand), Record):
            yield with_note(record, Note(hand.is_marked, hand.note))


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
    # Two copies' notes may have made a longer one, which he must be able to cut down.
    if note is not None and len(note) > max(MAX_NOTE, len(hand.note)):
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
