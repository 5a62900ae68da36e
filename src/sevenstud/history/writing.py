"""Writing PHH files."""

from collections.abc import Callable, Iterable
from pathlib import Path

from sevenstud.errors import StudError
from sevenstud.history.encodings import decode
from sevenstud.history.files import AnyPath, bytes_of
from sevenstud.history.phh.documents import header_numbers, looks_like_phh
from sevenstud.history.phh.writer import phh_text, phhs_entry
from sevenstud.history.record import Record, Unread
from sevenstud.plumbing.outputs import cannot_write, replacing


def write(records: Iterable[Record | Unread], path: AnyPath) -> int:
    """Write records as PHH, passing over any `Unread`, and return how many were written.

    A `.phh` file takes one hand. The file appears whole or not at all. It replaces only an empty
    file, or one that this function wrote and that has not changed since.
    """
    return write_as("history.write", records, path)


def write_as(maker: str, records: Iterable[Record | Unread], path: AnyPath) -> int:
    """As `write`, for the command named `maker`, which may replace only its own output."""
    path, count = Path(path), 0
    with replacing(path, maker) as stream:
        for record in records:
            if isinstance(record, Record):
                count += 1
                stream.write(_entry(record, count, path))
    return count


def appending(path: Path) -> tuple[int, Callable[[Record], None]]:
    """Return the last hand number in a PHH file, and a function that adds a hand to it at once."""
    try:
        old = decode(bytes_of(path)) if path.is_file() else ""
        last = max(header_numbers(old), default=0)
        can_grow = last and looks_like_phh(old) and not _holds_one_hand(path)
        if old.strip() and not (can_grow and old == path.read_text("utf-8-sig", "replace")):
            raise StudError(
                "file_exists", f"{path} exists and is not a UTF-8 .phhs file. Choose another."
            )
    except OSError as error:
        raise cannot_write(path, error) from None
    _append(path, b"\n" if old and not old.endswith("\n") else b"")
    number = last

    def add(record: Record) -> None:
        nonlocal number
        number += 1
        _append(path, _entry(record, number, path))

    return last, add


def _append(path: Path, data: bytes) -> None:
    """The file is opened each time, since another command may have put a new one in its place."""
    try:
        with path.open("ab", buffering=0) as stream:
            size = stream.tell() if stream.seekable() else 0
            try:
                while data:
                    data = data[stream.write(data) :]
            except OSError:
                if path.is_file():
                    stream.truncate(size)  # Half a hand would spoil the file for other readers.
                raise
    except OSError as error:
        raise cannot_write(path, error) from None


def check_holds_many(path: Path) -> None:
    if _holds_one_hand(path):
        raise StudError("one_hand_only", "A .phh file holds one hand. Name the file .phhs.")


def _holds_one_hand(path: Path) -> bool:
    return path.suffix.lower() == ".phh"


def _entry(record: Record, number: int, path: Path) -> bytes:
    if number > 1:
        check_holds_many(path)
    return (phh_text(record) if _holds_one_hand(path) else phhs_entry(number, record)).encode()
