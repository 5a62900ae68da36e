"""How one player's hand may finish, given the cards that are out.

These are quick, smooth estimates, and not the exact odds of `sevenstud.equity`.
"""

from math import comb
from typing import Any

import numpy as np

from sevenstud.kernels.compiling import part, summing_part
from sevenstud.kernels.features.chart import (
    ANY_LOWS,
    BINS,
    CERTAIN,
    EIGHT_LOWS,
    HIGH_HANDS,
    NO_LOW,
    OPEN_MIXES,
    Chart,
)
from sevenstud.kernels.lookups import CATEGORY, FLUSH_VALUE, VALUES
from sevenstud.kernels.masks import SIZE, cards_held, count_of, in_suit, up_cards
from sevenstud.kernels.simulator.state import HILO, RAZZ, SEAT_COUNT, State
from sevenstud.ranking import Category

MAIN, LOW = 0, 1  # The main way is high, or low in razz. Only hi-lo has the second.
_MOST_PARTS = 1 + 13 * 14 // 2

OUTLOOK = np.dtype(
    [
        ("spread", np.float32, (2, BINS)),
        ("beaten", np.float32, (2, BINS)),  # the chance that each grade beats it; a tie is half
        ("flush", np.float32),
        # The chart's spreads that go into it. Listing them first lets memory fetch many at once.
        ("parts", np.int32),
        ("mixes", np.int32, (_MOST_PARTS,)),
        ("weights", np.float32, (_MOST_PARTS,)),
    ],
    align=True,
)

Outlook = Any  # one record of OUTLOOK

_CHOOSE = np.array([[comb(n, k) for k in range(8)] for n in range(53)], np.float64)
_TYPICAL_RANKS = np.array([7, 3, 10, 1, 5, 9, 0, 11, 6, 2, 8, 4, 12])  # for a flush yet to come
_BEST_FLUSH = int(np.searchsorted(CATEGORY, Category.FULL_HOUSE)) - 1


@part
def ways_of(state: State) -> int:
    return 2 if state.setup.variant == HILO else 1


@summing_part
def fill_outlook(outlook: Outlook, chart: Chart, state: State, held: int, seen: int) -> None:
    """Fill in the outlook of `held`, if the rest of its cards come at random from those unseen."""
    mix, size = _mix_of(chart, held)
    dead = seen & ~held
    # Taking a card out of the deck moves a spread away from where drawing it would lead. This
    # weight is exact for one dead card or one card to come, and right to first order otherwise.
    away = (7 - size) * (51 - size) / (45 * (52 - size - _size(dead)))
    outlook.parts = 0
    _add_mix(outlook, mix, 1 + away * _size(dead))
    if size < 7:
        for rank in range(13):
            _add_mix(outlook, chart.next[mix, rank], -away * count_of(dead, rank))
    _fill_spreads(outlook, chart, state, held, seen)


@summing_part
def fill_outlook_of_good_start(
    outlook: Outlook, chart: Chart, state: State, seat: int, seen: int
) -> None:
    """Fill in the outlook of a seat's board, if the cards under it made a good start."""
    board, door = cards_held(state, seat, False), state.cards[seat, 2] >> 2
    mix, _ = _mix_of(chart, board)
    outlook.parts = 0
    _add_mix(outlook, mix, 0.01)  # in case every good start is dead
    for first in range(13):
        firsts, seconds = 4 - count_of(seen, first), chart.starts[state.setup.variant, door, first]
        while seconds:
            second = _lowest(seconds)
            seconds &= seconds - 1
            ways = firsts * ((firsts - 1) / 2 if first == second else 4 - count_of(seen, second))
            _add_mix(outlook, chart.next[chart.next[mix, first], second], ways)
    _fill_spreads(outlook, chart, state, board, seen)


@summing_part
def wins(mine: Outlook, his: Outlook, way: int) -> float:
    """Return the chance that one hand ends ahead of another, taking the two as independent."""
    total = np.float32(0)
    for place in range(BINS):
        total += mine.spread[way, place] * his.beaten[way, place]
    return float(total)


@part
def pot_share(mine: Outlook, his: Outlook, ways: int) -> float:
    main = wins(mine, his, MAIN)
    if ways == 1:
        return main
    no_low = mine.spread[LOW, NO_LOW] * his.spread[LOW, NO_LOW]
    return float(main * (1 + no_low) + wins(mine, his, LOW)) / 2


@summing_part
def copy(to: Outlook, outlook: Outlook, ways: int) -> None:
    """Assigning the record would copy it a byte at a time."""
    for way in range(ways):
        for place in range(BINS):
            to.spread[way, place] = outlook.spread[way, place]
            to.beaten[way, place] = outlook.beaten[way, place]


@summing_part
def empty_field(field: Outlook) -> None:
    """Begin an outlook of the best among several hands. It is good only as `his`, in a duel."""
    for place in range(BINS):
        field.beaten[MAIN, place] = field.beaten[LOW, place] = 1
    field.spread[LOW, NO_LOW], field.beaten[LOW, NO_LOW] = 1, 0


