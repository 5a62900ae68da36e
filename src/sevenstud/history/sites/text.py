"""Finding the hands in poker sites' text."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from sevenstud.errors import StudError, quote
from sevenstud.history.causes import Cause
from sevenstud.history.identity import label
from sevenstud.history.record import HandNumber, Record, Source, Unread, check_size
from sevenstud.history.sites.bovada import BOVADA
from sevenstud.history.sites.builder import HandBuilder, Header
from sevenstud.history.sites.full_tilt import FULL_TILT
from sevenstud.history.sites.kingsclub import KINGSCLUB
from sevenstud.history.sites.lines import LineReader
from sevenstud.history.sites.pokerstars import FULL_TILT_2016, PHENOM, POKERSTARS
from sevenstud.history.sites.stakes import with_neighbours_stakes
from sevenstud.history.sites.winamax import WINAMAX
from sevenstud.history.sites.wording import Site, pattern
from sevenstud.history.sites.wpn import WPN
from sevenstud.history.times import stated_time

SITES = (POKERSTARS, FULL_TILT, FULL_TILT_2016, PHENOM, WINAMAX, BOVADA, WPN, KINGSCLUB)
MAX_LINE = 1000
MAX_INDENT = 100

# Pasting from a forum or a word processor brings these.
_PLAIN = {"\xa0": " ", "\u202f": " ", "\u2013": "-", "\u2014": "-"}
_HEADER = pattern("|".join([site.start.replace("<number>", f"({site.number})") for site in SITES]))
_REST_OF_A_LINE_WITH_A_NUMBER = re.compile(r"#\w[^\n]*")
# What follows a real header, and not a header that someone typed in the chat.
_HAND_FOLLOWS = pattern(r"\s{1,200}+(?:Table:? '|Seat[ +]\d|\d{4}-\d\d-\d\d |[^\n]{0,60} \d+-max)")
_FIRST_DEAL = pattern(r"\*\*\* (?:3rd street|third(?: street)? \*|hole cards)")
_THIRD_STREET = pattern(r"\*\*\* (?:3rd street|third(?: street)? \*)")
_SUMMARY = pattern(r"\*\*\* summary \* ?\*\*")
_DEALS = pattern("dealt to ")
_CANCELLED = pattern(r"hand (?:#\w+ )?(?:has been |was )?cancell?ed\.?")


class _Start(NamedTuple):
    site: Site
    number: HandNumber
    start: int
    end: int


def looks_like_a_site(text: str) -> bool:
    return next(_starts(text), None) is not None


def next_hand(text: str, place: int) -> int | None:
    """Return where the first hand begins that is on a later line than `place`."""
    later = text.find("\n", place)
    return next((each.start for each in _starts(text, later)), None) if later >= 0 else None


def read_sites(text: str, file: str, line: int) -> Iterator[Record | Unread]:
    return with_neighbours_stakes(_hands(text, file, line))


def _plain(text: str) -> str:
    """Places in the text stay the same."""
    if not text.isascii():
        for odd, plain in _PLAIN.items():
            text = text.replace(odd, plain)
    return text


def _starts(text: str, place: int = 0) -> Iterator[_Start]:
    for rest in _REST_OF_A_LINE_WITH_A_NUMBER.finditer(text, place):
        first = text.rfind("\n", 0, rest.start()) + 1
        first = max(first, rest.end() - MAX_LINE) if rest.start() - first > MAX_LINE else first
        line = _plain(text[first : min(rest.end(), first + 2 * MAX_LINE)])
        if not (header := _HEADER.search(line)):
            continue
        # Files joined end to end can leave a header in the middle of a line.
        is_first = not line[: header.start()].strip(" \t\ufeff")
        if is_first or _HAND_FOLLOWS.match(_plain(text[rest.end() : rest.end() + 300])):
            assert header.lastindex
            site, number = SITES[header.lastindex - 1], header[header.lastindex]
            # A longer one would not fit PHH, and a hexadecimal one may happen to have no letter.
            is_int = site is not PHENOM and number.isdecimal() and int(number) < 2**63
            ends = first + header.start(), first + header.end()
            yield _Start(site, int(number) if is_int else number, *ends)


def _hands(text: str, file: str, line: int) -> Iterator[Record | Unread]:
    previous = None
    for start in chain(_starts(text), [None]):
        own = text[previous.start if previous else 0 : start.start if start else None]
        body, rest = _plain(own), 0
        if previous:
            site, number = previous.site, previous.number
            rest = _end_of_hand(body)
            source = Source(file, line, number, label(site.name, number), own[:rest])
            yield _read_hand(site, body[previous.end - previous.start : rest], source)
        at, counted = line, 0
        for orphan in _headings(_FIRST_DEAL, body, rest):
            at, counted = at + body.count("\n", counted, orphan.start()), orphan.start()
            reason = f"The hand at line {at} has lost its header."
            yield Unread(
                file=file, line=at, reason=reason, cause=Cause("lost_header", f"line {at}")
            )
        line, previous = line + body.count("\n"), start


def _headings(form: re.Pattern[str], text: str, start: int = 0) -> Iterator[re.Match[str]]:
    """Yield those that begin a line. Looking for the line's start first would be far slower."""
    for found in form.finditer(text, start):
        before = text[max(0, found.start() - MAX_INDENT) : found.start()].rstrip(" \t")
        if not before or before.endswith("\n"):
            yield found


def _end_of_hand(body: str) -> int:
    """Find where a hand whose header is lost takes over, if one does."""
    firsts = [next(_headings(form, body), None) for form in (_FIRST_DEAL, _SUMMARY)]
    begun = min([found.end() for found in firsts if found], default=len(body))
    another = next(_headings(_FIRST_DEAL, body, begun), None)
    return another.start() if another else len(body)


def _read_hand(site: Site, body: str, source: Source) -> Record | Unread:
    at = source.line
    try:
        check_size(body)
        title, *lines = [line.strip() for line in site.tidy(body.replace("\ufeff", "")).split("\n")]
        title = " " + title[:MAX_LINE]
        below = "\n".join([line[:MAX_LINE] for line in lines[:4] if line][:2])
        header = site.read_header(title, below)
        if not isinstance(header, Header):
            if not header and (_THIRD_STREET.search(body) or "***" not in body):
                raise StudError("bad_header", "The header's game and stakes cannot be read.")
            return source.skipped(header or quote(title.strip()))
        when = stated_time(title, site.zone) or stated_time(below.partition("\n")[0], site.zone)
        hand = HandBuilder(header, {"venue": site.name} | dict.fromkeys(site.flags, True) | when)
        has_deals = not site.may_lack_deals or bool(_DEALS.search(body))
        reader = LineReader(site, hand, has_deals=has_deals)
        for at, text in enumerate(_whole_lines(lines, body), source.line + 1):
            if text:
                if text[0] in "Hh" and _CANCELLED.fullmatch(text):
                    return source.cancelled()
                reader.read(text[:MAX_LINE], at)
        at = source.line
        if hand.ledger.rake is not None:
            site.finish(hand)
        return hand.record(source)
    except StudError as error:
        return source.unreadable(error, at)


def _whole_lines(lines: list[str], body: str) -> list[str]:
    """A hand that was cut off may end in the middle of a line."""
    if not any(_headings(_SUMMARY, body)) or lines[-1].lower().startswith("total pot"):
        while lines and not lines[-1]:
            lines.pop()
        if lines and not _CANCELLED.fullmatch(lines[-1]):
            lines.pop()
    return lines
