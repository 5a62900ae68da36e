"""Reading files into a library, on several cores. It may be stopped at any moment."""

import json
import os
from ast import literal_eval
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from sevenstud.errors import StudError
from sevenstud.history import Unread
from sevenstud.history.files import texts_in
from sevenstud.history.formats import pieces, read_piece
from sevenstud.plumbing.processes import in_processes
from sevenstud.study.library.adding import Adder, Outcome
from sevenstud.study.library.database import Db, writing
from sevenstud.study.library.entries import Entry, entries_of
from sevenstud.study.library.notes import Note
from sevenstud.study.library.readers import READERS

PIECE = 500_000  # characters, which are read and stored together
WORTH_SHARING = 3_000_000  # bytes. Less is read before other processes could start.
MOST_JOBS = 4
HAND_SIZE = 1000  # bytes, at the least
_READ_BY_OTHERS = "FROM sources WHERE kind = 'file' AND NOT instr(mark, ?)"

Task = TypeVar("Task")
Result = TypeVar("Result")


@dataclass(slots=True)
class Tally:
    """`statuses` counts every copy that was read, and `outcomes` the verified ones."""

    statuses: Counter[str] = field(default_factory=Counter)
    outcomes: Counter[Outcome] = field(default_factory=Counter)


class _Piece(NamedTuple):
    content: str | Unread
    name: str
    line: int = 1


class _End(NamedTuple):
    """Of a file, with the mark that it had before it was read."""

    file: Path
    mark: str
    size: int


_Task = list[_Piece | _End]
_Done = list[list[Entry] | _End]


