"""Writing PHH files."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from secrets import token_hex

from sevenstud.errors import StudError
from sevenstud.history.files import AnyPath, bytes_of
from sevenstud.history.formats import decode
from sevenstud.history.phh.documents import is_toml, looks_like_phh, table_numbers
from sevenstud.history.phh.writer import phh_text, phhs_table
from sevenstud.history.record import Record, Unread

_FIRST_HAND = 200_000  # bytes, which hold it with room to spare


def write(records: Iterable[Record | Unread], path: AnyPath) -> int:
    """Write records as PHH, passing over any `Unread`, and return how many were written.

    A `.phh` file takes one hand. The file appears whole or not at all.
    """
    path = Path(path)
    target = _target_of(path)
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


def _target_of(path: Path) -> Path:
    target = Path(os.path.realpath(path))
    # Renaming over a folder would fail only at the end, and over a device would destroy it.
    if os.path.lexists(target) and not target.is_file():
        raise StudError("cannot_write", f"Cannot write {path}: it is not an ordinary file.")
    return target


def check_replaceable(path: Path) -> None:
    """Refuse a file that is there already, unless it is empty, or PHH by its name or its text."""
    target = _target_of(path)
    if not target.exists() or target.suffix.lower() in (".phh", ".phhs"):
        return
    try:
        with target.open("rb") as stream:
            start = stream.read(_FIRST_HAND)
    except OSError as error:
        raise _cannot_write(path, error) from None
    # A bot's source may well have a line `actions = ...`, so that alone is not enough.
    if start and not (looks_like_phh(text := decode(start)) and is_toml(text)):
        raise StudError("file_exists", f"{path} exists and is not PHH. Choose another name.")


@contextmanager
def appending(path: Path) -> Iterator[tuple[int, Callable[[Record], None]]]:
    """Give the last hand number in a PHH file, and a function that adds a hand to it at once."""
    try:
        old = decode(bytes_of(path)) if path.is_file() else ""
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
    return phh_text(record) if _holds_one_hand(path) else phhs_table(number, record)


def _cannot_write(path: Path, error: OSError) -> StudError:
    return StudError("cannot_write", f"Cannot write {path}: {error.strerror}.")
