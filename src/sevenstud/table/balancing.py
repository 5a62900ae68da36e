"""How many tables a field needs, and which must wait or give up players (T5, T6).

`sizes` has the number of players with chips at each table that has any.
"""

from collections.abc import Mapping
from random import Random

from sevenstud.rules import MIN_PLAYERS

Sizes = Mapping[int, int]


def tables_needed(players: int, chairs: int) -> int:
    return -(-players // chairs)


def has_a_table_too_many(sizes: Sizes, chairs: int) -> bool:
    return len(sizes) > tables_needed(sum(sizes.values()), chairs)


def may_be_broken(sizes: Sizes, at: int, chairs: int) -> bool:
    """Only one of the shortest tables is, so that few players have to move."""
    is_short = at in sizes and sizes[at] <= min(sizes.values()) + 1
    return is_short and has_a_table_too_many(sizes, chairs)


def must_give(sizes: Sizes, at: int) -> bool:
    """Whether it is a fullest table, and two or more ahead of another."""
    return sizes.get(at) == max(sizes.values()) >= min(sizes.values()) + 2


def is_short(sizes: Sizes, at: int) -> bool:
    return sizes.get(at, 0) < max(MIN_PLAYERS, max(sizes.values()) - 1)


def shortest(sizes: Sizes, rng: Random) -> int:
    least = min(sizes.values())
    return rng.choice([at for at, size in sizes.items() if size == least])
