"""Dealing at random."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from math import ceil
from random import Random

import numpy as np

from sevenstud.equity.chance import advance, draw_cards, scaled
from sevenstud.equity.compiling import kernel
from sevenstud.equity.evaluator import value_of
from sevenstud.equity.tables import CATEGORY, Array, cards_outside, key_and_mask
from sevenstud.equity.tally import COLUMNS, KINDS, deals_in, standard_errors
from sevenstud.errors import StudError

TARGET_ERROR = 0.0005
PILOT = 4096  # trials that show whether the ranges can be dealt at all
FEWEST = 100_000  # so that a long shot is not taken for no shot
BLOCK = 50_000, 500_000  # trials; each block has its own seed, so threads change nothing
ROUND = 512  # blocks
ATTEMPTS = 2_000_000  # for one block, so that it ends soon however often hands clash
RAREST = 100_000

Progress = Callable[[int, int], object]


@dataclass(frozen=True, slots=True)
class Holdings:
    """The sets of cards that one player may hold, and how many more he is still to get."""

    keys: Array
    masks: Array
    weights: Array
    need: int

    @property
    def certain(self) -> int:
        """The mask of the cards that he holds in every case."""
        return int(np.bitwise_and.reduce(self.masks))

    @property
    def is_even(self) -> bool:
        return bool(self.weights.min() == self.weights.max())

    def without(self, mask: int) -> "Holdings":
        kept = self.masks & mask == 0
        return Holdings(self.keys[kept], self.masks[kept], self.weights[kept], self.need)


class Sampler:
    """Deals for players whose holdings avoid `dead`, with enough cards left for their needs."""

    def __init__(
        self, players: Sequence[Holdings], dead: int, needs_common: bool, common: Sequence[int]
    ) -> None:
        for player in players:
            dead |= player.certain
        odds, aliases = zip(*map(_alias_table, players), strict=True)
        self._deck = cards_outside(dead).astype(np.uint8)
        self._spot = (
            np.concatenate([player.keys for player in players]),
            np.concatenate([player.masks for player in players]),
            np.concatenate(odds),
            np.concatenate(aliases),
            np.cumsum([0, *(len(player.keys) for player in players)]),
            np.array([player.need for player in players]),
            int(needs_common),
            *key_and_mask(common),
        )

    def block(self, trials: int, seed: int) -> Array:
        """Tally up to `trials` deals: fewer if the hands clash very often."""
        return _deal_block(*self._spot, self._deck, trials, np.uint64(seed))

    def run(self, trials: int | None, rng: Random, threads: int, progress: Progress) -> Array:
        """Tally `trials` deals, or as many as bring every error down to the target."""
        pilot = min(PILOT, trials or PILOT)
        tally = self.block(pilot, rng.getrandbits(64))
        done = deals_in(tally)
        if done < min(pilot, ATTEMPTS // RAREST):
            raise StudError(
                "impossible_ranges",
                "These ranges need the same cards, so they cannot be dealt together "
                f"(or less than once in {RAREST:,} tries).",
            )
        most = BLOCK[1] if done == pilot else done
        pool = ThreadPoolExecutor(threads)
        try:
            while done < (goal := trials or _trials_needed(tally)):
                size = min(most, max(BLOCK[0], goal // 20))
                sizes = [min(size, goal - at) for at in range(done, goal, size)[:ROUND]]
                seeds = [rng.getrandbits(64) for _ in sizes]
                for block in (pool.map if threads > 1 else map)(self.block, sizes, seeds):
                    tally += block
                    done = deals_in(tally)
                    progress(done, goal)
        finally:
            pool.shutdown(cancel_futures=True)
        return tally


def _trials_needed(tally: Array) -> int:
    excess = (standard_errors(tally).max() / TARGET_ERROR) ** 2
    done = deals_in(tally)
    return max(FEWEST, ceil(done * excess * 1.01) if excess > 1 else done)


def _alias_table(player: Holdings) -> tuple[Array, Array]:
    odds, aliases = player.weights / player.weights.mean(), np.arange(len(player.weights))
    if not player.is_even:
        _pair_off(odds, aliases, np.flatnonzero(odds < 1), np.flatnonzero(odds >= 1))
    return odds, aliases


@kernel
def _pair_off(odds: Array, aliases: Array, light: Array, heavy: Array) -> None:
    """Walker's alias method: top each light holding up to an even share from a heavy one."""
    giver = 0
    for taker in light:
        while giver < len(heavy):
            aliases[taker] = heavy[giver]
            odds[heavy[giver]] -= 1 - odds[taker]
            if odds[heavy[giver]] >= 1:
                break
            taker = heavy[giver]
            giver += 1


@kernel
def _deal_block(
    keys: Array,
    masks: Array,
    odds: Array,
    aliases: Array,
    starts: Array,
    needs: Array,
    common: int,
    common_key: int,
    common_mask: int,
    deck: Array,
    trials: int,
    state: np.uint64,
) -> Array:
    players = len(needs)
    # What is written is made here, so that no two threads share a line of the processor's cache.
    deck, tally = deck.copy(), np.zeros((players, COLUMNS), np.int64)
    held = starts[:players].copy()
    values = np.empty(players, np.int64)
    has_ranges = len(keys) > players
    for _ in range(ATTEMPTS):
        taken = clash = 0
        if has_ranges:
            for player in range(players):
                first, choices = starts[player], starts[player + 1] - starts[player]
                if choices > 1:
                    state, fraction = advance(state)
                    roll = scaled(fraction) * choices
                    pick = first + int(roll)
                    if roll - int(roll) >= odds[pick]:
                        pick = first + aliases[pick]
                    held[player] = pick
                    # Cards that he is sure to hold are in nobody else's holdings.
                    clash = taken & masks[pick]
                    taken |= masks[pick]
                    if clash:
                        break
        if clash:
            continue  # Everyone draws again. Redrawing only the later hand would favour the first.
        left = len(deck)
        if common:
            state, left, common_key, common_mask = draw_cards(state, deck, left, 1, taken)
        best = winners = 0
        for player in range(players):
            state, left, key, mask = draw_cards(state, deck, left, needs[player], taken)
            pick = np.uint64(held[player])
            value = value_of(key + common_key + keys[pick], mask | common_mask | masks[pick])
            values[player] = value
            best = max(best, value)
        for player in range(players):
            winners += values[player] == best
        for player in range(players):
            value = values[player]
            tally[player, np.uint64(winners * (value == best))] += 1
            tally[player, np.uint64(KINDS + CATEGORY[np.uint64(value)])] += 1
        trials -= 1
        if not trials:
            break
    return tally
