"""A library's hands one by one: finding them, reading them again, notes, and removing them."""

import json
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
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
from sevenstud.study.library.readers import FORMAT_1

MAX_NOTE = 1000


class LibraryHand(NamedTuple):
    id: int
    status: str
    number: HandNumber
    cause: Cause | None
    is_marked: bool
    note: str
    address: str
    file: str
    line: int
    reason: str | None
    # The rest is what it takes to read it again.
    text: bytes  # packed
    readers: str
    first_file: str
    small_bet: int
    big_bet: int


def count(db: Db, *statuses: str) -> int:
    return int(db.execute(f"SELECT count(*) FROM hands WHERE {_among(statuses)}").fetchone()[0])


def every_id(db: Db, *statuses: str) -> list[int]:
    """Return them in the order of play."""
    query = f"SELECT id FROM hands WHERE {_among(statuses or layout.RANKED)} ORDER BY played, id"
    return [id for (id,) in db.execute(query)]


def _among(statuses: Iterable[str]) -> str:
    return f"status IN ({', '.join([str(layout.RANKED.index(each)) for each in statuses])})"


def with_ids(db: Db, ids: Iterable[int]) -> Iterator[LibraryHand]:
    """Any that have been removed meanwhile are passed over."""
    query = """
        SELECT status, number, cause, is_marked, ifnull(note, ''),
            address, file, line, reason, text, readers, first_file, small_bet, big_bet
        FROM hands JOIN copies ON copies.hand = hands.id LEFT JOIN notes ON notes.hand = hands.id
        LEFT JOIN games ON games.id = game WHERE hands.id = ?
    """
    for id in ids:
        for status, number, cause, is_marked, *rest in db.execute(query, [id]).fetchall():
            cause = cause and Cause(**json.loads(cause))
            yield LibraryHand(
                id, layout.RANKED[status], json.loads(number), cause, bool(is_marked), *rest
            )


def at_address(db: Db, address: str) -> LibraryHand:
    row = db.execute("SELECT hand FROM copies WHERE address = ?", [address]).fetchone()
    if not (hand := next(with_ids(db, row or ()), None)):
        raise StudError("no_such_hand", f"The library has no hand {quote(address)}.")
    return hand


def record_of(hand: LibraryHand) -> Record | Unread:
    """Read it from its own text."""
    if not hand.text:
        return _unread(hand)
    try:
        text = zlib.decompress(hand.text).decode()
    except (zlib.error, UnicodeError):
        raise StudError("storage_failed", "The library is damaged.") from None
    if hand.readers == FORMAT_1:  # The last line may stop in the middle of a character.
        text = "".join(map(_ungarbled, text.rpartition("\n")))
    record = read_alone(text, hand.file, hand.line)
    if isinstance(record, Unread):
        # Its line is that of its fault, so reading from there would misplace the fault.
        is_same_fault = record.cause.kind == (hand.cause and hand.cause.kind)
        fault = _unread(hand) if is_same_fault and record.status == hand.status else record
        return replace(record, line=hand.line, reason=fault.reason, cause=fault.cause)
    # Format 1 kept only the file's path, which many files of one hand may share.
    telling = text if hand.file.lower().endswith(".phh") else hand.file
    record = with_first_file(record, hand.first_file or file_called(hand.file, telling))
    if record.details.get(STAKES_GUESSED) is True and hand.big_bet:  # Its neighbours showed them.
        value = record.unit.value
        return replace(record, limits=(value(hand.small_bet), value(hand.big_bet)))
    return record


def _ungarbled(text: str) -> str:
    """Restore text that was UTF-8, and was read as Windows-1252. Any other stays as it is."""
    with suppress(UnicodeError):
        return text.encode("cp1252").decode()
    return text


def records(db: Db, ids: Iterable[int]) -> Iterator[Record | Unread]:
    return map(record_of, with_ids(db, ids))


def exported(db: Db, ids: Iterable[int]) -> Iterator[Record]:
    """Yield those that can be read, each with what else the library knows of it."""
    for hand in with_ids(db, ids):
        if isinstance(record := record_of(hand), Record):
            yield with_note(record, Note(hand.is_marked, hand.note))


def _unread(hand: LibraryHand) -> Unread:
    return Unread(
        file=hand.file,
        line=hand.line,
        hand=hand.number,
        status="skipped" if hand.status == "skipped" else "unreadable",
        reason=hand.reason or "",
        cause=hand.cause or Cause("bad_history"),
    )


def annotate(db: Db, hand: LibraryHand, *, is_marked: bool | None, note: str | None) -> None:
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
