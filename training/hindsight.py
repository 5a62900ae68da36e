"""What only the critic is told: the opponents' cards, and what each move has at stake."""

from math import exp, sqrt

import numpy as np

from sevenstud.kernels.arrays import Array
from sevenstud.kernels.compiling import part
from sevenstud.kernels.features.cards import log_odds, win_powers
from sevenstud.kernels.features.chart import NO_LOW, Chart, chart
from sevenstud.kernels.features.chips import (
    added_by,
    behind_after_call,
    stake_of,
    winnable,
    yet_to_act,
)
from sevenstud.kernels.features.layout import ROW, WIDTH, Row, floats
from sevenstud.kernels.features.rows import OUTLOOKS, describe
from sevenstud.kernels.features.spreads import (
    LOW,
    MAIN,
    Outlook,
    empty_field,
    fill_outlook,
    join_field,
    pot_share,
    ways_of,
    wins,
)
from sevenstud.kernels.masks import cards_held, up_cards
from sevenstud.kernels.move_numbers import FOLD, MOVES
from sevenstud.kernels.simulator.state import (
    NOBODY,
    SEAT_COUNT,
    State,
    clockwise_from,
    has,
    paid_by,
)
from training.compiling import uncached_kernel

RIVAL = floats(
    share=2,  # of the player in turn, against him
    ways=2,
    against_board=4,  # his hand against the board that he sees, each way
    against_good_board=3,
    powers=3,
    in_his_range=2,
    grades=6,
    low_chance=1,
    flush=1,
)
HIDDEN = floats(rival=RIVAL, share=2, second=2, best_behind=2, keen_behind=1)
HIDDEN_WIDTH = HIDDEN.itemsize // 4
INPUTS = floats(seen=ROW, hidden=HIDDEN)

# A move's value is what the player will get back from the pot, less what he has yet to put in.
# The critic says how far it is from `base`, in units of `scale`.
SPOT = np.dtype(
    [
        ("base", np.float32, (MOVES,)),
        ("scale", np.float32, (MOVES,)),
        ("worth", np.float32),  # of the decision: the unit of the policy's gains
        ("paid", np.float32),
        ("dead", np.float32),  # what neither he nor `other` put in
        ("seat", np.int32),
        ("other", np.int32),  # his only opponent, or NOBODY
        ("opponents", np.int32),
    ],
    align=True,
)

_GRADES = (10, 20, 30, 39, 47, 54)
_DEEP = 60  # pots, beyond which the chips behind seldom go in


def describe_for_training(states: Array, inputs: Array, spots: Array) -> None:
    """Fill `inputs` with the pro's features, and the hidden ones after them."""
    assert inputs.shape == (len(states), WIDTH + HIDDEN_WIDTH)
    inputs[:] = 0
    _describe_all(inputs.view(INPUTS).reshape(-1), spots, states, chart(), np.zeros(1, OUTLOOKS))


@uncached_kernel
def _describe_all(rows: Array, spots: Array, states: Array, charts: Array, room: Array) -> None:
    for number in range(len(states)):
        row, state = rows[number], states[number]
        rival, second = describe(row.seen, state, charts[0], room[0])
        _describe_hidden(row.hidden, state, charts[0], room[0], rival, second)
        _describe_spot(spots[number], state, row.hidden.share[0], exp(row.seen.sizes.least))


@part
def _describe_hidden(
    row: Row, state: State, chart: Chart, outlooks: Outlook, rival: int, second: int
) -> None:
    ways, waiting, public = ways_of(state), yet_to_act(state), up_cards(state)
    his, field = outlooks.other, outlooks.field
    empty_field(field)
    for seat in range(state.setup.players):
        if seat == state.to_act or not has(state.live, seat):
            continue
        held = cards_held(state, seat, True)
        fill_outlook(his, chart, state, held, public | held)
        join_field(field, his, ways)
        hopes = pot_share(his, outlooks.good_board, ways)
        if seat == rival:
            _describe_rival(row.rival, outlooks, ways)
        elif seat == second:
            row.second[0], row.second[1] = hopes, pot_share(his, outlooks.own, ways)
        if has(waiting, seat):
            row.best_behind[1] = max(row.best_behind[1], min(row.best_behind[0], hopes))
            row.best_behind[0] = max(row.best_behind[0], hopes)
            row.keen_behind += hopes * hopes
    row.share[0] = pot_share(outlooks.own, field, ways)
    row.share[1] = log_odds(row.share[0])


@part
def _describe_rival(row: Row, outlooks: Outlook, ways: int) -> None:
    his = outlooks.other
    row.share[0] = pot_share(outlooks.own, his, ways)
    row.share[1] = log_odds(row.share[0])
    for way in range(ways):
        row.ways[way] = wins(outlooks.own, his, way)
        row.against_board[way] = wins(his, outlooks.board, way)
        row.against_board[2 + way] = log_odds(row.against_board[way])
        row.against_good_board[way] = wins(his, outlooks.good_board, way)
        row.in_his_range[way] = wins(his, outlooks.rival, way)
    row.against_good_board[2] = log_odds(pot_share(his, outlooks.good_board, ways))
    powers = win_powers(his, outlooks.board, MAIN)
    row.powers[0], row.powers[1], row.powers[2] = powers[1], powers[3], powers[4]
    for place, grade in enumerate(_GRADES):
        row.grades[place] = 1 - his.beaten[MAIN, grade]
    row.low_chance = (ways == 2) * (1 - his.spread[LOW, NO_LOW])
    row.flush = his.flush


@part
def _describe_spot(spot: Row, state: State, share: float, least_raise: float) -> None:
    seat, pot = state.to_act, winnable(state) + state.to_call
    behind, stake = behind_after_call(state), float(stake_of(state))
    for move in range(MOVES):
        added = added_by(state, move)
        spot.base[move] = share * pot - state.to_call
        spot.scale[move] = sqrt(max(pot, stake) * (pot + 2.0 * added))
        if state.setup.no_limit:  # The chips behind may yet go in.
            spot.scale[move] *= min(1 + (behind - added) / (pot + 2 * added), _DEEP) ** 0.25
    spot.base[FOLD] = spot.scale[FOLD] = 0
    spot.worth = sqrt(pot * stake)
    if state.setup.no_limit:  # Big pots must not drown the rest.
        spot.worth *= (pot / stake) ** 0.3 * min(1 + behind / pot, _DEEP) ** 0.15
        spot.worth *= sqrt(max(least_raise, 1))
    spot.seat, spot.paid, spot.opponents = seat, paid_by(state, seat), SEAT_COUNT[state.live] - 1
    other = clockwise_from(state.live & ~(1 << seat), 0)
    spot.other = other if spot.opponents == 1 else NOBODY
    spot.dead = state.pot - paid_by(state, seat) - paid_by(state, other)
