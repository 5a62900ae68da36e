"""Counting every deal of stud high."""

from math import comb, prod

import numpy as np

from sevenstud.kernels.arrays import Array
from sevenstud.kernels.compiling import inline, kernel
from sevenstud.kernels.evaluator import value_of
from sevenstud.kernels.lookups import BIT, CATEGORY, KEY, VALUES
from sevenstud.kernels.tally import KINDS, LOWS, new_tally

MOST_TO_COME = 5  # cards for one player; six would be 12 million completions

_CHOOSE = np.array([[comb(n, k) for k in range(MOST_TO_COME + 1)] for n in range(53)])
_SIZE = np.array([subset.bit_count() for subset in range(1 << MOST_TO_COME)])
_SIGN = (-1) ** _SIZE
_CATEGORY_STARTS = np.searchsorted(CATEGORY, range(10)).astype(np.int16)


def deal_count(deck: int, needs: list[int]) -> int:
    return prod(comb(deck - sum(needs[:seat]), need) for seat, need in enumerate(needs))


def work(deck: int, needs: list[int]) -> float:
    """Guess how many nanoseconds `count_deals` takes."""
    if max(needs) > MOST_TO_COME:
        return float("inf")
    listing = 50_000 + sum(comb(deck, need) * (20 + 3 * 2**need) for need in needs)
    return listing if len(needs) == 2 else listing + 8 * len(needs) * deal_count(deck, needs)


