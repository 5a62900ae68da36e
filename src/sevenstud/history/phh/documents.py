"""Cutting a PHH file into hands, which `tomllib` then reads one at a time.

That way a damaged hand spoils only itself, and each hand has its own line and text.
"""

import re
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from decimal import Decimal
from itertools import chain, islice, pairwise
from typing import Any, NamedTuple

from sevenstud.errors import StudError
from sevenstud.history.record import MAX_HAND_TEXT, check_size

Fields = dict[str, Any]

_QUOTED = r"""(?:"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_KEY = rf"[ \t]*+(?:[\w-]++|{_QUOTED})[ \t]*+"
_FIELD = re.compile(rf"^{_KEY}(?:\.{_KEY})*+=", re.MULTILINE)
_HAND_FIELD = re.compile(r"""^[ \t]*+["']?(?:variant|actions)["']?[ \t]*+=""", re.M | re.I)
_DEAL = re.compile(r"^[^#\n]*d dh p\d", re.MULTILINE)
_NAME = rf"[ \t]*+(?P<name>(?:{_QUOTED}|[^][\s,#\\])++)"
# A line such as `[1]`, even if its bracket is lost. A `,` or `]` after it makes it a list's item.
_HEADER = rf"^[ \t\ufeff]*+\[\[?{_NAME}[ \t]*+\]*+[ \t]*+(?:#.*)?$(?!(?:\s|#.*)*+[],])"
# A string of several lines is passed over, unless what would close it opens the next one.
_LONG_STRING = r"""=[ \t]*+(?P<quotes>"{3}|'{3})(?>(?s:.*?)(?=(?P=quotes)))(?<!= )(?P=quotes)"""
_HEADER_OR_STRING = re.compile(f"{_HEADER}|{_LONG_STRING}", re.MULTILINE)
# Files that were joined end to end may have no line break between them.
_VARIANT = re.compile(r"""(?:^[ \t]*+|(?<=[\]\d\ufeff])|(?<=\w['"]))variant[ \t]*+=""", re.M)
# tomllib's time and memory grow with the square of a dotted key's length.
_DEEP_KEY = re.compile(rf"(?:\.{_KEY}){{32}}")


class Document(NamedTuple):
    """One hand's fields, or why they cannot be read. `number` is its header's."""

    fields: Fields | StudError
    text: str
    line: int
    number: int | None


def looks_like_phh(text: str) -> bool:
    return "=" in text and bool(_HAND_FIELD.search(text))


def begins_as_toml(text: str) -> bool:
    """Whether it is valid TOML to the end of its first hand."""
    if first := _HAND_FIELD.search(text):
        end = next((start for start in _starts(text) if start > first.start()), None)
        with suppress(StudError):
            return bool(_loads(text[:end]))
    return False


def header_numbers(text: str) -> Iterator[int]:
    numbers = map(_number, map(_name, _HEADER_OR_STRING.finditer(text)))
    return (number for number in numbers if number is not None)


def documents(text: str, line: int) -> Iterator[Document]:
    for hand in _cut(text, _starts(text), line):
        if isinstance(hand.fields, StudError):  # It may be several `.phh` files, joined.
            starts = islice(_VARIANT.finditer(hand.text), 1, None)
            yield from _cut(hand.text, (each.start() for each in starts), hand.line)
        else:
            yield hand


def _starts(text: str) -> Iterator[int]:
    """Yield where each header is that begins a hand. Any other begins one of a hand's fields."""
    headers = filter(_name, _HEADER_OR_STRING.finditer(text))
    for header, following in pairwise(chain(headers, [None])):
        assert header
        name, end = _name(header), following.start() if following else len(text)
        is_custom = name.startswith("_") or "._" in name
        if _number(name) is not None or (
            not is_custom and _HAND_FIELD.search(text, header.end(), end)
        ):
            yield header.start()


def _name(header: re.Match[str] | None) -> str:
    return (header["name"] or "").strip("\"'") if header else ""


def _number(name: str) -> int | None:
    return int(name) if name.isdecimal() and len(name) <= 18 else None


def _cut(text: str, starts: Iterable[int], line: int) -> Iterator[Document]:
    for start, end in pairwise(chain([0], starts, [len(text)])):
        piece = text[start:end].strip("\ufeff")
        name = _name(_HEADER_OR_STRING.match(piece))
        if _number(name) is not None or looks_like_phh(piece) or _DEAL.search(piece):
            yield Document(_fields(piece, name, line), piece, line, _number(name))
        line += piece.count("\n")


def _fields(text: str, name: str, line: int) -> Fields | StudError:
    """What stands above the first field is the header, or a title."""
    start = first.start() if (first := _FIELD.search(text)) else text.find("\n") + 1
    try:
        fields = _loads(text[start:], line + text.count("\n", 0, start))
    except StudError as error:
        return error
    if isinstance(fields.get(name), dict):  # those with headers of their own, such as `[1._notes]`
        fields |= fields.pop(name)
    return fields


def _loads(text: str, line: int = 1) -> Fields:
    check_size(text)
    try:
        if _DEEP_KEY.search(text):
            raise RecursionError
        return tomllib.loads(text, parse_float=Decimal)
    except tomllib.TOMLDecodeError as error:
        cause = re.sub(r"(?<=at line )\d+", lambda at: str(int(at[0]) + line - 1), str(error))
        raise StudError("bad_markup", f"This is not valid TOML: {cause[-200:]}.") from None
    except RecursionError:
        raise StudError("too_long", "The hand is nested too deeply.") from None
    except (ValueError, ArithmeticError):
        raise StudError("too_long", "A number in the hand is too long.") from None


def whole_fields(text: str, *names: str) -> Fields:
    """Return those of these fields that are still whole in a damaged hand."""
    found: Fields = {}
    for name in names:
        value = r"""(?:\[[^\]]{0,999}+\]|"[^"\n]{0,99}+"|'[^'\n]{0,99}+'|\d{1,18}\b)"""
        if field := re.search(rf"(?m)^[ \t]*+{name}[ \t]*+=[ \t]*+{value}", text[:MAX_HAND_TEXT]):
            with suppress(StudError):
                found |= _loads(field[0])
    return found
