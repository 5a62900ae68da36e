"""The stakes of a hand whose site does not give them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import islice
from typing import NamedTuple

from sevenstud.history.record import STAKES_GUESSED, Record, Unread

NEIGHBOURS = 200  # hands, among which one may show another's stakes


class Raise(NamedTuple):
    """A bet or raise. `by` is over the one before it on its street, and not over a bring-in."""

    street: int
    by: Decimal
    is_all_in: bool


def likely_stakes(
    raises: list[Raise], bring_in: Decimal, chip: Decimal
) -> tuple[Decimal, Decimal, bool]:
    """Return the small bet, the big bet, and whether the play proves the small one or the big."""

    def sizes(*streets: int) -> list[Decimal]:
        # What follows an all-in may be measured from an earlier bet, so only the first is sure.
        firsts = [next((each for each in raises if each.street == s), None) for s in streets]
        return [each.by for each in firsts if each and not each.is_all_in and each.by > 0]

    third, fourth, later = sizes(3), sizes(4), sizes(5, 6, 7)
    if third:
        small = third[0]
    elif later:  # With a pair showing, fourth street may have had the big bet.
        small = fourth[0] if fourth and fourth[0] < later[0] else later[0] // (2 * chip) * chip
    elif fourth:
        small = fourth[0]
    else:
        small = max(2 * bring_in, 2 * chip, *[each.by for each in raises])
    big = later[0] if later else max([2 * small, *fourth])
    return small, big, bool(third or later)


def with_neighbours_stakes(hands: Iterable[Record | Unread]) -> Iterator[Record | Unread]:
    """Where the play shows no stakes, take those of a hand with the same ante and bring-in."""
    hands = iter(hands)
    while batch := list(islice(hands, NEIGHBOURS)):
        records = [each for each in batch if isinstance(each, Record)]
        sure = {_kind(each): each.limits for each in records if STAKES_GUESSED not in each.details}
        for hand in batch:
            if isinstance(hand, Record) and STAKES_GUESSED in hand.details:
                limits = sure.get(_kind(hand))
                if limits and _fits(hand, *limits):
                    hand = replace(hand, limits=limits)
            yield hand


def _kind(record: Record) -> tuple[object, ...]:
    return record.details.get("venue"), record.unit, record.antes[0], record.bring_in


def _fits(record: Record, small: Decimal, big: Decimal) -> bool:
    assert record.limits
    has_a_bet = any(step.kind == "raise" for step in record.steps)
    return not has_a_bet or record.limits[0] in (small, big)
