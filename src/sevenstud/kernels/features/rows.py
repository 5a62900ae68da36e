"""A whole row of features, from only what the player in turn can see."""

import numpy as np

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
    describe_street,
    raises_by,
    yet_to_act,
)
from sevenstud.kernels.features.layout import ROW, WIDTH, Row
from sevenstud.kernels.features.spreads import (
    LOW,
    MAIN,
    OUTLOOK,
    Outlook,
    cards_held,
    copy,
    empty_field,
    foresee,
    foresee_good_start,
    join_field,
    pot_share,
    ways_of,
)
from sevenstud.kernels.numbering import FOLD
from sevenstud.kernels.simulator.state import MASKED, NOBODY, Table, has
from sevenstud.kernels.tables import Array

_HANDS = "own", "board", "good_board", "rival", "good_rival", "second", "good_second", "other"
# Room to work in. `field` is the best of all opponents, and `behind` of those yet to act.
OUTLOOKS = np.dtype([(name, OUTLOOK) for name in (*_HANDS, "field", "behind")], align=True)


def features(tables: Array) -> Array:
    rows = np.zeros((len(tables), WIDTH), np.float32)
    _describe_all(rows.view(ROW).reshape(-1), tables, chart(), np.zeros(1, OUTLOOKS))
    return rows


def sensible_moves(tables: Array) -> Array:
    """Return the mask of legal moves, less a fold where a check is free."""
    mask = tables["totals"] != MASKED
    mask[:, FOLD] &= tables["to_call"] > 0
    return np.asarray(mask)


@kernel
def _describe_all(rows: Array, tables: Array, charts: Array, outlooks: Array) -> None:
    for number in range(len(tables)):
        describe(rows[number], tables[number], charts[0], outlooks[0])


@part
def up_cards(table: Table) -> int:
    cards = 0
    for seat in range(table.setup.players):
        cards |= cards_held(table, seat, False)
    return cards


@part
def describe(row: Row, table: Table, chart: Chart, outlooks: Outlook) -> tuple[int, int]:
    """Fill in a row of zeros. Return the rival, and the second or NOBODY."""
    seat, street, ways = table.to_act, table.street, ways_of(table)
    public, held = up_cards(table), cards_held(table, seat, True)
    seen = public | held
    foresee(outlooks.own, chart, table, held, seen)
    foresee(outlooks.board, chart, table, cards_held(table, seat, False), public)
    foresee_good_start(outlooks.good_board, chart, table, seat, public)
    rival, second = _size_up_opponents(row, table, chart, outlooks, seen)
    foresee_good_start(outlooks.good_rival, chart, table, rival, seen)
    if second != NOBODY:
        foresee_good_start(outlooks.good_second, chart, table, second, seen)

    describe_hand(row.hand, table, seat, outlooks.own)
    describe_board(row.own_board, table, seat, public, outlooks.board, outlooks.good_board)
    describe_board(row.rivals_board, table, rival, seen, outlooks.rival, outlooks.good_rival)
    describe_duels(row.main, outlooks, MAIN, second != NOBODY)
    if ways == 2:
        describe_duels(row.low, outlooks, LOW, second != NOBODY)
    describe_price(row.price, table, rival)
    describe_seats(row.seats, table, rival, second)
    _describe_shares(row.shares, outlooks, ways, row.price.odds[0])
    describe_street(row.this_street, table, street, rival)
    describe_street(row.last_street, table, street - 1, rival)
    describe_street(row.two_streets_ago, table, street - 2, rival)
    describe_street(row.three_streets_ago, table, street - 3, rival)
    describe_street(row.third_street, table, 3, rival)
    return rival, second


@part
def _size_up_opponents(
    row: Row, table: Table, chart: Chart, outlooks: Outlook, seen: int
) -> tuple[int, int]:
    """Fill in the field, and pick the two opponents whose betting and boards threaten most."""
    ways, waiting, players = ways_of(table), yet_to_act(table), table.setup.players
    rival = second = NOBODY
    most = next_most = -1.0
    empty_field(outlooks.field)
    empty_field(outlooks.behind)
    for turn in range(1, players):
        seat = (table.to_act + turn) % players
        if not has(table.live, seat):
            continue
        foresee(outlooks.other, chart, table, cards_held(table, seat, False), seen)
        join_field(outlooks.field, outlooks.other, ways)
        threat = 1 - pot_share(outlooks.board, outlooks.other, ways)
        if has(waiting, seat):
            join_field(outlooks.behind, outlooks.other, ways)
            row.seats.better_boards_behind += threat > 0.5
        threat += _keenness(table, seat)
        if threat > most:
            copy(outlooks.second, outlooks.rival, ways)
            copy(outlooks.rival, outlooks.other, ways)
            rival, second, most, next_most = seat, rival, threat, most
        elif threat > next_most:
            copy(outlooks.second, outlooks.other, ways)
            second, next_most = seat, threat
    return rival, second


@part
def _keenness(table: Table, seat: int) -> float:
    """The last to raise comes first. A raise counts for more than a board, and so does a call."""
    has_called = table.bets[table.street - 3, seat] > 0 and not (
        table.street == 3 and table.first[0] == seat
    )
    raises = min(raises_by(table, seat, 3), 3)
    return float(8 * (seat == table.aggressor) + raises + 0.5 * has_called)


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
