"""Finding and reading histories on disk."""

import os
from collections.abc import Iterator
from pathlib import Path

from sevenstud.errors import StudError
from sevenstud.history.archives import is_archive, is_history, members
from sevenstud.history.formats import KNOWN, decode, read_text
from sevenstud.history.record import Record, Source, Unread

MAX_FILE_BYTES = 50_000_000

AnyPath = str | os.PathLike[str]


def read(path: AnyPath) -> Iterator[Record | Unread]:
    """Yield the hands in a file, a zip archive, or a folder and those below it, a file at a time.

    Whatever cannot be read as a stud hand comes as an `Unread`, and the rest still follow.
    """
    for file in history_files(Path(path)):
        for name, text in texts_in(file):
            yield from read_text(text, name) if isinstance(text, str) else [text]


def history_files(path: Path) -> list[Path]:
    """Return the files that `read` opens. A folder with none stands for itself."""
    found = [
        Path(folder, name)
        for folder, _, names in os.walk(path)
        for name in names
        if is_history(name) or (name.lower().endswith(".zip") and not name.startswith("."))
    ]
    # Opening a pipe would wait for ever.
    return sorted([file for file in found if not file.is_fifo()]) or [path]


def texts_in(file: Path) -> Iterator[tuple[str, str | Unread]]:
    """Yield the name and the text of a file, or of each in an archive, or why it has none."""
    try:
        yield from texts_of(bytes_of(file), str(file))
    except StudError as error:
        yield str(file), Source(str(file)).unreadable(error)


def texts_of(data: bytes, name: str) -> Iterator[tuple[str, str | Unread]]:
    for inner, content in members(data, name) if is_archive(data) else [(name, data)]:
        if isinstance(content, bytes):
            yield inner, decode(content)
        else:
            yield inner, Source(inner).unreadable(content)


def bytes_of(file: Path) -> bytes:
    try:
        if file.is_dir():
            raise StudError("no_hands", f"This folder holds no hand histories. {KNOWN}")
        with file.open("rb") as stream:
            data = stream.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise StudError("unreadable", f"The file cannot be read: {error.strerror}.") from None
    if len(data) > MAX_FILE_BYTES:
        limit = MAX_FILE_BYTES // 1_000_000
        raise StudError("too_long", f"A file may have at most {limit} MB. Split it up.")
    return data
