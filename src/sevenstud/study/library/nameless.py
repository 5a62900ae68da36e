"""PHH players with no name. A `p1` is one player only within the file that he first came in."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from sevenstud.history import Record, Unread
from sevenstud.history.identity import digest

FIRST_FILE = "_first_file"  # as a PHH field, so that an export keeps them apart too
_LONGEST_NAME = 80  # characters


def is_nameless(record: Record, seat: int) -> bool:
    """At our own tables everyone has chosen his name."""
    return record.players[seat] == f"p{seat + 1}" and record.details.get("venue") != "sevenstud"


def first_file_of(record: Record | Unread) -> str:
    first = record.details.get(FIRST_FILE) if isinstance(record, Record) else None
    return first[-2 * _LONGEST_NAME :] if isinstance(first, str) else ""


def file_called(path: str, telling: str) -> str:
    """Return its name, and then a digest of what tells it from other files of that name."""
    name = path.replace("\\", "/").rpartition("/")[2].encode(errors="replace").decode()
    return f"{name[-_LONGEST_NAME:]} {digest([telling])[:12]}"


def with_first_file(record: Record, file: str) -> Record:
    seats = range(len(record.players))
    if first_file_of(record) or not any(is_nameless(record, seat) for seat in seats):
        return record
    return replace(record, details={**record.details, FIRST_FILE: file})


def with_their_files(records: Iterable[Record | Unread]) -> Iterator[Record | Unread]:
    """A file is known by its first hand, as it may grow or move, and a browser gives no folder."""
    files: dict[str, str] = {}
    for record in records:
        if record.file not in files:
            files[record.file] = file_called(record.file, record.text.strip())
        yield with_first_file(record, files[record.file]) if isinstance(record, Record) else record
