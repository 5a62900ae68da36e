"""A whole row of features, from only what the player in turn can see."""

import numpy as np

from sevenstud.kernels.arrays import Array
from sevenstud.kernels.compiling import kernel, part
from sevenstud.kernels.features.cards import (
    describe_board,
    describe_duels,
    describe_hand,
    log_odds,
)
from sevenstud.kernels.features.chart import Chart, chart
from sevenstud.kernels.features.chips import (
    describe_price,
    describe_seats,
    describe_sizes,
    describe_street,
    is_sensible,
    raises_by,
    yet_to_act,
)
from sevenstud.kernels.features.layout import ROW, WIDTH, Row
from sevenstud.kernels.features.spreads import (
    LOW,
    MAIN,
    OUTLOOK,
    Outlook,
    copy,
    empty_field,
    fill_outlook,
    fill_outlook_of_good_start,
    join_field,
    pot_share,
    ways_of,
)
from sevenstud.kernels.masks import cards_held, up_cards
from sevenstud.kernels.move_numbers import MOVES
from sevenstud.kernels.simulator.state import NOBODY, State, has

_HANDS = "own", "board", "good_board", "rival", "good_rival", "second", "good_second", "other"
# Room to work in. `field` is the best of all opponents, and `behind` of those yet to act.
OUTLOOKS = np.dtype([(name, OUTLOOK) for name in (*_HANDS, "field", "behind")], align=True)


def features(states: Array) -> Array:
    rows = np.zeros((len(states), WIDTH), np.float32)
    _describe_all(rows.view(ROW).reshape(-1), states, chart(), np.zeros(1, OUTLOOKS))
    return rows


def sensible_moves(states: Array) -> Array:
    """Return the mask of the moves that the network chooses from."""
    mask = np.empty((len(states), MOVES), np.bool_)
    _mark_sensible(mask, states)
    return mask


@kernel
def _mark_sensible(mask: Array, states: Array) -> None:
    for number in range(len(states)):
        for move in range(MOVES):
            mask[number, move] = is_sensible(states[number], move)


@kernel
def _describe_all(rows: Array, states: Array, charts: Array, outlooks: Array) -> None:
    for number in range(len(states)):
        describe(rows[number], states[number], charts[0], outlooks[0])


@part
def describe(row: Row, state: State, chart: Chart, outlooks: Outlook) -> tuple[int, int]:
    """Fill in a row of zeros. Return the rival, and the second or NOBODY."""
    seat, street, ways = state.to_act, state.street, ways_of(state)
    public, held = up_cards(state), cards_held(state, seat, True)
    seen = public | held
    fill_outlook(outlooks.own, chart, state, held, seen)
    fill_outlook(outlooks.board, chart, state, cards_held(state, seat, False), public)
    fill_outlook_of_good_start(outlooks.good_board, chart, state, seat, public)
    rival, second = _pick_rivals(row, state, chart, outlooks, seen)
    fill_outlook_of_good_start(outlooks.good_rival, chart, state, rival, seen)
    if second != NOBODY:
        fill_outlook_of_good_start(outlooks.good_second, chart, state, second, seen)

    describe_hand(row.hand, state, seat, outlooks.own)
    describe_board(row.own_board, state, seat, public, outlooks.board, outlooks.good_board)
    describe_board(row.rivals_board, state, rival, seen, outlooks.rival, outlooks.good_rival)
    describe_duels(row.main, outlooks, MAIN, second != NOBODY)
    if ways == 2:
        describe_duels(row.low, outlooks, LOW, second != NOBODY)
    describe_price(row.price, state, rival)
    describe_sizes(row.sizes, state)
    describe_seats(row.seats, state, rival, second)
    _describe_shares(row.shares, outlooks, ways, row.price.odds[0])
    describe_street(row.this_street, state, street, rival)
    describe_street(row.last_street, state, street - 1, rival)
    describe_street(row.two_streets_ago, state, street - 2, rival)
    describe_street(row.three_streets_ago, state, street - 3, rival)
    describe_street(row.third_street, state, 3, rival)
    return rival, second


@part
def _pick_rivals(
    row: Row, state: State, chart: Chart, outlooks: Outlook, seen: int
) -> tuple[int, int]:
    """Fill in the field, and pick the two opponents whose betting and boards threaten most."""
    ways, waiting, players = ways_of(state), yet_to_act(state), state.setup.players
    rival = second = NOBODY
    most = next_most = -1.0
    empty_field(outlooks.field)
    empty_field(outlooks.behind)
    for turn in range(1, players):
        seat = (state.to_act + turn) % players
        if not has(state.live, seat):
            continue
        fill_outlook(outlooks.other, chart, state, cards_held(state, seat, False), seen)
        join_field(outlooks.field, outlooks.other, ways)
        threat = 1 - pot_share(outlooks.board, outlooks.other, ways)
        if has(waiting, seat):
            join_field(outlooks.behind, outlooks.other, ways)
            row.seats.better_boards_behind += threat > 0.5
        threat += _threat(state, seat)
        if threat > most:
            copy(outlooks.second, outlooks.rival, ways)
            copy(outlooks.rival, outlooks.other, ways)
            rival, second, most, next_most = seat, rival, threat, most
        elif threat > next_most:
            copy(outlooks.second, outlooks.other, ways)
            second, next_most = seat, threat
    return rival, second


@part
def _threat(state: State, seat: int) -> float:
    """The last to raise comes first. A raise counts for more than a board, and so does a call."""
    has_called = state.bets[state.street - 3, seat] > 0 and not (
        state.street == 3 and state.first[0] == seat
    )
    raises = min(raises_by(state, seat, 3), 3)
    return float(8 * (seat == state.aggressor) + raises + 0.5 * has_called)


@part
def _describe_shares(row: Row, outlooks: Outlook, ways: int, price: float) -> None:
    row.rival[0] = pot_share(outlooks.own, outlooks.rival, ways)
    row.good_rival[0] = pot_share(outlooks.own, outlooks.good_rival, ways)
    row.field[0] = pot_share(outlooks.own, outlooks.field, ways)
    row.rival[1], row.good_rival[1] = log_odds(row.rival[0]), log_odds(row.good_rival[0])
    row.field[1] = log_odds(row.field[0])
    if price:
        row.over_price[0] = row.good_rival[1] - log_odds(price)
        row.over_price[1] = row.field[1] - log_odds(price)
