"""Histories on disk."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from secrets import token_hex

from bs4.dammit import UnicodeDammit

from sevenstud.errors import StudError
from sevenstud.history.phh.reader import looks_like_phh, read_phh, table_numbers
from sevenstud.history.phh.writer import phh_text, phhs_table
from sevenstud.history.record import Record, Unread
from sevenstud.history.sites.reader import looks_like_a_site, read_sites

MAX_FILE_BYTES = 50_000_000
SUFFIXES = (".phh", ".phhs", ".txt")
FORMATS = "sevenstud reads PHH (.phh, .phhs), and PokerStars and Full Tilt text in English (.txt)."

AnyPath = str | os.PathLike[str]


def read(path: AnyPath) -> Iterator[Record | Unread]:
    """Yield the hands in a file, or in a folder and those below it, one file at a time.

    Whatever cannot be read as a stud hand comes as an `Unread`, and the rest still follow.
    """
    for file in history_files(Path(path)):
        try:
            text = _text_of(file)
        except StudError as error:
            yield Unread(file=str(file), reason=error.message)
        else:
            yield from read_text(text, str(file))


def history_files(path: Path) -> list[Path]:
    """Return the files that `read` opens. A folder with none stands for itself."""
    found = [
        Path(folder, name)
        for folder, _, names in os.walk(path)
        for name in names
        if name.lower().endswith(SUFFIXES) and not name.startswith(".")
    ]
    return sorted(found) or [path]


def read_text(text: str, file: str) -> Iterator[Record | Unread]:
    """Yield the hands in some text. Its content tells the format, as a file's name can lie."""
    # A hand that was copied from a web page may have no-break spaces.
    if looks_like_a_site(plain := text.replace("\xa0", " ")):
        yield from read_sites(plain, file)
        if looks_like_phh(text):
            yield Unread(
                file=file, reason="This site's text has PHH in it. Give that its own file."
            )
    elif looks_like_phh(text):
        yield from read_phh(text, file)
    else:
        yield Unread(file=file, reason=f"No hands were found. {FORMATS}")


def decode(data: bytes) -> str:
    if not data:
        return ""  # The library would log a warning.
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    return (text or "").replace("\r\n", "\n").replace("\r", "\n")


def _text_of(file: Path) -> str:
    try:
        if file.is_dir():
            raise StudError("no_hands", f"This folder holds no hand histories. {FORMATS}")
        with file.open("rb") as stream:
            data = stream.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise StudError("unreadable", f"The file cannot be read: {error.strerror}.") from None
    if len(data) > MAX_FILE_BYTES:
        limit = MAX_FILE_BYTES // 1_000_000
        raise StudError("too_long", f"A file may have at most {limit} MB. Split it up.")
    return decode(data)


def write(records: Iterable[Record | Unread], path: AnyPath) -> int:
    """Write records as PHH, passing over any `Unread`, and return how many were written.

    A `.phh` file takes one hand. The file appears whole or not at all.
    """
    path = Path(path)
    target = Path(os.path.realpath(path))
    # Renaming over a folder would fail only at the end, and over a device would destroy it.
    if os.path.lexists(target) and not target.is_file():
        raise StudError("cannot_write", f"Cannot write {path}: it is not an ordinary file.")
    draft = target.with_name(f".{token_hex(8)}.part")
    count = 0
    try:
        with draft.open("x", encoding="utf-8", newline="\n") as stream:
            for record in records:
                if isinstance(record, Record):
                    count += 1
                    stream.write(_entry(record, count, path))
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    except OSError as error:
        raise _cannot_write(path, error) from None
    finally:
        if os.path.lexists(draft):
            draft.unlink()
    return count


@contextmanager
def appending(path: Path) -> Iterator[tuple[int, Callable[[Record], None]]]:
    """Give the last hand number in a PHH file, and a function that adds a hand to it at once."""
    try:
        old = _text_of(path) if path.is_file() else ""
        last = max(table_numbers(old), default=0)
        can_grow = last and looks_like_phh(old) and not _holds_one_hand(path)
        if old.strip() and not (can_grow and old == path.read_text("utf-8-sig", "replace")):
            raise StudError(
                "file_exists", f"{path} exists and is not a UTF-8 .phhs file. Choose another."
            )
        stream = path.open("ab", buffering=0)
    except OSError as error:
        raise _cannot_write(path, error) from None
    number = last

    def add(record: Record) -> None:
        nonlocal number
        number += 1
        data = _entry(record, number, path).encode()
        size = stream.tell()
        try:
            while data:
                data = data[stream.write(data) :]
        except OSError as error:
            if path.is_file():
                stream.truncate(size)  # Half a hand would spoil the file for other readers.
            raise _cannot_write(path, error) from None

    with stream:
        if old and not old.endswith("\n"):
            stream.write(b"\n")
        yield last, add


def check_holds_many(path: Path) -> None:
    if _holds_one_hand(path):
        raise StudError("one_hand_only", "A .phh file holds one hand. Name the file .phhs.")


def _holds_one_hand(path: Path) -> bool:
    return path.suffix.lower() == ".phh"


def _entry(record: Record, number: int, path: Path) -> str:
    if number > 1:
        check_holds_many(path)
    text = phh_text(record)
    return text if _holds_one_hand(path) else phhs_table(number, text)


def _cannot_write(path: Path, error: OSError) -> StudError:
    return StudError("cannot_write", f"Cannot write {path}: {error.strerror}.")
