"""The formats that hands come in. Content tells them apart, as a file's name can lie."""

import logging
from collections.abc import Callable, Iterator
from typing import NamedTuple

from sevenstud.errors import StudError
from sevenstud.history.phh.documents import is_toml, looks_like_phh
from sevenstud.history.phh.reader import read_phh
from sevenstud.history.record import Record, Source, Unread
from sevenstud.history.sites.ipoker import looks_like_ipoker, read_ipoker
from sevenstud.history.sites.text import looks_like_a_site, next_hand, read_sites

KNOWN = (
    "sevenstud reads PHH, and hands in English from PokerStars, Full Tilt, Phenom, WPN (ACR), "
    "KingsClub, Winamax, Bovada and iPoker."
)
# It warns of bytes that are no text, without the file's name. Our own verdict says more.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


class Format(NamedTuple):
    name: str
    is_in: Callable[[str], bool]
    read: Callable[[str, str, int], Iterator[Record | Unread]]  # given its text, file and line


PHH = Format("PHH", looks_like_phh, read_phh)
SITE_TEXT = Format("a site's text", looks_like_a_site, read_sites)
FORMATS = SITE_TEXT, Format("iPoker's XML", looks_like_ipoker, read_ipoker), PHH


def pieces(text: str, size: int) -> Iterator[tuple[str, int]]:
    """Cut text between hands, for `read_piece`, where that is safe. Each comes with its line."""
    if len(text) <= size or [each for each in FORMATS if each.is_in(text)] != [SITE_TEXT]:
        yield text, 1
        return
    start, line = 0, 1
    while start < len(text):
        end = next_hand(text, start + size) or len(text)
        if not start and not looks_like_a_site(text[:end]):
            end = len(text)
        yield text[start:end], line
        start, line = end, line + text.count("\n", start, end)


def read_piece(text: str, file: str, line: int) -> Iterator[Record | Unread]:
    return read_text(text, file) if line == 1 else read_sites(text, file, line)


def read_alone(text: str, file: str, line: int) -> Record | Unread:
    """Read a hand again from its own `text`, as it was read at this line of its file."""
    hand = next(read_text(text, file, line))
    if isinstance(hand, Record) and (above := hand.line - line):  # as iPoker's session is
        return next(read_text(text, file, line - above))
    return hand


def read_text(text: str, file: str, line: int = 1) -> Iterator[Record | Unread]:
    found = [each for each in FORMATS if each.is_in(text)]
    if len(found) > 1 and PHH in found and is_toml(text):
        found = [PHH]  # A field may quote the text that the hand was made from.
    is_empty = True
    for hand in found[0].read(text, file, line) if found else ():
        is_empty = False
        yield hand
    if is_empty:
        yield Source(file).unreadable(StudError("no_hands", f"No hands were found. {KNOWN}"))
    for other in found[1:]:
        message = f"This file has {other.name} as well as {found[0].name}. Give each its own file."
        yield Source(file).unreadable(StudError("bad_history", message))


def decode(data: bytes) -> str:
    from bs4.dammit import UnicodeDammit  # It is slow to load, and a library's hands need none.

    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    return (text or "").replace("\r\n", "\n").replace("\r", "\n")
