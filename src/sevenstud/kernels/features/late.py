"""The features for a late street with two players left.

On seventh street they follow from the ranks of the player's cards and his flush, and not from
their order or their other suits. So a few hundred rows answer for all 40,000 holdings.
"""

from math import log

import numpy as np

from sevenstud.kernels.arrays import Array
from sevenstud.kernels.compiling import kernel, part
from sevenstud.kernels.features.chart import Chart, chart
from sevenstud.kernels.features.layout import LATE_ROW, LATE_WIDTH, Row
from sevenstud.kernels.features.rows import OUTLOOKS, describe
from sevenstud.kernels.features.showdowns import board_values, count_showdowns, values_of
from sevenstud.kernels.features.spreads import Outlook
from sevenstud.kernels.lookups import BIT, CATEGORY
from sevenstud.kernels.masks import cards_held, flush_value, ranks_key, up_cards, worths
from sevenstud.kernels.simulator.state import HILO, RAZZ, State
from sevenstud.ranking import Category

_WORST_FLUSH = int(np.searchsorted(CATEGORY, Category.FLUSH))


def late_features(states: Array) -> Array:
    rows = np.zeros((len(states), LATE_WIDTH), np.float32)
    records = rows.view(LATE_ROW).reshape(-1)
    _describe_all(records, states, chart(), board_values(), np.zeros(1, OUTLOOKS))
    return rows


def alike_on_seventh(states: Array, holdings: Array) -> tuple[Array, Array]:
    """Group the holdings that have the same features in one state, on seventh street.

    Return a row of each group, and each row's group.
    """
    keys = np.empty(len(holdings), np.int64)
    _find_keys(keys, states, BIT[holdings].sum(axis=1))
    _, rows, groups = np.unique(keys, return_index=True, return_inverse=True)
    return rows, groups


@kernel
def _find_keys(keys: Array, states: Array, down_cards: Array) -> None:
    board = cards_held(states[0], states[0].to_act, False)
    for row in range(len(keys)):
        held = board | down_cards[row]
        keys[row] = ranks_key(held) | (states[0].setup.variant != RAZZ) * flush_value(held) << 32


@kernel
def _describe_all(rows: Array, states: Array, charts: Array, boards: Array, room: Array) -> None:
    for number in range(len(states)):
        _describe(rows[number], states[number], charts[0], boards, room[0])


@part
def _describe(row: Row, state: State, chart: Chart, boards: Array, outlooks: Outlook) -> None:
    rival, _ = describe(row.usual, state, chart, outlooks)
    if state.street == 7:
        hand, seat, public = row.usual.hand, state.to_act, up_cards(state)
        hand.hole[0] = hand.hole[1] = hand.hole_paired = hand.hole_pairs_door = hand.suited = 0
        seen = public | cards_held(state, seat, True)
        _describe_standing(row.against_rival, state, boards, rival, seen, outlooks.rival.flush)
        _describe_standing(row.against_own_board, state, boards, seat, public, outlooks.board.flush)


@part
def _describe_standing(
    row: Row, state: State, boards: Array, seat: int, seen: int, flush_chance: float
) -> None:
    """Ranks are counted exactly. A flush is taken to be as likely with any ranks."""
    variant, held = state.setup.variant, cards_held(state, state.to_act, True)
    main, low = worths(variant, ranks_key(held), flush_value(held))
    his = values_of(state, cards_held(state, seat, False), boards)
    counts = count_showdowns(state, his[0], seen, main, low)
    total, wins, ties, low_wins, low_ties, scoops, scooped = counts
    each = (1 - flush_chance * (main < _WORST_FLUSH)) / total
    _describe_way(row.main, wins * each, ties * each)
    if variant == HILO:
        _describe_way(row.low, low_wins / total, low_ties / total)
        row.scoops[0], row.scoops[1] = scoops * each, _log(1 - scoops * each)
        row.scooped[0], row.scooped[1] = scooped / total, _log(scooped / total)


@part
def _describe_way(row: Array, wins: float, ties: float) -> None:
    row[0], row[1], row[2], row[3] = wins, ties, _log(wins), _log(1 - wins - ties)


@part
def _log(chance: float) -> float:
    return log(chance + 0.0003)
