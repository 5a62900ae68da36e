"""Finding the hands in a poker site's text file."""

import re
from collections.abc import Iterator
from itertools import chain

from sevenstud.errors import StudError, quote
from sevenstud.history.record import MAX_HAND_TEXT, Record, Unread, skipped
from sevenstud.history.sites.full_tilt import FULL_TILT
from sevenstud.history.sites.hand import SiteHand
from sevenstud.history.sites.pokerstars import POKERSTARS
from sevenstud.history.sites.wording import Site

SITES = (POKERSTARS, FULL_TILT)
MAX_LINE = 1000

_STARTS = "|".join(f"({site.start})" for site in SITES)
_HEADER = re.compile(rf"(?:{_STARTS})(\d{{1,18}}):", re.IGNORECASE)
# What follows a real header, and not a header that someone typed in the chat.
_HAND_FOLLOWS = re.compile(r"[^\n]{0,1000}+\n\s{0,200}+(?:Table '|Seat \d+: )", re.IGNORECASE)
_LINE_START = re.compile(r"(?:^|\n)[ \t\ufeff]*$")
_THIRD_STREET = re.compile(r"^[ \t]*\*\*\* 3rd street", re.IGNORECASE | re.MULTILINE)
_SUMMARY = re.compile(r"^[ \t]*\*\*\* summary \*\*\*", re.IGNORECASE | re.MULTILINE)


def _headers(text: str) -> Iterator[re.Match[str]]:
    for header in _HEADER.finditer(text):
        start = header.start()
        # Files joined end to end can leave a header in the middle of a line.
        if _LINE_START.search(text[max(0, start - 20) : start]) or _HAND_FOLLOWS.match(text, start):
            yield header


def looks_like_a_site(text: str) -> bool:
    return next(_headers(text), None) is not None


def read_sites(text: str, file: str) -> Iterator[Record | Unread]:
    line, previous = 1, None
    for header in chain(_headers(text), [None]):
        body = text[previous.end() if previous else 0 : header.start() if header else None]
        rest = 0
        if previous:
            rest = _end_of_hand(body)
            site = next(
                site for site, start in zip(SITES, previous.groups(), strict=False) if start
            )
            yield _read_hand(site, body[:rest], file, line, int(previous.groups()[-1]))
        at, counted = line, 0
        for orphan in _THIRD_STREET.finditer(body, rest):
            at, counted = at + body.count("\n", counted, orphan.start()), orphan.start()
            yield Unread(file=file, line=at, reason=f"The hand at line {at} has lost its header.")
        line, previous = line + body.count("\n"), header


def _end_of_hand(body: str) -> int:
    """Find where a hand whose header is lost takes over, if one does."""
    begun = _SUMMARY.search(body)
    if (third := _THIRD_STREET.search(body)) and (not begun or third.end() < begun.end()):
        begun = third
    another = begun and _THIRD_STREET.search(body, begun.end())
    return another.start() if another else len(body)


def _read_hand(site: Site, body: str, file: str, line: int, number: int) -> Record | Unread:
    at = line
    try:
        if len(body) > MAX_HAND_TEXT:
            raise StudError("too_long", f"A hand may have at most {MAX_HAND_TEXT:,} characters.")
        first, *lines = body.replace("\ufeff", "").split("\n")
        header = site.read_header(first[:MAX_LINE])
        if not header.small_bet:
            if not header.game and (_THIRD_STREET.search(body) or "***" not in body):
                raise StudError("bad_history", "The header's game and stakes cannot be read.")
            return skipped(header.game or quote(first.strip()), file, line, number)
        hand = SiteHand(site, header, first[:MAX_LINE])
        lines = [text.strip() for text in lines]
        if not _SUMMARY.search(body) or lines[-1].lower().startswith("total pot"):
            # It was cut off, perhaps in the middle of its last line.
            while lines and not lines.pop():
                pass
        for at, text in enumerate(lines, line + 1):
            if text:
                hand.read(text[:MAX_LINE], at)
        at = line
        return hand.record(file, line, number)
    except StudError as error:
        return Unread(file=file, line=at, hand=number, reason=f"At line {at}: {error}")
