"""The errors that bad input can raise."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

Cause = Literal[
    "not_an_amount",
    "not_a_pair",
    "too_small",
    "too_large",
    "too_fine",
    "too_long",
    "mixed_currency",
    "big_below_small",
    "above_small_bet",
    "below_ante",
    "no_stack",
    "fixed_limit_only",
    "too_few_games",
    "chip_limit",
    "blank_name",
    "long_name",
    "unprintable_name",
    "name_taken",
    "blank_chat",
    "long_chat",
    "falling_level",
    "no_late_entry",
    "prizes_total",
    "prizes_order",
]


class StudError(ValueError):
    """Something was refused. `code` is stable; the message is for people and may change."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class IllegalAction(StudError):
    """The rules do not allow this move now."""


class UnknownCard(StudError):
    """The answer depends on a card that nobody has revealed."""


class BadValue(StudError):
    """A typed value was refused. `cause` is finer than `code`, and `field` says whose it was."""

    def __init__(self, code: str, message: str, cause: Cause | None = None) -> None:
        super().__init__(code, message)
        self.cause = cause
        self.field: str | None = None


@contextmanager
def blaming(field: str) -> Iterator[None]:
    """Name the field of a form that a refused value came from."""
    try:
        yield
    except BadValue as error:
        error.field = field
        raise


def quote(value: object) -> str:
    """Return a user's value for a message: short, and with control characters escaped."""
    text = str(value)
    return repr(text if len(text) <= 40 else text[:40] + "...")
