"""Bringing a library up to date with today's readers. It may be stopped at any moment.

Each hand says which readers gave its figures, so the work goes on from wherever it stopped.
Imported files that are still there, unchanged, are read first, since they may hold hands that were
missed. The other hands are read from the text that the library keeps. Two copies that turn out to
be one hand leave one address, with both notes.
"""

from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass
from typing import Literal

from sevenstud import history
from sevenstud.errors import StudError
from sevenstud.plumbing.pausing import pausing
from sevenstud.study.library.adding import Adder, Outcome
from sevenstud.study.library.database import Db, writing
from sevenstud.study.library.entries import Entry, entry_of
from sevenstud.study.library.hands import LibraryHand, record_of, with_ids
from sevenstud.study.library.importing import FileImport, files_to_read_again, on_cores
from sevenstud.study.library.notes import Note
from sevenstud.study.library.readers import READERS

AT_A_TIME = 250  # hands
WORTH_SHARING = 3000  # hands. Fewer are read before other processes could start.


@dataclass(frozen=True)
class Updating:
    """`changed` counts the hands that this run has added, or given another status."""

    done: int
    total: int
    changed: int
    is_in_a_file: bool = False


class _Rereader(Adder):
    """Takes hands from the files that were imported before, so that most are read only once."""

    reread = changed = 0

    def add(self, entry: Entry) -> tuple[Outcome, str]:
        # Two copies can be compared only when the same readers have read both.
        while (old := self.copy_of(entry)) and old.readers != READERS:
            if old.is_read_in(entry):
                self.take(old.hand, entry._replace(file=old.file))
                return "known", old.address
            self.take(old.hand, entry_again(next(with_ids(self._db, [old.hand]))))
        # He may have changed a note since its file brought it.
        outcome, address = super().add(entry._replace(note=Note()))
        self.changed += outcome != "known" and not entry.reason
        return outcome, address

    def take(self, hand: int, entry: Entry | None) -> None:
        self.reread += 1
        self.changed += self.read_again(hand, entry)


def forget_readers(db: Db) -> None:
    """Have every hand read again."""
    with writing(db):
        db.execute("UPDATE copies SET readers = 'forgotten' WHERE readers = ?", [READERS])


def updating(db: Db, *, may_share: bool = True) -> Generator[Updating, None, None]:
    """Do the work a little at a time. Whatever has been yielded is stored."""
    files, stale = files_to_read_again(db), _stale_hands(db)
    if not (files or stale):
        return
    (total,) = db.execute("SELECT count(*) FROM hands").fetchone()
    reader, current = _Rereader(db), total - len(stale)
    if files:
        run = FileImport(db, files, reader)
        with closing(run.steps(may_share=may_share)) as steps:
            for _ in steps:
                done = max(0, min(current + reader.reread, total - 1))
                yield Updating(done, total, reader.changed, not run.has_finished_a_file)
        stale = _stale_hands(db)
    tasks = (
        list(with_ids(db, stale[at : at + AT_A_TIME])) for at in range(0, len(stale), AT_A_TIME)
    )
    is_long = may_share and len(stale) > WORTH_SHARING
    with closing(on_cores(_read_again, tasks, is_long=is_long)) as read:
        for entries in read:
            with writing(db):
                for hand, entry in entries:
                    reader.take(hand, entry)
            yield Updating(current + reader.reread, total, reader.changed)


def _stale_hands(db: Db) -> list[int]:
    query = "SELECT hand FROM copies WHERE readers < :ours OR readers > :ours"  # `!=` has no index.
    return sorted([id for (id,) in db.execute(query, {"ours": READERS})])


def take_upgrade_warning(db: Db, where: Literal["command", "page"]) -> bool:
    """Return True once for each `where`, in a library that was upgraded from format 1.

    That format remembered no upload and no file with a fault, so hands may still be missing.
    """
    which = "FROM sources WHERE kind = 'warning' AND name = ?"
    if not db.execute(f"SELECT 1 {which}", [where]).fetchone():
        return False
    with writing(db):
        return bool(db.execute(f"DELETE {which}", [where]).rowcount)


def _read_again(task: list[LibraryHand]) -> list[tuple[int, Entry | None]]:
    return [(hand.id, entry_again(hand)) for hand in pausing(task)]


def entry_again(hand: LibraryHand) -> Entry | None:
    """Return None if its text is missing, damaged or no hand."""
    try:
        entry = entry_of(history.replay(record_of(hand)))
    except StudError:
        return None
    return entry if entry.fingerprint else None
