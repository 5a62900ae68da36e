"""Finding the hands in a PHH file.

It is cut before each hand's table, so that memory does not grow with the file. The TOML library
says whether a cut was right: text that ends inside a string or a list does not parse.
"""

import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from itertools import islice, pairwise
from typing import Any, NamedTuple

import tomli_w

from sevenstud.errors import StudError
from sevenstud.history.record import MAX_HAND_TEXT, check_size

Fields = dict[str, Any]

# A header that lost its closing bracket still starts a hand, so the one before is not harmed.
_HEADER = re.compile(
    r"""^[ \t\ufeff]*+\[\[?[ \t]*+(?:["']?(\d{1,18})["']?[ \t]*+\]{0,2}"""
    r"""|(?!["']?_)(?:[\w-]++|"[^"\n]*"|'[^'\n]*')[ \t]*+\]\]?)[ \t]*+(?:\#.*)?$""",
    re.MULTILINE,
)
_FIELD = re.compile(r"""^[ \t]*+["']?\w++["']?[ \t]*+=""", re.MULTILINE)
_HAND_FIELD = re.compile(r"""^[ \t]*+["']?(?:variant|actions)["']?[ \t]*+=""", re.M | re.I)
# tomllib's time and memory grow with the square of a dotted key's length.
_DEEP_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){32}""")
# Files that were joined end to end may have no line break between them.
_VARIANT = re.compile(
    r"""(?:^[ \t]*+|(?<=[\]\d\ufeff])|(?<=\w['"]))variant[ \t]*+=""", re.MULTILINE
)


class Document(NamedTuple):
    """One hand's fields, or why they cannot be read. `number` is its table's."""

    fields: Fields | StudError
    text: str
    line: int
    number: int | None


class _Cut(NamedTuple):
    start: int
    body: int  # where its header ends
    number: int | None


def looks_like_phh(text: str) -> bool:
    return "=" in text and bool(_HAND_FIELD.search(text))


def is_toml(text: str) -> bool:
    """Whether it is so as far as its first hand."""
    cuts, at = _cuts(text), 0
    while at < len(cuts) - 1 and (parsed := _parse_from(text, cuts, at)):
        tables, at = parsed
        if tables:
            return True
    return False


def table_numbers(text: str) -> Iterator[int]:
    return (int(header[1]) for header in _HEADER.finditer(text) if header[1])


def documents(text: str, line: int) -> Iterator[Document]:
    cuts, at = _cuts(text), 0
    while at < len(cuts) - 1:
        first = cuts[at]
        if parsed := _parse_from(text, cuts, at):
            tables, at = parsed
            yield from _hands_in(tables, text[first.start : cuts[at].start], line, first.number)
        else:
            at += 1
            yield from _salvaged(text[first.body : cuts[at].start], line, first.number)
        line += text.count("\n", first.start, cuts[at].start)


def _cuts(text: str) -> list[_Cut]:
    cuts = [_Cut(m.start(), m.end(), int(m[1]) if m[1] else None) for m in _HEADER.finditer(text)]
    if cuts and _HAND_FIELD.search(text, 0, cuts[0].start):
        # The file is one hand, and a table with a name is one of its fields.
        cuts = [cut for cut in cuts if cut.number is not None]
    return [_Cut(0, 0, None), *cuts, _Cut(len(text), len(text), None)]


def _parse_from(text: str, cuts: list[_Cut], first: int) -> tuple[Fields, int] | None:
    """Return the TOML that starts at a cut, and the cut at which it ends."""
    end = first + 1
    while cuts[end].start - cuts[first].start <= MAX_HAND_TEXT:
        try:
            return _loads(text[cuts[first].start : cuts[end].start].lstrip("\ufeff")), end
        except tomllib.TOMLDecodeError as error:
            if end == len(cuts) - 1 or "end of document" not in str(error)[-20:]:
                break
        except StudError:
            break
        # It goes on one cut at a time at first, and then fast enough to take linear time.
        end = min(end + 1 + (end - first) // 8, len(cuts) - 1)
    return None


def _hands_in(tables: Fields, text: str, line: int, number: int | None) -> Iterator[Document]:
    if _is_hand(tables):
        yield Document(tables, text, line, None)
        return
    found = []
    for name, value in tables.items():
        own = int(name) if re.fullmatch(r"\d{1,18}", name) else None
        for table in value if isinstance(value, list) else [value]:
            is_announced = own is not None and own == number and isinstance(table, dict)
            if is_announced or (_is_hand(table) and not name.startswith("_")):
                found.append(Document(table, text, line, own))
    for each in found:
        yield each if len(found) == 1 else each._replace(text=_text_of(each))


def _text_of(hand: Document) -> str:
    """For one that shares its lines with others."""
    assert isinstance(hand.fields, dict)
    with suppress(RecursionError, ValueError):
        return tomli_w.dumps(
            hand.fields if hand.number is None else {str(hand.number): hand.fields}
        )
    return ""


def _is_hand(table: object) -> bool:
    return isinstance(table, dict) and any(key.lower() in ("variant", "actions") for key in table)


def _salvaged(body: str, line: int, number: int | None) -> Iterator[Document]:
    """Save what can be saved of text that is not TOML: it may have a title, or several hands."""
    if number is None and not _HAND_FIELD.search(body):
        return
    starts = _VARIANT.finditer(body) if body.count("variant") > 1 else ()
    cuts = [0, *(again.start() for again in islice(starts, 1, None)), len(body)]
    for first, end in pairwise(cuts):
        text = body[first:end].rstrip("\ufeff")
        fields: Fields | StudError
        try:
            fields = _without_title(text, line)
        except StudError as error:
            fields = error
        own = None if first else number
        yield Document(fields, text if own is None else f"[{own}]{text}", line, own)
        line += body.count("\n", first, end)


def _without_title(text: str, line: int) -> Fields:
    check_size(text)
    first = _FIELD.search(text)
    title_end = first.start() if first else 0
    try:
        return _loads(text[title_end:])
    except tomllib.TOMLDecodeError as error:
        above = line - 1 + text.count("\n", 0, title_end)
        cause = re.sub(r"(?<=at line )\d+", lambda at: str(int(at[0]) + above), str(error)[-200:])
        raise StudError("bad_markup", f"This is not valid TOML: {cause}.") from None


def _loads(text: str) -> Fields:
    try:
        if _DEEP_KEY.search(text):
            raise RecursionError
        return tomllib.loads(text, parse_float=Decimal)
    except RecursionError:
        raise StudError("too_long", "The hand is nested too deeply.") from None
    except tomllib.TOMLDecodeError:
        raise
    except (ValueError, ArithmeticError):
        raise StudError("too_long", "A number in the hand is too long.") from None


def whole_fields(text: str, *names: str) -> Fields:
    """Return those of these fields that are still whole in a damaged hand."""
    found: Fields = {}
    for name in names:
        value = r"""(?:\[[^\]]{0,999}+\]|"[^"\n]{0,99}+"|'[^'\n]{0,99}+'|\d{1,18}\b)"""
        if field := re.search(rf"(?m)^[ \t]*+{name}[ \t]*+=[ \t]*+{value}", text[:MAX_HAND_TEXT]):
            with suppress(ValueError):
                found |= _loads(field[0])
    return found
