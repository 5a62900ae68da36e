"""Counting every deal of a spot: whether that is quick, and the cases that it comes down to."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import product
from math import prod

import numpy as np

from sevenstud.equity.rank_cases import Case, can_list_cases, cases_by_rank, count_cases
from sevenstud.equity.spot import Spot
from sevenstud.kernels import exact, exact_hilo, exact_razz
from sevenstud.kernels.arrays import Array
from sevenstud.kernels.lookups import BIT, KEY, cards_outside
from sevenstud.kernels.tally import new_tally
from sevenstud.rules import VariantName

QUICK = 400_000_000  # nanoseconds of counting, by a method's `work`
_MOST_DEALS = 2**62  # that a tally can hold


@dataclass(frozen=True, slots=True)
class Method:
    """A way to count one game's deals, once every player's cards so far are settled."""

    count_deals: Callable[[list[int], list[int], list[int], Array], Array]
    work: Callable[[int, list[int]], float]
    ignores_suits: bool = False
    always_heads_up: bool = False  # for two known hands, though it may take longer than QUICK

    def is_quick(self, spot: Spot) -> bool:
        if not all(player.is_even for player in spot.players):
            return False
        needs = [player.need for player in spot.players]
        deck = 52 - spot.dead.bit_count() - sum(int(p.masks[0]).bit_count() for p in spot.players)
        choices = prod(len(player.keys) for player in spot.players)
        is_heads_up = len(needs) == 2 and choices == 1 and max(needs) <= exact.MOST_TO_COME
        if self.always_heads_up and is_heads_up:
            return deck < 20 or not spot.needs_common or sum(needs) < 7
        commons = deck if spot.needs_common else 1
        deck -= spot.needs_common
        if not self.ignores_suits:
            cases = choices * commons
            return cases < QUICK and cases * self.work(deck, needs) < QUICK
        return (
            choices * commons * exact.deal_count(deck, needs) < _MOST_DEALS
            and count_cases(spot) * min(commons, 13) * self.work(deck, needs) < QUICK
            and can_list_cases(spot)
        )

    def count(self, spot: Spot) -> Array:
        """Count the deals for each way to settle the ranges and the common card."""
        needs = [player.need for player in spot.players]
        tally = new_tally(len(needs))
        cases = cases_by_rank if self.ignores_suits else _cases
        for keys, masks, choices in cases(spot):
            taken = spot.dead + sum(masks)
            for common, alike in self._commons(spot, taken):
                key, mask = (0, 0) if common is None else (int(KEY[common]), int(BIT[common]))
                tally += (choices * alike) * self.count_deals(
                    [each + key for each in keys],
                    [each | mask for each in masks],
                    needs,
                    cards_outside(taken | mask),
                )
        return tally

    def _commons(self, spot: Spot, taken: int) -> list[tuple[int | None, int]]:
        """List what the common card may be, each with the number of cards that it stands for."""
        if not spot.needs_common:
            return [(spot.common[0] if spot.common else None, 1)]
        cards = cards_outside(taken)
        if not self.ignores_suits:
            return [(card, 1) for card in cards.tolist()]
        _, firsts, alike = np.unique(cards >> 2, return_index=True, return_counts=True)
        return list(zip(cards[firsts].tolist(), alike.tolist(), strict=True))


METHODS: dict[VariantName, Method] = {
    "high": Method(exact.count_deals, exact.work, always_heads_up=True),
    "hilo": Method(exact_hilo.count_deals, exact_hilo.work),
    "razz": Method(exact_razz.count_deals, exact_razz.work, ignores_suits=True),
}


def _cases(spot: Spot) -> Iterator[Case]:
    choices = [zip(p.keys.tolist(), p.masks.tolist(), strict=True) for p in spot.players]
    for case in product(*choices):
        keys, masks = zip(*case, strict=True)
        if sum(masks).bit_count() == sum(mask.bit_count() for mask in masks):
            yield keys, masks, 1
