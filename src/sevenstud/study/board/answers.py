"""What the board is asked to suppose, and the pictures that it answers with. It loads no Numba."""

from dataclasses import dataclass, field
from typing import Literal

from sevenstud.rules import Seat


@dataclass(frozen=True, kw_only=True)
class RangeEdit:
    """A range's `text` takes the place of what was read from the betting. Then each of the
    `factors` makes a cell or a kind of hand so many times as likely."""

    player: Seat
    text: str = ""
    factors: dict[str, float] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class WhatIf:
    """The opponent's habits hold from the start of this street to the end of the hand, and only
    where it is solved and the teller is still in. He `never_folds` a pair or a fair low."""

    bluffs: Literal["never", "twice"] | None = None
    never_folds: bool = False
    ranges: list[RangeEdit] = field(default_factory=list)

    @property
    def has_habits(self) -> bool:
        return bool(self.bluffs or self.never_folds)


@dataclass(frozen=True, kw_only=True)
class HoldingGroup:
    """Down `cards`, with `x` for a suit that does not matter, which can be held in so many `ways`.

    Its `cell` is its two ranks, with `s` for a flush draw. There is none on seventh street. It has
    one of the `shares` for each stage of the picture. For the player in turn it has the `mix` of
    moves, and their `values` if they are solved.
    """

    cards: list[str]
    example: str
    ways: int
    cell: str | None
    kind: str
    shares: list[float]
    mix: list[float]
    values: list[float]


@dataclass(frozen=True, kw_only=True)
class Picture:
    """A player's range on one street. Its stages are before these `moves` of his, after each, and
    on the present street as it has been edited, if it has.

    `kinds` are catalogue keys with commas between them, best first. `live` has how many cards of
    each rank are unseen.
    """

    player: Seat
    street: int
    moves: list[int]
    kinds: list[str]
    live: dict[str, int]
    holdings: list[HoldingGroup]