def count_deals(keys: list[int], masks: list[int], needs: list[int], deck: Array) -> Array:
    """Tally all the ways to give each player the cards that he `needs` from `deck`."""
    listed = [completions(*player, deck) for player in zip(keys, masks, needs, strict=True)]
    codes, values = zip(*listed, strict=True)
    tally, deals = new_tally(len(needs)), deal_count(len(deck), needs)
    for row, own in zip(tally, values, strict=True):
        # Each of a player's completions is in equally many deals.
        row[KINDS:LOWS] = count_categories(own) * (deals // len(own))
    if len(needs) == 2:
        wins, ties = sweep(codes[0], values[0], needs[0], codes[1], values[1], needs[1], len(deck))
        tally[:, :3] = [deals - wins - ties, wins, ties], [wins, deals - wins - ties, ties]
    else:
        used = [places_used(own, need) for own, need in zip(codes, needs, strict=True)]
        starts = np.cumsum([0, *map(len, values)])
        _deal_all(np.concatenate(used), np.concatenate(values), starts, tally)
    return tally


def count_categories(values: Array) -> Array:
    """Count the hands of each category, among values that are in order."""
    return np.diff(np.searchsorted(values, _CATEGORY_STARTS))


def places_used(codes: Array, need: int) -> Array:
    """Return each completion as a mask of places in the deck."""
    return np.asarray((1 << (codes[:, None] >> 6 * np.arange(need) & 63)).sum(axis=1))


@kernel
def completions(key: int, mask: int, need: int, deck: Array) -> tuple[Array, Array]:
    """List the ways to finish a hand, weakest first, with their values.

    A completion's code has six bits for each card's place in the deck, with the lowest first.
    """
    total = _CHOOSE[len(deck), need]
    codes, values = np.zeros(total, np.int32), np.empty(total, np.int16)
    if not need:
        values[0] = value_of(key, mask)
        return codes, values
    chosen = np.arange(need + 1)
    chosen[need] = len(deck)
    row = 0
    while row < total:
        code, upper_key, upper_mask = 0, key, mask
        for slot in range(1, need):
            code |= chosen[slot] << 6 * slot
            upper_key += KEY[deck[chosen[slot]]]
            upper_mask |= BIT[deck[chosen[slot]]]
        for place in range(chosen[1]):
            card = np.uint64(deck[place])
            codes[row] = code | place
            values[row] = value_of(upper_key + KEY[card], upper_mask | BIT[card])
            row += 1
        slot = 1
        while slot + 1 < need and chosen[slot] + 1 == chosen[slot + 1]:
            chosen[slot] = slot
            slot += 1
        chosen[slot] += 1

    # A counting sort.
    starts = np.zeros(VALUES + 1, np.uint32)
    for value in values:
        starts[np.uint64(value + 1)] += 1
    for value in range(VALUES):
        starts[value + 1] += starts[value]
    sorted_codes, sorted_values = np.empty_like(codes), np.empty_like(values)
    for row in range(total):
        value = np.uint64(values[row])
        sorted_codes[starts[value]], sorted_values[starts[value]] = codes[row], value
        starts[value] += 1
    return sorted_codes, sorted_values


@inline
def _number_subsets(code: int, cards: int, steps: Array, numbers: Array) -> int:
    """Give each subset of a completion its own number, and return how many subsets there are."""
    if cards == 4:
        # With a constant the compiler unrolls the loops, and third street is the big job.
        return _number_subsets_of(code, 4, steps, numbers)
    return _number_subsets_of(code, cards, steps, numbers)


@inline
def _number_subsets_of(code: int, cards: int, steps: Array, numbers: Array) -> int:
    for slot in range(cards):
        place = code >> 6 * slot & 63
        for subset in range(1 << slot):
            step = steps[place, _SIZE[subset]]
            numbers[np.uint64((1 << slot) + subset)] = numbers[subset] + step
    return 1 << cards


@kernel
def sweep(
    mine: Array,
    my_values: Array,
    my_cards: int,
    his: Array,
    his_values: Array,
    his_cards: int,
    deck: int,
) -> tuple[int, int]:
    """Count the first of two players' wins and ties, without visiting the deals.

    Going up by value, `holding` counts for each set of cards the opponent's completions so far that
    contain it. Inclusion-exclusion over the subsets of one of mine then counts those that share no
    card with it.
    """
    most = max(my_cards, his_cards)
    steps = np.zeros((deck, MOST_TO_COME), np.uint32)
    sets = 1
    for size in range(most):
        sets += _CHOOSE[deck, size + 1]
        for place in range(deck):
            # The combinatorial number system, with each size of set after the last.
            steps[place, size] = _CHOOSE[place, size + 1] + _CHOOSE[deck, size]
    holding = np.zeros(sets, np.int32)
    numbers = np.zeros(1 << most, np.uint32)
    totals = np.zeros(2, np.int64)
    first = entered = 0
    while first < len(my_values):
        value, last = my_values[first], first
        while last < len(my_values) and my_values[last] == value:
            last += 1
        beaten = 0
        for or_equal in range(2):
            before = entered
            while entered < len(his_values) and his_values[entered] < value + or_equal:
                for subset in range(_number_subsets(his[entered], his_cards, steps, numbers)):
                    holding[numbers[subset]] += 1
                entered += 1
            if not or_equal or entered > before:
                beaten = 0
                for row in range(first, last):
                    for subset in range(_number_subsets(mine[row], my_cards, steps, numbers)):
                        beaten += _SIGN[subset] * holding[numbers[subset]]
            totals[or_equal] += beaten
        first = last
    return totals[0], totals[1] - totals[0]


@kernel
def _deal_all(used: Array, values: Array, starts: Array, tally: Array) -> None:
    """Visit every choice of one completion for each player in which no two share a card."""
    players = len(tally)
    row = np.empty(players, np.int64)
    taken = np.zeros(players, np.int64)
    seat, row[0] = 0, -1
    while seat >= 0:
        row[seat] += 1
        if row[seat] == starts[seat + 1]:
            seat -= 1
        elif used[row[seat]] & taken[seat]:
            continue
        elif seat + 1 < players:
            taken[seat + 1] = taken[seat] | used[row[seat]]
            seat += 1
            row[seat] = starts[seat] - 1
        else:
            best = winners = 0
            for player in range(players):
                best = max(best, values[row[player]])
            for player in range(players):
                winners += values[row[player]] == best
            for player in range(players):
                tally[player, winners * (values[row[player]] == best)] += 1
