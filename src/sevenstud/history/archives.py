"""Zip archives of histories. Nothing in one is written to the disk."""

import io
import zlib
from collections.abc import Iterator
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from sevenstud.errors import StudError
from sevenstud.history.record import check_file_size

SUFFIXES = (".phh", ".phhs", ".txt", ".xml")
MAX_MEMBERS = 50_000
MAX_GROWTH = 100  # times the archive's own size. Hands shrink to about a tenth.
ALWAYS_ALLOWED = 1_000_000  # bytes, to which any archive may grow

_DAMAGE = BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError, OverflowError


def is_archive(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def is_history(name: str) -> bool:
    """Whether a file that was not asked for by name is worth opening."""
    return name.lower().endswith(SUFFIXES) and not name.rpartition("/")[2].startswith(".")


def beginnings(file: IO[bytes], size: int) -> Iterator[bytes]:
    """Yield the first bytes of each history in it. Raise `StudError` at one that cannot be read."""
    try:
        with ZipFile(file) as archive:
            wanted = [each for each in archive.infolist() if is_history(each.filename)]
            for member in wanted[:MAX_MEMBERS]:
                _check_can_be_unpacked(member)
                with archive.open(member) as stream:
                    yield stream.read(size)
    except _DAMAGE:
        raise StudError("unreadable", "The archive is damaged.") from None


def members(data: bytes, name: str) -> Iterator[tuple[str, bytes | StudError]]:
    try:
        archive, listed = _opened(data)
    except StudError as error:
        yield name, error
        return
    for member in listed:
        try:
            yield f"{name}/{member.filename}", _content(archive, member)
        except StudError as error:
            yield f"{name}/{member.filename}", error


def _opened(data: bytes) -> tuple[ZipFile, list[ZipInfo]]:
    # Counting the entries' marks is far quicker than reading them.
    if data.count(b"PK\x01\x02") > MAX_MEMBERS:
        raise StudError("too_long", f"An archive may have at most {MAX_MEMBERS:,} files.")
    try:
        archive = ZipFile(io.BytesIO(data))
    except _DAMAGE:
        raise StudError("unreadable", "The archive is damaged.") from None
    listed = [each for each in archive.infolist() if _is_wanted(each.filename)]
    if sum([each.file_size for each in listed]) > max(ALWAYS_ALLOWED, MAX_GROWTH * len(data)):
        message = f"An archive may hold at most {MAX_GROWTH} times its own size. Unpack it first."
        raise StudError("too_long", message)
    if not listed:
        raise StudError("no_hands", "This archive holds no hand histories.")
    return archive, sorted(listed, key=lambda each: each.filename)


def _is_wanted(name: str) -> bool:
    return is_history(name) or name.lower().endswith(".zip")


def _check_can_be_unpacked(member: ZipInfo) -> None:
    # The library cannot bound what the other methods unpack.
    if member.flag_bits & 1 or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        message = "This file has a password, or is packed in an unusual way. Unpack it first."
        raise StudError("unreadable", message)


def _content(archive: ZipFile, member: ZipInfo) -> bytes:
    check_file_size(member.file_size)
    _check_can_be_unpacked(member)
    try:
        with archive.open(member) as stream:
            data = stream.read(member.file_size + 1)
    except _DAMAGE:
        raise StudError("unreadable", "This file in the archive is damaged.") from None
    if is_archive(data):
        raise StudError("unreadable", "An archive inside an archive is not read. Unpack it first.")
    return data
