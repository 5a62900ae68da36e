"""Dealing at random."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from sevenstud.engine.variants import Variant
from sevenstud.kernels.arrays import Array
from sevenstud.kernels.compiling import kernel
from sevenstud.kernels.evaluator import value_of
from sevenstud.kernels.holdings import Holdings
from sevenstud.kernels.lookups import CATEGORY, cards_outside, key_and_mask
from sevenstud.kernels.lows import LOW_KIND, low_of, qualifying
from sevenstud.kernels.rng import advance, draw_cards, scaled
from sevenstud.kernels.tally import COLUMNS, HALVED, KINDS, LOWS

ATTEMPTS = 2_000_000  # for one block, so that it ends soon however often hands clash


class Sampler:
    """Deals for players whose holdings avoid `dead`, with enough cards left for their needs."""

    def __init__(
        self,
        players: Sequence[Holdings],
        dead: int,
        needs_common: bool,
        common: Sequence[int],
        variant: Variant,
    ) -> None:
        for player in players:
            dead |= player.certain
        odds, aliases = zip(*map(_aliases, players), strict=True)
        common_key, common_mask = key_and_mask(common)
        self._deal_block = partial(
            _DEALERS[variant.low is not None],
            keys=np.concatenate([player.keys for player in players]),
            masks=np.concatenate([player.masks for player in players]),
            odds=np.concatenate(odds),
            aliases=np.concatenate(aliases),
            starts=np.cumsum([0, *(len(player.keys) for player in players)]),
            needs=np.array([player.need for player in players]),
            common=int(needs_common),
            common_key=common_key,
            common_mask=common_mask,
            deck=cards_outside(dead).astype(np.uint8),
            counts_high=variant.counts_high,
        )

    def block(self, trials: int, seed: int) -> Array:
        """Tally up to `trials` deals: fewer if the hands clash very often."""
        return self._deal_block(trials=trials, state=np.uint64(seed))


def _aliases(player: Holdings) -> tuple[Array, Array]:
    odds, aliases = player.weights / player.weights.mean(), np.arange(len(player.weights))
    if not player.is_even:
        _fill_aliases(odds, aliases, np.flatnonzero(odds < 1), np.flatnonzero(odds >= 1))
    return odds, aliases


@kernel
def _fill_aliases(odds: Array, aliases: Array, light: Array, heavy: Array) -> None:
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


def _dealer(counts_low: bool) -> Callable[..., Array]:
    """`counts_low` is a constant to the compiler, so stud high pays nothing for the low games."""

    @kernel
    def deal_block(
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
        counts_high: bool,
        trials: int,
        state: np.uint64,
    ) -> Array:
        players = len(needs)
        # What is written is made here, so that threads share no line of the processor's cache.
        deck, tally = deck.copy(), np.zeros((players, COLUMNS), np.int64)
        held = starts[:players].copy()
        values, lows = np.empty(players, np.int64), np.empty(players, np.int64)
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
                continue  # All draw again. Redrawing only the later hand would favour the first.
            left = len(deck)
            if common:
                state, left, common_key, common_mask = draw_cards(state, deck, left, 1, taken)
            best = winners = best_low = low_winners = 0
            for player in range(players):
                state, left, key, mask = draw_cards(state, deck, left, needs[player], taken)
                pick = np.uint64(held[player])
                key, mask = key + common_key + keys[pick], mask | common_mask | masks[pick]
                if counts_low:
                    value = low_of(key)
                    tally[player, np.uint64(LOWS + LOW_KIND[np.uint64(value)])] += 1
                    if counts_high:
                        lows[player] = qualifying(value)
                        best_low = max(best_low, lows[player])
                        value = value_of(key, mask)
                else:
                    value = value_of(key, mask)
                values[player] = value
                best = max(best, value)
            for player in range(players):
                winners += values[player] == best
            if counts_low and counts_high:
                for player in range(players):
                    low_winners += lows[player] == best_low
            for player in range(players):
                value = values[player]
                column = winners * (value == best)
                if counts_low and counts_high:
                    halved = HALVED + KINDS * column + low_winners * (lows[player] == best_low)
                    column = halved if best_low else column
                tally[player, np.uint64(column)] += 1
                if not counts_low or counts_high:
                    tally[player, np.uint64(KINDS + CATEGORY[np.uint64(value)])] += 1
            trials -= 1
            if not trials:
                break
        return tally

    return deal_block


_DEALERS = {counts_low: _dealer(counts_low) for counts_low in (False, True)}
