"""Finding and reading histories on disk."""

import os
import stat
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from sevenstud.errors import StudError
from sevenstud.history.archives import beginnings, is_archive, is_history, members
from sevenstud.history.encodings import decode
from sevenstud.history.formats import FORMATS, KNOWN, is_tournament_summary, read_text
from sevenstud.history.record import MAX_FILE_BYTES, Record, Source, Unread, check_file_size

GLANCE = 16_384  # bytes, which tell whether a file has hands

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
    found = [Path(folder, name) for folder, _, names in os.walk(path) for name in names]
    return sorted(filter(_is_worth_opening, found)) or [path]


def _is_worth_opening(file: Path) -> bool:
    """Most XML files and archives in a folder are other programs', and no fault."""
    if file.name.startswith(".") or not (is_history(file.name) or file.suffix.lower() == ".zip"):
        return False
    try:
        found = file.stat()
        if not stat.S_ISREG(found.st_mode):  # Opening a pipe would wait for ever.
            return False
        is_in_doubt = file.suffix.lower() in (".xml", ".zip")
        return not is_in_doubt or _has_hands(file, found.st_mtime_ns, found.st_size)
    except (OSError, StudError):
        return True  # Reading it will say why.


@lru_cache(maxsize=65_536)  # `import --watch` looks through its folder again and again.
def _has_hands(file: Path, *changes_with: int) -> bool:
    with file.open("rb") as stream:
        start = stream.read(GLANCE)
        starts = beginnings(stream, GLANCE) if is_archive(start) else [start]
        return any(each.is_in(text) for text in map(decode, starts) for each in FORMATS)


def texts_in(file: Path) -> Iterator[tuple[str, str | Unread]]:
    """Yield the name and the text of a file, or of each in an archive, or why it has none."""
    try:
        yield from texts_of(bytes_of(file), str(file))
    except StudError as error:
        yield str(file), Source(str(file)).unreadable(error)


def texts_of(data: bytes, name: str) -> Iterator[tuple[str, str | Unread]]:
    for inner, content in members(data, name) if is_archive(data) else [(name, data)]:
        if not isinstance(content, bytes):
            yield inner, Source(inner).unreadable(content)
        elif not is_tournament_summary(text := decode(content)):
            yield inner, text


def bytes_of(file: Path) -> bytes:
    try:
        if file.is_dir():
            raise StudError("no_hands", f"This folder holds no hand histories. {KNOWN}")
        with file.open("rb") as stream:
            data = stream.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise StudError("unreadable", f"The file cannot be read: {error.strerror}.") from None
    check_file_size(len(data))
    return data
