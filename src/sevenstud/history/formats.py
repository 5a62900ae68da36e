"""The formats that hands come in. Content tells them apart, as a file's name can lie."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from sevenstud.errors import StudError
from sevenstud.history.encodings import GARBLED, misread_parts
from sevenstud.history.identity import label_of
from sevenstud.history.phh.documents import begins_as_toml, looks_like_phh
from sevenstud.history.phh.reader import read_phh
from sevenstud.history.record import Record, Source, Unread, first_cards
from sevenstud.history.sites.ipoker import looks_like_ipoker, read_ipoker
from sevenstud.history.sites.text import looks_like_a_site, next_hand, read_sites

KNOWN = (
    "sevenstud reads PHH, and hands in English from PokerStars, Full Tilt, Phenom, WPN (ACR), "
    "KingsClub, Winamax, Bovada and iPoker."
)
_TOURNAMENT_SUMMARY = re.compile(
    r"^\W*(?:PokerStars Tournament #\d|(?:Full Tilt Poker|Winamax Poker -) Tournament summary)",
    re.IGNORECASE | re.MULTILINE,
)
_SUMMARY_BEGINS = 2000  # characters into a file, at most, as one that came by mail has a greeting
_PART_OF_A_HAND = re.compile(r"\*\*\* \w|<action |d dh p\d")
_ONE_ENCODING = "Files that were joined must have one encoding; read them apart."


class Format(NamedTuple):
    name: str
    is_in: Callable[[str], bool]
    read: Callable[[str, str, int], Iterator[Record | Unread]]  # given its text, file and line


PHH = Format("PHH", looks_like_phh, read_phh)
SITE_TEXT = Format("a site's text", looks_like_a_site, read_sites)
FORMATS = SITE_TEXT, Format("iPoker's XML", looks_like_ipoker, read_ipoker), PHH


def is_tournament_summary(text: str) -> bool:
    """Sites save these beside the hands. They hold no hand, and are no fault."""
    is_headed = _TOURNAMENT_SUMMARY.search(text[:_SUMMARY_BEGINS])
    return bool(is_headed) and not any(each.is_in(text) for each in FORMATS)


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
    return read_text(text, file) if line == 1 else _read_as(SITE_TEXT, text, file, line)


def read_alone(text: str, file: str, line: int) -> Record | Unread:
    """Read a hand again from its own `text`, as it was read at this line of its file."""
    hand = next(read_text(text, file, line))
    if isinstance(hand, Record) and (above := hand.line - line):  # as iPoker's session is
        return next(read_text(text, file, line - above))
    return hand


def read_text(text: str, file: str, line: int = 1) -> Iterator[Record | Unread]:
    found = [each for each in FORMATS if each.is_in(text)]
    if len(found) > 1 and PHH in found and begins_as_toml(text):
        found = [PHH]  # A field may quote the text that the hand was made from.
    is_empty = True
    for hand in _read_as(found[0] if found else None, text, file, line):
        is_empty = False
        yield hand
    if is_empty:
        yield Source(file).unreadable(StudError("no_hands", f"No hands were found. {KNOWN}"))
    for other in found[1:]:
        message = f"This file has {other.name} as well as {found[0].name}. Give each its own file."
        yield Source(file).unreadable(StudError("bad_history", message))


def _read_as(format: Format | None, text: str, file: str, line: int) -> Iterator[Record | Unread]:
    """Yield its hands, and a fault for whatever another encoding has garbled or hidden."""
    for hand in format.read(text, file, line) if format else ():
        yield _unless_garbled(hand) if GARBLED in hand.text else hand
    for place, words in misread_parts(text):
        if _PART_OF_A_HAND.search(words):
            error = StudError(
                "garbled", f"hands in another encoding were not read. {_ONE_ENCODING}"
            )
            yield Source(file).unreadable(error, line + text.count("\n", 0, place))
            break


def _unless_garbled(hand: Record | Unread) -> Record | Unread:
    if isinstance(hand, Unread):
        if hand.status == "skipped":
            return hand
        label = hand.label
    elif any(GARBLED in str(each) for each in (*hand.players, *hand.details.values())):
        label = label_of(hand, first_cards(hand))
    else:
        return hand  # It was only the chat, or a last line that is cut off.
    message = f"Some letters are cut short, or not in the file's encoding. {_ONE_ENCODING}"
    source = Source(hand.file, hand.line, hand.hand, label, hand.text)
    return source.unreadable(StudError("garbled", message))
