"""Counting every deal of hi-lo."""

from dataclasses import dataclass
from math import comb

import numpy as np

from sevenstud.kernels import exact
from sevenstud.kernels.arrays import Array
from sevenstud.kernels.compiling import kernel
from sevenstud.kernels.lookups import KEY
from sevenstud.kernels.lows import LOW_KIND, LOW_KINDS, low_values, qualifying_values
from sevenstud.kernels.tally import HALVED, KINDS, LOWS, add_showdowns, new_tally
from sevenstud.kernels.winners import contest

# Masks of the winners among two players.
_NOBODY, _FIRST, _SECOND, _BOTH = range(4)


@dataclass(frozen=True, slots=True)
class _Finishes:
    """Some of a player's completions, weakest high first, with their qualifying lows."""

    codes: Array
    highs: Array
    lows: Array
    need: int

    def split(self, low: int) -> tuple["_Finishes", "_Finishes"]:
        """Return those with at most this low, and those with a better one."""
        worse, better = (
            _Finishes(self.codes[rows], self.highs[rows], self.lows[rows], self.need)
            for rows in (np.flatnonzero(self.lows <= low), np.flatnonzero(self.lows > low))
        )
        return worse, better


def work(deck: int, needs: list[int]) -> float:
    """Guess how many nanoseconds `count_deals` takes."""
    if max(needs) > exact.MOST_TO_COME:
        return float("inf")
    rows = [comb(deck, need) for need in needs]
    listing = 100_000 * len(needs) + 70 * sum(rows)
    if len(needs) == 2:
        sweeping = sum(count * 12 * 2**need for count, need in zip(rows, needs, strict=True))
        return listing + sweeping + 200_000 * min(needs)
    tries = sum(exact.deal_count(deck, needs[:seat]) * count for seat, count in enumerate(rows))
    return listing + 4.5 * tries


def count_deals(keys: list[int], masks: list[int], needs: list[int], deck: Array) -> Array:
    """Tally all the ways to give each player the cards that he `needs` from `deck`."""
    tally, deals = new_tally(len(needs)), exact.deal_count(len(deck), needs)
    players = []
    for row, key, mask, need in zip(tally, keys, masks, needs, strict=True):
        codes, highs = exact.completions(key, mask, need, deck)
        drawn = (KEY[deck][codes >> 6 * slot & 63] for slot in range(need))
        lows = low_values(sum(drawn, np.full(len(codes), key)))
        each = deals // len(codes)
        row[KINDS:LOWS] = exact.count_categories(highs) * each
        row[LOWS:HALVED] = np.bincount(LOW_KIND[lows], minlength=len(LOW_KINDS)) * each
        players.append(_Finishes(codes, highs, qualifying_values(lows).astype(np.int16), need))

    showdowns = np.zeros((1 << len(needs), 1 << len(needs)), np.int64)
    if len(players) == 2:
        mine, his = players
        _compare_lows(mine, his, len(deck), showdowns)
        # In all the other deals the first player has the better low.
        showdowns[:, _FIRST] = _compare_highs(mine, his, len(deck)) - showdowns.sum(axis=1)
    else:
        _deal_both_ways(
            np.concatenate([exact.places_used(player.codes, player.need) for player in players]),
            np.concatenate([player.highs for player in players]),
            np.concatenate([player.lows for player in players]),
            np.cumsum([0, *(len(player.codes) for player in players)]),
            showdowns,
        )
    add_showdowns(tally, showdowns)
    return tally


def _compare_lows(mine: _Finishes, his: _Finishes, deck: int, showdowns: Array) -> None:
    """Count the deals in which his low is as good as mine, halving the lows until they are equal.

    Within each part that this leaves, the low half is settled, so a sweep of the highs does the
    rest.
    """
    if not len(mine.lows) or not len(his.lows):
        return
    worst, best = min(mine.lows.min(), his.lows.min()), max(mine.lows.max(), his.lows.max())
    if worst == best:
        showdowns[:, _BOTH if best else _NOBODY] += _compare_highs(mine, his, deck)
        return
    middle = (worst + best) // 2 if worst else 0  # No low is by far the largest group.
    (my_worse, my_better), (his_worse, his_better) = mine.split(middle), his.split(middle)
    showdowns[:, _SECOND] += _compare_highs(my_worse, his_better, deck)
    _compare_lows(my_worse, his_worse, deck, showdowns)
    _compare_lows(my_better, his_better, deck, showdowns)


def _compare_highs(mine: _Finishes, his: _Finishes, deck: int) -> Array:
    """Count the deals by the mask of who wins high."""

    def sweep(my_highs: Array, his_highs: Array) -> tuple[int, int]:
        return exact.sweep(mine.codes, my_highs, mine.need, his.codes, his_highs, his.need, deck)

    counts = np.zeros(4, np.int64)
    if len(mine.codes) and len(his.codes):
        wins, ties = sweep(mine.highs, his.highs)
        _, deals = sweep(np.zeros_like(mine.highs), np.zeros_like(his.highs))  # Every deal ties.
        counts[[_FIRST, _SECOND, _BOTH]] = wins, deals - wins - ties, ties
    return counts


@kernel
def _deal_both_ways(
    used: Array, highs: Array, lows: Array, starts: Array, showdowns: Array
) -> None:
    """Visit every choice of one completion for each player in which no two share a card."""
    players = len(starts) - 1
    # For each seat: his next completion, and the cards and the leaders of the seats before him.
    stack = np.zeros((players, 4), np.int64)
    seat = 0
    while seat >= 0:
        first, taken, high, low = stack[seat, 0], stack[seat, 1], stack[seat, 2], stack[seat, 3]
        for row in range(np.uint64(first), np.uint64(starts[seat + 1])):
            if used[row] & taken:
                continue
            new_high = contest(high, highs[row], seat)
            new_low = contest(low, lows[row], seat) if lows[row] else low
            if seat + 1 == players:
                showdowns[new_high & 0xFF, new_low & 0xFF] += 1
                continue
            stack[seat, 0] = row + 1
            seat += 1
            stack[seat, 0], stack[seat, 1] = starts[seat], taken | used[row]
            stack[seat, 2], stack[seat, 3] = new_high, new_low
            break
        else:
            seat -= 1
