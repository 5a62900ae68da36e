"""The owner's marks and notes, and how they travel in an export."""

from dataclasses import replace
from typing import NamedTuple

from sevenstud.history import Record
from sevenstud.study.library.database import Db

MARKED, NOTE = "_marked", "_note"  # as PHH fields


class Note(NamedTuple):
    is_marked: bool = False
    text: str = ""


def note_in(record: Record) -> Note:
    text = record.details.get(NOTE)
    return Note(record.details.get(MARKED) is True, text if isinstance(text, str) else "")


def with_note(record: Record, note: Note) -> Record:
    """Put the note in the record, in place of any that it was imported with."""
    came_with = [name for name, value in zip((MARKED, NOTE), note_in(record), strict=True) if value]
    details = {name: value for name, value in record.details.items() if name not in came_with}
    details |= {name: value for name, value in zip((MARKED, NOTE), note, strict=True) if value}
    return replace(record, details=details)


def note_on(db: Db, hand: int) -> Note:
    row = db.execute("SELECT is_marked, note FROM notes WHERE hand = ?", [hand]).fetchone()
    return Note(bool(row[0]), row[1]) if row else Note()


def add_note(db: Db, hand: int, new: Note) -> None:
    """Add to the hand's note, unless one text already contains the other."""
    if new == Note():
        return
    old = note_on(db, hand)
    text = f"{old.text}\n{new.text}"
    if old.text in new.text or new.text in old.text:
        text = max(old.text, new.text, key=len)
    db.execute("REPLACE INTO notes VALUES (?, ?, ?)", (hand, old.is_marked or new.is_marked, text))
