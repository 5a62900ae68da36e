"""Bringing a library up to date with today's readers. It may be stopped at any moment.

Each hand says which readers gave its figures, so the work goes on from wherever it stopped.
"""

import json
import zlib
from ast import literal_eval
from collections.abc import Generator, Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from sevenstud import history
from sevenstud.history import Record
from sevenstud.history.encodings import ungarbled
from sevenstud.history.identity import label_of
from sevenstud.history.record import first_cards
from sevenstud.study.library import hands, layout
from sevenstud.study.library.adding import Adder, add_all
from sevenstud.study.library.database import Db, writing
from sevenstud.study.library.entries import Entry, entries_of, entry_of
from sevenstud.study.library.importing import mark_of, on_cores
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
    return bool(db.execute(query, {"readers": READERS}).fetchone() or _files_to_look_at(db))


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
    for name, mark in _files_to_look_at(db):
        for added in _add_skipped(db, name, mark):
            changed += added
            yield Progress(total - 1, total, changed, is_in_a_file=True)
        yield Progress(total - 1, total, changed)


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
        text = "".join(map(ungarbled, text.rpartition("\n")))
    record = hands.read_own_text(text, hand, stored)
    entry = entry_of(history.replay(record))
    return entry if entry.fingerprint else None


def _files_to_look_at(db: Db) -> list[tuple[str, str]]:
    """A hand that was taken for another game's has no text here, so only its file can mend it."""
    which = "kind = 'file' AND instr(mark, 'skipped') AND NOT instr(mark, ?)"
    rows = db.execute(f"SELECT name, mark FROM sources WHERE {which}", [READERS])
    return [(name, json.loads(source)["mark"]) for name, source in rows]


def _add_skipped(db: Db, name: str, mark: str) -> Iterator[int]:
    """Yield how many are added. A file that has changed may hold hands that he never asked for."""
    file = Path(literal_eval(name))
    now = mark_of(file)
    if not (now.split()[:2] == mark.split()[:2] and file.is_file()):
        with writing(db):
            db.execute("DELETE FROM sources WHERE kind = 'file' AND name = ?", [name])
        return
    records = history.read(file)
    while some := list(islice(records, AT_A_TIME)):
        missing = [each for each in some if isinstance(each, Record) and _was_skipped(db, each)]
        yield len(add_all(db, list(entries_of(missing)), None)) if missing else 0
    # With no counts, the next import reads it again.
    source = json.dumps({"mark": now, "counts": None, "had_skipped": True})
    with writing(db):
        db.execute("UPDATE sources SET mark = ? WHERE kind = 'file' AND name = ?", (source, name))


def _was_skipped(db: Db, record: Record) -> bool:
    query = "SELECT 1 FROM copies JOIN hands ON id = hand WHERE label = ? AND status = ?"
    label = label_of(record, first_cards(record))
    return bool(db.execute(query, (label, layout.RANKED.index("skipped"))).fetchone())
