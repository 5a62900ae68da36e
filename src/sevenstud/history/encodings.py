"""Turning a history's bytes into text, and noticing the parts of it that came out garbled."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress

ENCODINGS = "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"
# It stands for bytes that are not in the file's encoding. Unlike U+FFFD, it is in no real name.
GARBLED = "\ufdd0"

_ASCII = bytes(range(0x80))
_EVIDENCE = 256  # bytes, from the first that is not ASCII
_FOLLOWING = "[" + bytes(range(0x80, 0xC0)).decode("cp1252", "ignore") + "]"
_UTF_8_AS_1252 = re.compile(f"[Â-ß]{_FOLLOWING}|[à-ï]{_FOLLOWING}{{2}}|[ð-ô]{_FOLLOWING}{{3}}")
_BYTES_AS_UTF_16 = re.compile(r"[^\0-\xff]{40,}")
_UTF_16_AS_BYTES = re.compile(r"(?:\0[^\0]){40,}")


def _mark(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return GARBLED, error.end


codecs.register_error("sevenstud.mark", _mark)


def decode(data: bytes) -> str:
    """The file has one encoding. What is not in that one comes out as `GARBLED`."""
    import chardet  # It is slow to load, and a library's hands need none.

    # One bad byte rules an encoding out, so a later cut must not be among the evidence.
    enough = len(data) - len(data.lstrip(_ASCII)) + _EVIDENCE
    found = chardet.detect(data, max_bytes=enough, include_encodings=ENCODINGS, compat_names=False)
    text = data.decode(found["encoding"] or "utf-8-sig", "sevenstud.mark")
    if found["encoding"] == "cp1252" and not text.isascii():
        text = _UTF_8_AS_1252.sub(GARBLED, text)  # Nearly any bytes are valid Windows-1252.
    return text.replace("\r\n", "\n").replace("\r", "\n")


def misread_parts(text: str) -> Iterator[tuple[int, str]]:
    """Yield where UTF-16 may have met another encoding, and roughly what is written there."""
    if "\0" in text:
        for part in _UTF_16_AS_BYTES.finditer(text):
            yield part.start(), part[0].replace("\0", "")
    if not text.isascii():
        for part in _BYTES_AS_UTF_16.finditer(text):
            for order in ("utf-16-le", "utf-16-be"):
                data = part[0].encode(order, "replace").replace(b"\0", b"")
                yield part.start(), data.decode("latin-1")


def ungarbled(text: str) -> str:
    """Restore text that was UTF-8, and was read as Windows-1252. Any other stays as it is."""
    with suppress(UnicodeError):
        return text.encode("cp1252").decode()
    return text
