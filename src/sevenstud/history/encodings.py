"""Turning a history's bytes into text, and noticing the parts of it that came out garbled."""

import codecs
import re
from collections.abc import Iterator
from itertools import cycle, product, repeat

ENCODINGS = "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"
# It stands for bytes that are not in the file's encoding. Unlike U+FFFD, it is in no real name.
GARBLED = "\ufdd0"

# It leaves out the rare letters whose bytes are likelier to be Windows-1252's `É™` or `ß²`.
_UTF_8_LETTER = re.compile(
    rb"([\xc2-\xc8\xcc\xce-\xdb][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3})"
)
# UTF-16 that is read as bytes is full of zeros, and bytes that are read as UTF-16 look Chinese.
_MISREAD = re.compile(r"(?:[^\x01-\xff][\x01-\xff]?){40,}+")


def _mark(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return GARBLED, error.end


codecs.register_error("sevenstud.mark", _mark)


def decode(data: bytes) -> str:
    """Bytes that are not in the file's encoding come out as `GARBLED`."""
    import chardet  # It is slow to load, and a library's hands need none.

    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=ENCODINGS, compat_names=False
    )
    encoding = found["encoding"] or "utf-8-sig"
    # One stray byte makes UTF-8 pass for Windows-1252, and must not garble its other letters.
    parts = _UTF_8_LETTER.split(data) if encoding == "cp1252" else [data]
    text = "".join(map(bytes.decode, parts, cycle([encoding, "utf-8"]), repeat("sevenstud.mark")))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def misread_parts(text: str) -> Iterator[tuple[int, str]]:
    """Yield where UTF-16 may have met another encoding, and roughly what is written there."""
    if "\0" in text or not text.isascii():
        for part, order in product(_MISREAD.finditer(text), ("utf-16-le", "utf-16-be")):
            data = part[0].encode(order, "replace").replace(b"\0", b"")
            yield part.start(), data.decode("latin-1")
