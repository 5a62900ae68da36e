"""Writing a file that a user names. A command may replace its own earlier output, and no other.

Each output ends with a seal: a comment that names its maker, with a checksum of all before it.
A file that was edited or added to since is no longer the maker's own.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import blake2b
from pathlib import Path
from secrets import token_hex
from shutil import copymode
from typing import BinaryIO

from sevenstud.errors import StudError

_BLOCK = 1 << 20  # bytes


def check_replaceable(path: Path, maker: str) -> None:
    """Refuse a file that is there already, unless it is empty or is as `maker` left it."""
    target = _target_of(path)
    try:
        if not target.exists() or not (size := target.stat().st_size):
            return
        with target.open("r+b") as stream:  # He may have made it read-only, to keep it.
            content = max(0, size - len(_seal(stream, 0, path, maker)))
            if _seal(stream, content, path, maker) == stream.read():
                return
    except OSError as error:
        raise cannot_write(path, error) from None
    raise StudError(
        "file_exists",
        f"{path} exists, and is not an unchanged output of {maker}. "
        "Choose another name, or delete it first.",
    )


@contextmanager
def replacing(path: Path, maker: str) -> Iterator[BinaryIO]:
    """Give a stream for the file's content. The file appears whole or not at all."""
    check_replaceable(path, maker)
    target = _target_of(path)
    draft = target.with_name(f".{token_hex(8)}.part")
    try:
        with draft.open("x+b") as stream:
            if target.exists():
                copymode(target, draft)
            yield stream
            if size := stream.seek(0, os.SEEK_END):
                stream.write(_seal(stream, size, path, maker))
            stream.flush()
            os.fsync(stream.fileno())
        check_replaceable(path, maker)  # A long match gives others time to write there.
        draft.replace(target)
    except OSError as error:
        raise cannot_write(path, error) from None
    finally:
        if os.path.lexists(draft):
            draft.unlink()


def cannot_write(path: Path, error: OSError) -> StudError:
    return StudError("cannot_write", f"Cannot write {path}: {error.strerror}.")


def _target_of(path: Path) -> Path:
    target = Path(os.path.realpath(path))
    # Renaming over a folder would fail only at the end, and over a device would destroy it.
    if os.path.lexists(target) and not target.is_file():
        raise StudError("cannot_write", f"Cannot write {path}: it is not an ordinary file.")
    return target


def _seal(stream: BinaryIO, size: int, path: Path, maker: str) -> bytes:
    """Return the seal for the stream's first bytes, and leave the stream just after them."""
    checksum = blake2b(digest_size=8)
    stream.seek(0)
    for start in range(0, size, _BLOCK):
        checksum.update(stream.read(min(_BLOCK, size - start)))
    # A PNG has no such comments, but its readers stop at the picture's own end.
    comment = {".svg": "<!-- {} -->", ".pdf": "% {}"}.get(path.suffix.lower(), "# {}")
    words = f"Written by sevenstud {maker}. Checksum: {checksum.hexdigest()}"
    return f"{comment.format(words)}\n".encode()
