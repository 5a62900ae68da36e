"""Dealing at random."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from sevenstud.kernels.compiling import kernel
from sevenstud.kernels.evaluator import value_of
from sevenstud.kernels.holdings import Holdings
from sevenstud.kernels.rng import advance, draw_cards, scaled
from sevenstud.kernels.tables import CATEGORY, Array, cards_outside, key_and_mask
from sevenstud.kernels.tally import COLUMNS, KINDS

ATTEMPTS = 2_000_000  # for one block, so that it ends soon however often hands clash


class Sampler:
    """Deals for players whose holdings avoid `dead`, with enough cards left for their needs."""

    def __init__(
        self, players: Sequence[Holdings], dead: int, needs_common: bool, common: Sequence[int]
    ) -> None:
        for player in players:
            dead |= player.certain
        odds, aliases = zip(*map(_alias_table, players), strict=True)
        common_key, common_mask = key_and_mask(common)
        self._deal_block = partial(
            _deal_block,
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
        )

    def block(self, trials: int, seed: int) -> Array:
        """Tally up to `trials` deals: fewer if the hands clash very often."""
        return self._deal_block(trials=trials, state=np.uint64(seed))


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
