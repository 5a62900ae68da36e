"""The features that come from the cards."""

from math import log

import numpy as np

from sevenstud.kernels.compiling import part, summing_part
from sevenstud.kernels.features.chart import ACE, BINS, EIGHT, NO_LOW
from sevenstud.kernels.features.layout import Row
from sevenstud.kernels.features.spreads import LOW, MAIN, Outlook, ways_of, wins
from sevenstud.kernels.masks import SIZE, cards_held, count_of, in_suit
from sevenstud.kernels.simulator.state import RAZZ, State, ace_low

_LOW_RANKS = 1 << ACE | (2 << EIGHT) - 1
_BOARD_GRADES = (12, 24, 34, 44, 52)
_HAND_GRADES = (5, 11, 18, 25, 32, 39, 45, 50, 56)
_LOW_GRADES = (36, 51)  # where the sevens begin, and the sixes


@part
def log_odds(chance: float) -> float:
    return log((chance + 0.002) / (1.002 - chance))


@part
def describe_board(
    row: Row, state: State, seat: int, seen: int, any_start: Outlook, good_start: Outlook
) -> None:
    board, door = cards_held(state, seat, False), state.cards[seat, 2]
    earlier = 0
    for place in range(min(state.street, 6) - 2):
        card = state.cards[seat, place + 2]
        row.ranks[place] = _worth(state, card >> 2)
        if earlier >> (card >> 2) & 1:
            row.pairs[place - 1] = 1
        earlier |= 1 << (card >> 2)
    row.door_paired = count_of(board, door >> 2) - 1
    row.door_live = 4 - count_of(seen, door >> 2)
    if state.setup.variant != RAZZ:
        row.door_suited = SIZE[in_suit(board, door & 3)] - 1
        row.suited = _most_suited(board) - 1
    row.lows = SIZE[earlier & _LOW_RANKS]
    row.ace = earlier >> ACE
    for place, grade in enumerate(_BOARD_GRADES):
        row.grades[place] = 1 - any_start.beaten[MAIN, grade]
    if ways_of(state) == 2:
        row.low_chance = 1 - any_start.spread[LOW, NO_LOW]
        row.good_start_low_chance = 1 - good_start.spread[LOW, NO_LOW]


@part
def describe_hand(row: Row, state: State, seat: int, outlook: Outlook) -> None:
    held = cards_held(state, seat, True)
    pairs = most = ranks = 0
    for rank in range(13):
        count = row.by_rank[rank] = count_of(held, rank)
        ranks |= (count > 0) << rank
        most = max(most, count)
        if count > 1:
            pairs += 1
            row.top_pair = max(row.top_pair, _worth(state, rank))
    row.made[0], row.made[1], row.made[2] = pairs > 0, pairs > 1, most > 2
    row.made[3] = most > 3 or (most > 2 and pairs > 1)
    first, second = state.cards[seat, 0] >> 2, state.cards[seat, 1] >> 2
    door = state.cards[seat, 2] >> 2
    row.hole[0] = max(_worth(state, first), _worth(state, second))
    row.hole[1] = min(_worth(state, first), _worth(state, second))
    row.hole_paired = first == second
    row.hole_pairs_door = door in (first, second)
    if state.setup.variant != RAZZ:
        row.suited, row.flush_chance = _most_suited(held) - 1, outlook.flush
    row.lows = SIZE[ranks & _LOW_RANKS]
    for place, grade in enumerate(_HAND_GRADES):
        row.grades[place] = 1 - outlook.beaten[MAIN, grade]
    if ways_of(state) == 2:
        row.low_grades[0] = 1 - outlook.spread[LOW, NO_LOW]
        for place, grade in enumerate(_LOW_GRADES):
            row.low_grades[1 + place] = 1 - outlook.beaten[LOW, grade]


@part
def describe_duels(row: Row, outlooks: Outlook, way: int, has_second: bool) -> None:
    own, board, good_board = outlooks.own, outlooks.board, outlooks.good_board
    rival, good_rival = outlooks.rival, outlooks.good_rival
    row.rival[0], row.good_rival[0] = wins(own, rival, way), wins(own, good_rival, way)
    row.own_board[0], row.field[0] = wins(own, board, way), wins(own, outlooks.field, way)
    row.rival[1], row.good_rival[1] = log_odds(row.rival[0]), log_odds(row.good_rival[0])
    row.own_board[1], row.field[1] = log_odds(row.own_board[0]), log_odds(row.field[0])
    powers, good_powers = win_powers(own, rival, way), win_powers(own, good_rival, way)
    for place in range(4):
        row.rival_powers[place] = powers[place]
    for place in range(3):
        row.good_rival_powers[place] = good_powers[place]
    row.rival_air = powers[4]
    row.own_good_board = wins(own, good_board, way)
    row.boards[0], row.boards[1] = wins(board, rival, way), wins(board, good_rival, way)
    row.boards[2], row.boards[3] = wins(good_board, rival, way), wins(good_board, good_rival, way)
    row.behind[0] = wins(own, outlooks.behind, way)
    row.behind[1] = wins(board, outlooks.behind, way)
    if has_second:
        row.second[0] = 1 - wins(own, outlooks.second, way)
        row.second[1] = 1 - wins(own, outlooks.good_second, way)
        row.second[2] = 1 - wins(rival, outlooks.second, way)


@summing_part
def win_powers(mine: Outlook, his: Outlook, way: int) -> tuple[float, ...]:
    """Return the chances of beating 2, 4, 8 and 16 such hands, and of losing to each of 4."""
    two = four = eight = sixteen = air = np.float32(0)
    for place in range(BINS):
        chance, beaten = mine.spread[way, place], his.beaten[way, place]
        squared, lost = beaten * beaten, np.float32(1) - beaten
        fourth = squared * squared
        two += chance * squared
        four += chance * fourth
        eight += chance * fourth * fourth
        sixteen += chance * fourth * fourth * fourth * fourth
        air += chance * lost * lost * lost * lost
    return float(two), float(four), float(eight), float(sixteen), float(air)


@part
def _worth(state: State, rank: int) -> float:
    return (13 - (ace_low(4 * rank) >> 2) if state.setup.variant == RAZZ else rank + 1) / 13


@part
def _most_suited(cards: int) -> int:
    most = 0
    for suit in range(4):
        most = max(most, SIZE[in_suit(cards, suit)])
    return most
