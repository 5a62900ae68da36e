"""Who finishes where, and for what prize (T4, T8)."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sevenstud.rules import Chips
from sevenstud.table.table import PlayerId


class Exit(NamedTuple):
    """The greater finishes higher."""

    order: int  # Those who go out in one hand, or in one round of hand for hand, share it.
    stack: Chips  # with which he began that hand


def places_of(exits: Mapping[PlayerId, Exit], left: int) -> dict[PlayerId, int]:
    """Players who tie all have the best of their places."""
    ranked = sorted(exits.values(), reverse=True)
    return {who: left + 1 + ranked.index(exit) for who, exit in exits.items()}


def prizes_of(places: Mapping[PlayerId, int], points: Sequence[int]) -> dict[PlayerId, int]:
    """Players who tie share their places' prizes. An odd point goes to the first who entered."""
    tied: dict[int, list[PlayerId]] = defaultdict(list)
    for who in sorted(places):
        tied[places[who]].append(who)
    prizes: dict[PlayerId, int] = {}
    for place, players in tied.items():
        each, odd = divmod(sum(points[place - 1 :][: len(players)]), len(players))
        prizes |= {who: each + (number < odd) for number, who in enumerate(players)}
    return prizes
