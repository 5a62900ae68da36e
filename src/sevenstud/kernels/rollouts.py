"""Quick, rough dealing for bots, which have a millisecond and weights of their own."""

from collections.abc import Sequence

import numpy as np

from sevenstud.kernels.arrays import Array
from sevenstud.kernels.compiling import kernel
from sevenstud.kernels.evaluator import value_of
from sevenstud.kernels.holdings import Holdings
from sevenstud.kernels.lookups import VALUES, cards_outside, key_and_mask
from sevenstud.kernels.rng import advance, draw_cards, scaled

REDRAWS = 30


def prospects(
    holdings: Holdings, rival: Sequence[int], seen: int, finishes: int, seed: int
) -> Array:
    """Return each holding's chance against a rival who shows these cards and has random others."""
    rival_key, rival_mask = key_and_mask(rival)
    return _prospects(
        keys=holdings.keys,
        masks=holdings.masks,
        need=holdings.need,
        rival_key=rival_key,
        rival_mask=rival_mask,
        rival_need=7 - len(rival),
        deck=cards_outside(seen).astype(np.uint8),
        finishes=finishes if holdings.need else 1,
        state=np.uint64(seed),
    )


def deal_out(
    players: Sequence[Holdings], seen: int, needs_common: bool, trials: int, seed: int
) -> tuple[Array, Array]:
    """Return the holding that each player drew and his final value, with a column for each trial.

    Here a hand that clashes draws again by itself. That is a little biased, but with seven
    ranges and few cards left, drawing them all again would almost never end.
    """
    return _deal_out(
        keys=np.concatenate([player.keys for player in players]),
        masks=np.concatenate([player.masks for player in players]),
        running_weights=np.concatenate([np.cumsum(player.weights) for player in players]),
        starts=np.cumsum([0, *(len(player.keys) for player in players)]),
        needs=np.array([player.need - needs_common for player in players]),
        common=int(needs_common),
        seen=seen,
        deck=cards_outside(seen).astype(np.uint8),
        trials=trials,
        state=np.uint64(seed),
    )


@kernel
def _prospects(
    keys: Array,
    masks: Array,
    need: int,
    rival_key: int,
    rival_mask: int,
    rival_need: int,
    deck: Array,
    finishes: int,
    state: np.uint64,
) -> Array:
    rivals = 400
    beaten = np.zeros(VALUES, np.int32)
    for _ in range(rivals):
        state, _, key, mask = draw_cards(state, deck, len(deck), rival_need, 0)
        beaten[value_of(rival_key + key, rival_mask | mask)] += 1
    for value in range(1, VALUES):
        beaten[value] += beaten[value - 1]
    # All holdings get the same finishes, and a finish reuses no card until the deck is spent.
    wins, deals = np.zeros(len(keys)), np.zeros(len(keys))
    left = 0
    for _ in range(finishes):
        state, left, key, mask = draw_cards(
            state, deck, left if left >= need else len(deck), need, 0
        )
        for row in range(len(keys)):
            if not masks[row] & mask:
                wins[row] += beaten[np.uint64(value_of(keys[row] + key, masks[row] | mask))]
                deals[row] += rivals
    for row in range(len(keys)):
        wins[row] /= max(1.0, deals[row])
    return wins


@kernel
def _deal_out(
    keys: Array,
    masks: Array,
    running_weights: Array,
    starts: Array,
    needs: Array,
    common: int,
    seen: int,
    deck: Array,
    trials: int,
    state: np.uint64,
) -> tuple[Array, Array]:
    players = len(needs)
    picks, values = np.empty((players, trials), np.int64), np.empty((players, trials), np.int64)
    for trial in range(trials):
        taken = 0
        for player in range(players):
            first, last = starts[player], starts[player + 1] - 1
            for _ in range(REDRAWS):
                state, fraction = advance(state)
                roll, low, high = scaled(fraction) * running_weights[last], first, last
                while low < high:
                    middle = (low + high) >> 1
                    is_above = running_weights[np.uint64(middle)] <= roll
                    low, high = (middle + 1, high) if is_above else (low, middle)
                if not masks[low] & taken:
                    break
            picks[player, trial] = low - first
            taken |= masks[low] & ~seen
        state, left, common_key, common_mask = draw_cards(state, deck, len(deck), common, taken)
        for player in range(players):
            state, left, key, mask = draw_cards(state, deck, left, needs[player], taken)
            row = starts[player] + picks[player, trial]
            values[player, trial] = value_of(
                keys[row] + key + common_key, masks[row] | mask | common_mask
            )
    return picks, values