@summing_part
def join_field(field: Outlook, outlook: Outlook, ways: int) -> None:
    for way in range(ways):
        for place in range(BINS):
            field.beaten[way, place] *= outlook.beaten[way, place]
    if ways == 2:
        field.spread[LOW, NO_LOW] *= outlook.spread[LOW, NO_LOW]


@part
def _size(cards: int) -> int:
    size = 0
    for suit in range(4):
        size += SIZE[in_suit(cards, suit)]
    return size


@part
def _mix_of(chart: Chart, cards: int) -> tuple[int, int]:
    mix = size = 0
    for suit in range(4):
        ranks = in_suit(cards, suit)
        while ranks:
            mix, size = chart.next[mix, _lowest(ranks)], size + 1
            ranks &= ranks - 1
    return mix, size


@part
def _lowest(ranks: int) -> int:
    return int(SIZE[(ranks & -ranks) - 1])


@part
def _add_mix(outlook: Outlook, mix: int, weight: float) -> None:
    outlook.mixes[outlook.parts], outlook.weights[outlook.parts] = mix, weight
    outlook.parts += weight != 0


@summing_part
def _add_up(outlook: Outlook, chart: Chart, way: int, grading: int) -> None:
    for place in range(BINS):
        outlook.spread[way, place] = 0
    for listed in range(outlook.parts):
        mix, weight = outlook.mixes[listed], outlook.weights[listed]
        if mix >= OPEN_MIXES:
            _add_grade(outlook, way, chart.grade[grading, mix - OPEN_MIXES], weight * CERTAIN)
            continue
        for place in range(BINS):
            outlook.spread[way, place] += weight * np.float32(chart.spread[grading, mix, place])
    total = np.float32(0)
    for place in range(BINS):
        outlook.spread[way, place] = max(outlook.spread[way, place], np.float32(0))
        total += outlook.spread[way, place]
    each = np.float32(1) / total
    for place in range(BINS):
        outlook.spread[way, place] *= each


@part
def _add_grade(outlook: Outlook, way: int, grade: float, weight: float) -> None:
    below = int(grade)
    outlook.spread[way, below] += weight * (below + 1 - grade)
    outlook.spread[way, below + 1] += weight * (grade - below)


@summing_part
def _fill_spreads(outlook: Outlook, chart: Chart, state: State, held: int, seen: int) -> None:
    """Add up the mixes that are listed in the outlook, and allow for flushes."""
    for way in range(ways_of(state)):
        grading = EIGHT_LOWS if way else ANY_LOWS if state.setup.variant == RAZZ else HIGH_HANDS
        _add_up(outlook, chart, way, grading)
    outlook.flush = 0
    if state.setup.variant != RAZZ:
        _add_flushes(outlook, chart, held, _out_for_flushes(state, held, seen))
    for way in range(ways_of(state)):
        total = np.float32(0)
        for place in range(BINS):
            total += outlook.spread[way, place]
            outlook.beaten[way, place] = total - np.float32(0.5) * outlook.spread[way, place]
    outlook.beaten[LOW, NO_LOW] = 0


@part
def _out_for_flushes(state: State, held: int, seen: int) -> int:
    """Return the cards that cannot come to make a flush with `held`.

    Heads-up on seventh street, a player's down cards do not count against his opponent's flush.
    His features then depend only on his ranks and his own flush, which `late.py` relies on.
    """
    is_last_duel = state.street == 7 and SEAT_COUNT[state.live] == 2
    return up_cards(state) | held if is_last_duel else seen


@summing_part
def _add_flushes(outlook: Outlook, chart: Chart, held: int, seen: int) -> None:
    to_come, unseen = 7 - _size(held), 52 - _size(seen)
    chance = likeliest = 0.0
    ranks = 0
    for suit in range(4):
        suited, live = in_suit(held, suit), 13 - SIZE[in_suit(seen, suit)]
        ways = 0.0
        for drawn in range(max(0, 5 - SIZE[suited]), to_come + 1):
            ways += _CHOOSE[live, drawn] * _CHOOSE[unseen - live, to_come - drawn]
        chance += ways / _CHOOSE[unseen, to_come]
        if ways > likeliest:
            likeliest, ranks = ways, suited
    if not chance:
        return
    most, filled = VALUES, 0
    while SIZE[ranks] < 5:
        ranks, most, filled = ranks | 1 << _TYPICAL_RANKS[filled], _BEST_FLUSH, filled + 1
    grade = chart.high_grade[min(FLUSH_VALUE[ranks], most)]
    improved = np.float32(0)
    for place in range(int(grade)):
        improved += outlook.spread[MAIN, place]
        outlook.spread[MAIN, place] *= np.float32(1 - chance)
    _add_grade(outlook, MAIN, grade, float(improved * chance))
    outlook.flush = chance
