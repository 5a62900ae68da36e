"""Bringing a library up to date with today's readers. It may be stopped at any moment.

Each hand says which readers gave its figures, so the work goes on from wherever it stopped.
"""

import zlib
from collections.abc import Generator
from contextlib import closing, suppress
from typing import Literal, NamedTuple

from sevenstud import history
from sevenstud.study.library import hands
from sevenstud.study.library.adding import Adder
from sevenstud.study.library.database import Db, writing
from sevenstud.study.library.entries import Entry, entry_of
from sevenstud.study.library.importing import has_files_to_read_again, on_cores, reading_again
from sevenstud.study.library.readers import FORMAT_1, READERS

AT_A_TIME = 250  # hands
WORTH_SHARING = 3000  # hands. Fewer are read before other processes could start.
_IS_STALE = "(readers < :readers OR readers > :readers)"  # `!=` would not use the index.


class Progress(NamedTuple):
    """`changed` counts the hands that this run has given another status."""

    done: int
    total: int
    changed: int
    is_in_a_file: bool = False


def is_out_of_date(db: Db) -> bool:
    query = f"SELECT 1 FROM copies WHERE {_IS_STALE}"
    return bool(db.execute(query, {"readers": READERS}).fetchone() or has_files_to_read_again(db))


def forget_readers(db: Db) -> None:
    """Have every hand read again."""
    with writing(db):
        db.execute("UPDATE copies SET readers = 'forgotten' WHERE readers = ?", [READERS])


def updating(db: Db, *, may_share: bool = True) -> Generator[Progress, None, None]:
    """Do the work a little at a time. Whatever has been yielded is stored."""
    if not is_out_of_date(db):
        return
    query = f"SELECT hand FROM copies WHERE {_IS_STALE}"
    ids = sorted([id for (id,) in db.execute(query, {"readers": READERS})])
    (total,) = db.execute("SELECT count(*) FROM hands").fetchone()
    done, changed = total - len(ids), 0
    tasks = (_stored(db, ids[first : first + AT_A_TIME]) for first in range(0, len(ids), AT_A_TIME))
    is_long = may_share and len(ids) > WORTH_SHARING
    with closing(on_cores(_read_again, tasks, is_long=is_long)) as read:
        for entries in read:
            with writing(db):
                adder = Adder(db)
                changed += sum([adder.read_again(hand, entry) for hand, entry in entries])
            done += len(entries)
            yield Progress(done, total, changed)
    if not has_files_to_read_again(db):
        return
    with closing(reading_again(db, may_share=may_share)) as steps:
        for found, has_finished_one in steps:
            yield Progress(max(0, total - 1), total, changed + found, not has_finished_one)


def take_warning(db: Db, where: Literal["command", "page"]) -> bool:
    """Return, once for each, whether to say that format 1 may have missed hands. It remembered
    no file that had a fault, and no upload."""
    which = "FROM sources WHERE kind = 'warning' AND name = ?"
    if not db.execute(f"SELECT 1 {which}", [where]).fetchone():
        return False
    with writing(db):
        return bool(db.execute(f"DELETE {which}", [where]).rowcount)


def _stored(db: Db, ids: list[int]) -> list[tuple[hands.Kept, hands.Stored]]:
    return [(hand, hands.stored(db, hand)) for hand in hands.kept(db, ids)]


def _read_again(task: list[tuple[hands.Kept, hands.Stored]]) -> list[tuple[int, Entry | None]]:
    return [(hand.id, _entry(hand, stored)) for hand, stored in task]


def _entry(hand: hands.Kept, stored: hands.Stored) -> Entry | None:
    """Return None if its text is missing, damaged or no hand. The hand then stays as it is."""
    try:
        text = zlib.decompress(stored.text).decode()
    except (zlib.error, UnicodeError):
        return None
    if stored.readers == FORMAT_1:
        # The last line may stop in the middle of a character.
        text = "".join(map(_ungarbled, text.rpartition("\n")))
    record = hands.read_own_text(text, hand, stored)
    entry = entry_of(history.replay(record))
    return entry if entry.fingerprint else None


def _ungarbled(text: str) -> str:
    """Restore text that was UTF-8, and was read as Windows-1252. Any other stays as it is."""
    with suppress(UnicodeError):
        return text.encode("cp1252").decode()
    return text
