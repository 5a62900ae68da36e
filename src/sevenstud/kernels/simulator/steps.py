"""Moving many tables on, from the antes to the payout and round again."""

from sevenstud.kernels.compiling import kernel, part
from sevenstud.kernels.numbering import FOLD
from sevenstud.kernels.simulator.betting import move, open_round
from sevenstud.kernels.simulator.dealing import deal_street, draw, gather
from sevenstud.kernels.simulator.showdown import return_uncalled, settle
from sevenstud.kernels.simulator.state import MASKED, NOBODY, SEAT_COUNT, STREETS, Table, paid_by
from sevenstud.kernels.tables import Array


@kernel
def deal_hands(tables: Array, setups: Array) -> None:
    """Begin a hand at each table. In each setup two players must have more than the ante."""
    for row in range(len(tables)):
        _begin(tables[row], setups[row])


@kernel
def find_totals(tables: Array, actions: Array, count: int, totals: Array) -> int:
    """Fill in each action's street total. Return the first table that has no such move, or -1."""
    for row in range(len(tables)):
        action = actions[row]
        if not 0 <= action < count or tables[row].totals[action] == MASKED:
            return row
        totals[row] = tables[row].totals[action]
    return -1


@kernel
def step(
    tables: Array, setups: Array, actions: Array, totals: Array, nets: Array, done: Array
) -> None:
    """Make a move at each table. Where it ends a hand, fill in the nets and deal from `setups`.

    In no limit a raise may have any legal total, and not only its action's.
    """
    for row in range(len(tables)):
        table = tables[row]
        goes_on = move(table, actions[row] == FOLD, totals[row]) or _next_round(table)
        done[row] = not goes_on
        if not goes_on:
            settle(table)
            for seat in range(table.setup.players):
                nets[row, seat] = table.won[seat] - paid_by(table, seat)
            _begin(table, setups[row])


@kernel
def read_turns(tables: Array, to_act: Array, mask: Array) -> None:
    for row in range(len(tables)):
        to_act[row] = tables[row].to_act
        for action in range(mask.shape[1]):
            mask[row, action] = tables[row].totals[action] != MASKED


@kernel
def finish_shuffles(tables: Array) -> None:
    """Put each whole deck in the order in which it will be dealt. The tables must be copies."""
    for row in range(len(tables)):
        while tables[row].dealt < 52:
            draw(tables[row])


@part
def _begin(table: Table, setup: Table) -> None:
    table.setup = setup
    table.street = table.pot = table.with_chips = 0
    table.live = (1 << setup.players) - 1
    table.aggressor = NOBODY
    for seat in range(setup.players):
        ante = min(setup.ante, setup.starting[seat])  # R4
        table.stacks[seat] = setup.starting[seat] - ante
        table.pot += ante
        table.with_chips |= (table.stacks[seat] > 0) << seat
        for row in range(STREETS):
            table.bets[row, seat] = 0
            for kind in range(3):
                table.counts[row, seat, kind] = 0
    for row in range(STREETS):
        table.first[row] = NOBODY
    gather(table)
    deal_street(table)
    open_round(table)


@part
def _next_round(table: Table) -> bool:
    """Deal until someone must decide. Return False if the hand is over."""
    return_uncalled(table)
    while table.street < 7 and SEAT_COUNT[table.live] > 1:
        deal_street(table)
        if SEAT_COUNT[table.with_chips] > 1:  # R13
            open_round(table)
            return True
    return False
