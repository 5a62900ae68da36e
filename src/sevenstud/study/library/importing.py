"""Reading files into a library, on several cores. It may be stopped at any moment."""

import json
import os
from ast import literal_eval
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import closing
from pathlib import Path
from typing import NamedTuple, TypeVar

from sevenstud.errors import StudError
from sevenstud.history import Unread
from sevenstud.history.files import history_files, texts_in
from sevenstud.history.formats import pieces, read_piece
from sevenstud.plumbing.processes import in_processes
from sevenstud.study.library.adding import Adder, Outcome
from sevenstud.study.library.database import Db, writing
from sevenstud.study.library.entries import Entry, entries_of
from sevenstud.study.library.readers import READERS

PIECE = 500_000  # characters, which are read and stored together
WORTH_SHARING = 3_000_000  # bytes. Less is read before other processes could start.
MOST_JOBS = 4
HAND_SIZE = 1000  # bytes, at the least

Task = TypeVar("Task")
Result = TypeVar("Result")


class _Piece(NamedTuple):
    content: str | Unread
    name: str
    line: int = 1


class _FileEnd(NamedTuple):
    """Follows a file's last piece. `mark` is the file's `mark_of` from before it was read."""

    file: Path
    mark: str
    size: int


_Task = list[_Piece | _FileEnd]
_Done = list[list[Entry] | _FileEnd]


def files_in(paths: Iterable[Path]) -> list[Path]:
    return [file for path in paths for file in history_files(path)]


def files_to_read_again(db: Db) -> list[Path]:
    """Return the unchanged files that older readers imported, and may have missed hands in.

    Removing a hand forgets every file, so no removed hand comes back.
    """
    files, gone = [], []
    query = "SELECT name, mark FROM sources WHERE kind = 'file' AND NOT instr(mark, ?)"
    for name, source in db.execute(query, [READERS]).fetchall():
        file = Path(literal_eval(name))
        if mark_of(file).split()[:2] == json.loads(source)["mark"].split()[:2] and file.is_file():
            files.append(file)
        else:  # One that has changed may hold hands that he never asked for.
            gone.append(name)
    if gone:
        with writing(db):
            db.executemany("DELETE FROM sources WHERE kind = 'file' AND name = ?", zip(gone))
    return files


class FileImport:
    """Reads files, and stores their hands in order. One that is as it was last time is not read.

    `statuses` counts every copy in them, and `outcomes` the verified ones.
    """

    def __init__(self, db: Db, files: Sequence[Path], adder: Adder | None = None) -> None:
        self._db, self._adder, self._ends = db, adder or Adder(db), list[_FileEnd]()
        self.statuses, self.outcomes = Counter[str](), Counter[Outcome]()
        for file in files:
            mark = mark_of(file)
            if (counts := _counts_of(db, file, mark)) is None:
                self._ends.append(_FileEnd(file, mark, int(mark.partition(" ")[0] or 0)))
            else:
                self.statuses.update(counts)
                self.outcomes["known"] += counts.get("verified", 0)
        self.size, self._finished_bytes = sum([end.size for end in self._ends]), 0
        self.has_finished_a_file = False  # in the latest step
        self._in_this_file: Counter[str] = Counter()

    @property
    def bytes_done(self) -> int:
        return min(self._finished_bytes + HAND_SIZE * self._in_this_file.total(), self.size)

    def steps(self, *, may_share: bool = True) -> Generator[list[Entry], None, None]:
        """Each step stores some hands, and yields those that are not verified."""
        is_long = may_share and self.size > WORTH_SHARING
        with closing(on_cores(_read, _tasks(self._ends), is_long=is_long)) as read:
            for results in read:
                with writing(self._db):
                    faults = self._add(results)
                self.has_finished_a_file = any(isinstance(each, _FileEnd) for each in results)
                yield faults

    def _add(self, results: _Done) -> list[Entry]:
        faults = []
        for result in results:
            if isinstance(result, _FileEnd):
                self._finish_file(result)
                continue
            for entry in result:
                self._in_this_file[entry.status] += 1
                outcome = self._adder.add(entry)[0] if entry.fingerprint else None
                if entry.reason:
                    faults.append(entry)
                elif outcome:
                    self.outcomes[outcome] += 1
        return faults

    def _finish_file(self, end: _FileEnd) -> None:
        counts, self._in_this_file = self._in_this_file, Counter()
        if end.file.is_file():  # One with faults is read each time, so that they are told again.
            is_sound = counts.keys() <= {"verified", "skipped"}
            source = json.dumps({"mark": end.mark, "counts": counts if is_sound else None})
            change = "REPLACE INTO sources VALUES ('file', ?, ?)"
            self._db.execute(change, (_name_of(end.file), source))
        self.statuses += counts
        self._finished_bytes += end.size


def mark_of(file: Path) -> str:
    """Return a text that changes whenever the file does, or our readers do."""
    try:
        found = file.stat()
    except OSError:
        return ""
    return f"{found.st_size} {found.st_mtime_ns} {found.st_ctime_ns} {READERS}"


def _name_of(file: Path) -> str:
    return ascii(str(file.absolute()))


def _counts_of(db: Db, file: Path, mark: str) -> dict[str, int] | None:
    query = "SELECT mark FROM sources WHERE kind = 'file' AND name = ?"
    row = db.execute(query, [_name_of(file)]).fetchone()
    source = json.loads(row[0]) if row else {}
    return source["counts"] if mark and source.get("mark") == mark else None


def _tasks(ends: Iterable[_FileEnd]) -> Iterator[_Task]:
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


def _read(task: _Task) -> _Done:
    def entries(piece: _Piece) -> list[Entry]:
        content, name, line = piece
        records = read_piece(content, name, line) if isinstance(content, str) else [content]
        return list(entries_of(records))

    return [each if isinstance(each, _FileEnd) else entries(each) for each in task]


def on_cores(
    read: Callable[[Task], Result], tasks: Iterable[Task], *, is_long: bool
) -> Generator[Result, None, None]:
    jobs = min(os.cpu_count() or 1, MOST_JOBS) if is_long else 1
    try:
        yield from map(read, tasks) if jobs == 1 else in_processes(read, tasks, jobs)
    except BrokenExecutor:
        raise StudError("busy", "A process that was reading was ended. Run it again.") from None