def import_files(
    db: Db,
    files: Sequence[Path],
    *,
    keeps_text: bool = True,
    on_fault: Callable[[Entry], None] = lambda entry: None,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Tally:
    """`progress` is told of bytes. A file that is as it was at its last import is not read."""
    tally, ends = Tally(), []
    for file in files:
        end = _end_of(file)
        if (counts := _counts_of(db, end)) is None:
            ends.append(end)
        else:
            tally.statuses.update(counts)
            tally.outcomes["known"] += counts.get("verified", 0)
    adding, total = _Adding(db, tally), sum([end.size for end in ends])
    work = partial(_read, keeps_text=keeps_text)
    with closing(on_cores(work, _tasks(ends), is_long=total > WORTH_SHARING)) as read:
        for results in read:
            with writing(db):
                faults = adding.add(results)
            for entry in faults:
                on_fault(entry)
            progress(min(adding.bytes_done, total), total)
    return tally


def has_files_to_read_again(db: Db) -> bool:
    return bool(db.execute(f"SELECT 1 {_READ_BY_OTHERS}", [READERS]).fetchone())


def reading_again(db: Db, *, may_share: bool) -> Generator[tuple[int, bool], None, None]:
    """Read the remembered files that other readers read, for the hands that those missed.

    Yield how many that has added or improved, and whether the step finished a file. A removal
    forgets every file, so no removed hand comes back.
    """
    ends, gone = [], []
    for name, source in db.execute(f"SELECT name, mark {_READ_BY_OTHERS}", [READERS]).fetchall():
        end = _end_of(Path(literal_eval(name)))
        if end.mark.split()[:2] == json.loads(source)["mark"].split()[:2] and end.file.is_file():
            ends.append(end)
        else:  # One that has changed may hold hands that he never asked for.
            gone.append(name)
    with writing(db):
        db.executemany("DELETE FROM sources WHERE kind = 'file' AND name = ?", zip(gone))
    adding = _Adding(db, tally := Tally())
    is_long = may_share and sum([end.size for end in ends]) > WORTH_SHARING
    with closing(on_cores(_read_without_notes, _tasks(ends), is_long=is_long)) as read:
        for results in read:
            with writing(db):
                adding.add(results)
            changed = tally.outcomes["added"] + tally.outcomes["improved"]
            yield changed, any(isinstance(each, _End) for each in results)


class _Adding:
    """Stores what has been read, in the files' order, and counts it."""

    def __init__(self, db: Db, tally: Tally) -> None:
        self._db, self._adder, self._tally = db, Adder(db), tally
        self._in_this_file: Counter[str] = Counter()
        self._finished_bytes = 0

    @property
    def bytes_done(self) -> int:
        return self._finished_bytes + HAND_SIZE * self._in_this_file.total()

    def add(self, results: _Done) -> list[Entry]:
        """Return the hands that are not verified."""
        faults = []
        for result in results:
            if isinstance(result, _End):
                self._finish_file(result)
                continue
            for entry in result:
                self._in_this_file[entry.status] += 1
                outcome = self._adder.add(entry)[0] if entry.fingerprint else None
                if entry.reason:
                    faults.append(entry)
                elif outcome:
                    self._tally.outcomes[outcome] += 1
        return faults

    def _finish_file(self, end: _End) -> None:
        _note_source(self._db, end, self._in_this_file)
        self._tally.statuses += self._in_this_file
        self._in_this_file = Counter()
        self._finished_bytes += end.size


def mark_of(file: Path) -> str:
    """It changes when the file does, or the readers."""
    try:
        found = file.stat()
    except OSError:
        return ""
    return f"{found.st_size} {found.st_mtime_ns} {found.st_ctime_ns} {READERS}"


def _end_of(file: Path) -> _End:
    mark = mark_of(file)
    return _End(file, mark, int(mark.partition(" ")[0] or 0))


def _name_of(file: Path) -> str:
    return ascii(str(file.absolute()))


def _counts_of(db: Db, end: _End) -> dict[str, int] | None:
    query = "SELECT mark FROM sources WHERE kind = 'file' AND name = ?"
    row = db.execute(query, [_name_of(end.file)]).fetchone()
    source = json.loads(row[0]) if row else {}
    return source["counts"] if end.mark and source.get("mark") == end.mark else None


def _note_source(db: Db, end: _End, counts: Counter[str]) -> None:
    """A file with faults is read each time, so that they are told each time."""
    if end.file.is_file():
        is_sound = counts.keys() <= {"verified", "skipped"}
        source = json.dumps({"mark": end.mark, "counts": counts if is_sound else None})
        db.execute("REPLACE INTO sources VALUES ('file', ?, ?)", (_name_of(end.file), source))


def _tasks(ends: Iterable[_End]) -> Iterator[_Task]:
    task: _Task = []
    size = 0
    for end in ends:
        for name, text in texts_in(end.file):
            for content, line in pieces(text, PIECE) if isinstance(text, str) else [(text, 1)]:
                if size >= PIECE:
                    yield task
                    task, size = [], 0
                task.append(_Piece(content, name, line))
                size += len(content) if isinstance(content, str) else HAND_SIZE
        task.append(end)
    yield task


def _read(task: _Task, keeps_text: bool) -> _Done:
    def entries(piece: _Piece) -> list[Entry]:
        content, name, line = piece
        records = read_piece(content, name, line) if isinstance(content, str) else [content]
        return list(entries_of(records, keeps_text=keeps_text))

    return [each if isinstance(each, _End) else entries(each) for each in task]


def _read_without_notes(task: _Task) -> _Done:
    """He may have changed a note since its file brought it."""
    return [
        each if isinstance(each, _End) else [entry._replace(note=Note()) for entry in each]
        for each in _read(task, keeps_text=True)
    ]


def on_cores(
    read: Callable[[Task], Result], tasks: Iterable[Task], *, is_long: bool
) -> Generator[Result, None, None]:
    jobs = min(os.cpu_count() or 1, MOST_JOBS) if is_long else 1
    try:
        yield from map(read, tasks) if jobs == 1 else in_processes(read, tasks, jobs)
    except BrokenExecutor:
        raise StudError("busy", "A process that was reading was ended. Run it again.") from None
