"""Copying between a value and its stored or sent form, whose fields have the same names."""

from functools import cache
from inspect import signature
from typing import TypeVar, cast

T = TypeVar("T")


def copy_as(kind: type[T], source: object, /, **others: object) -> T:
    """Make a `kind` from the source's attributes of the same names, apart from the `others`."""
    same = {name: getattr(source, name) for name in _fields(cast(type, kind)) if name not in others}
    return kind(**same, **others)


def copy_if_any(kind: type[T], source: object | None) -> T | None:
    return None if source is None else copy_as(kind, source)


@cache
def _fields(kind: type) -> tuple[str, ...]:
    return tuple(signature(kind).parameters)
