"""Playing on from the middle of a hand, with each player's cards chosen beforehand.

A *plan* has seven cards for each live seat, so a player gets the same ones whoever else folds.
Where the deck cannot go round, some last cards are UNKNOWN.
"""

import numpy as np

from sevenstud.kernels.compiling import kernel, part
from sevenstud.kernels.numbering import FOLD
from sevenstud.kernels.rng import advance, split
from sevenstud.kernels.simulator.betting import move, open_round
from sevenstud.kernels.simulator.showdown import divide, return_uncalled, settle
from sevenstud.kernels.simulator.state import SEAT_COUNT, UNKNOWN, Table, has
from sevenstud.kernels.tables import Array

_POT = 2 * 840  # Each half splits evenly among any number of players.
_RUN_OUTS = 24


@kernel
def play_on(
    tables: Array, plans: Array, actions: Array, totals: Array, seat: int, done: Array, luck: Array
) -> None:
    """Make a move at each table. One is `done` once it is known what `seat` wins there.

    `luck` is what any new cards added to his part of the pot. On average that is nothing.
    """
    for row in range(len(tables)):
        table = tables[row]
        goes_on = move(table, actions[row] == FOLD, totals[row])
        done[row], luck[row] = not has(table.live, seat), 0
        if done[row] or goes_on:
            continue
        to_come = SEAT_COUNT[table.live] * (7 - table.street)
        is_open = SEAT_COUNT[table.live] > 1 and 0 < to_come <= 52 - table.dealt
        before = _prospects(table, seat) if is_open else 0.0
        done[row] = not _next_round(table, plans[row])
        if is_open:
            luck[row] = table.pot * (_prospects(table, seat) - before)
        if done[row]:
            settle(table)


@kernel
def run_out(tables: Array, plans: Array, seat: int, shares: Array) -> None:
    """Deal the rest with no betting, and fill in a seat's share of a pot that all contest."""
    for row in range(len(tables)):
        while tables[row].street < 7:
            _deal_street(tables[row], plans[row])
        shares[row] = _share_of(tables[row], seat)


@kernel
def try_cards(tables: Array, seat: int, place: int, shown: int, sums: Array, counts: Array) -> None:
    """Add up a seat's shares with each card at one place, in hands that have been run out.

    A card of the set `shown` is tried as though it were live, unless it is his own.
    """
    for row in range(len(tables)):
        table = tables[row]
        dealt, taken = table.cards[seat, place], 0
        if dealt == UNKNOWN:
            continue
        for other in range(table.setup.players):
            held = _held(table, other)
            taken |= held if other == seat else held & ~shown
        for card in range(52):
            if card == dealt or not taken >> card & 1:
                table.cards[seat, place] = card
                sums[card] += _share_of(table, seat)
                counts[card] += 1
        table.cards[seat, place] = dealt


@part
def _prospects(table: Table, seat: int) -> float:
    """Estimate a seat's share at a showdown, from run-outs that owe nothing to the plan."""
    held = left = 0
    for other in range(table.setup.players):
        held |= _held(table, other)
    for card in range(52):
        if not held >> card & 1:
            table.deck[left] = card
            left += 1
    state, total = table.shuffle + np.uint64(table.street), 0.0
    tries = _RUN_OUTS if table.street < 7 else 1
    for _ in range(tries):
        top = left
        for other in range(table.setup.players):
            for place in range(table.street, 7 * has(table.live, other)):
                state, fraction = advance(state)
                drawn, top = split(fraction, top)[0], top - 1
                table.deck[drawn], table.deck[top] = table.deck[top], table.deck[drawn]
                table.cards[other, place] = table.deck[top]
        total += _share_of(table, seat)
    table.cards[:, table.street :] = UNKNOWN
    table.won[:] = 0
    return total / tries


@part
def _held(table: Table, seat: int) -> int:
    cards = 0
    for place in range(7):
        card = table.cards[seat, place]
        card = table.common if card == UNKNOWN else card
        if card != UNKNOWN:
            cards |= 1 << card
    return cards


@part
def _share_of(table: Table, seat: int) -> float:
    table.won[seat] = 0
    divide(table, _POT, table.live)
    return float(table.won[seat] / _POT)


@part
def _next_round(table: Table, plan: Array) -> bool:
    return_uncalled(table)
    while table.street < 7 and SEAT_COUNT[table.live] > 1:
        _deal_street(table, plan)
        if SEAT_COUNT[table.with_chips] > 1:  # R13
            open_round(table)
            return True
    return False


@part
def _deal_street(table: Table, plan: Array) -> None:
    place = table.street
    table.street += 1
    if 52 - table.dealt < SEAT_COUNT[table.live]:  # R3
        table.common = _spare(table, plan, (1 << table.setup.players) - 1, 0)
        return
    borrowed = 0
    for seat in range(table.setup.players):
        if has(table.live, seat):
            card = plan[seat, place]
            if card == UNKNOWN:
                card = _spare(table, plan, ~table.live, borrowed)
                borrowed += 1
            table.cards[seat, place] = card
            table.dealt += 1


@part
def _spare(table: Table, plan: Array, seats: int, skipped: int) -> int:
    """Return a card that was planned for one of `seats` and not dealt, after skipping some."""
    for seat in range(table.setup.players):
        for place in range(7):
            if has(seats, seat) and plan[seat, place] != table.cards[seat, place]:
                if not skipped:
                    return int(plan[seat, place])
                skipped -= 1
    return UNKNOWN
