"""The features that come from the chips and the betting. Amounts are ratios, held within the
range that training covers."""

from math import log, log1p

from sevenstud.kernels.compiling import part
from sevenstud.kernels.features.layout import Row
from sevenstud.kernels.numbering import BIG_RAISE, MOVES, RAISE, STAY
from sevenstud.kernels.simulator.state import (
    CALLS,
    CHECKS,
    MASKED,
    NO_CAP,
    RAISES,
    SEAT_COUNT,
    Table,
    has,
    paid_by,
)

_MOST_MOVES = 3  # of one kind, that are told apart
_DEEP = 12  # big bets, beyond which a stack no longer matters in fixed limit


@part
def stake_of(table: Table) -> int:
    """Return the big bet, or in no limit an amount that stands to the antes much as it would."""
    setup = table.setup
    return int(2 * (setup.ante + setup.bring_in) if setup.no_limit else setup.big_bet)


@part
def winnable(table: Table) -> int:
    """Return the part of the pot that the player in turn has the chips to win."""
    most, pot = table.setup.starting[table.to_act], 0
    for seat in range(table.setup.players):
        pot += min(paid_by(table, seat), most)
    return pot


@part
def behind_after_call(table: Table) -> int:
    """Return how much more could still go in from the player in turn, and be matched."""
    seat, deepest = table.to_act, 0
    for other in range(table.setup.players):
        if other != seat and has(table.live, other):
            deepest = max(deepest, table.setup.starting[other])
    most = min(table.setup.starting[seat], deepest)
    return int(max(0, most - paid_by(table, seat) - table.to_call))


@part
def has_acted(table: Table, seat: int) -> bool:
    counts, row = table.counts, table.street - 3
    return bool(counts[row, seat, CHECKS] | counts[row, seat, CALLS] | counts[row, seat, RAISES])


@part
def yet_to_act(table: Table) -> int:
    """Return the opponents who will have a turn on this street, even if nobody raises."""
    seats, row = 0, table.street - 3
    for seat in range(table.setup.players):
        owes = table.bets[row, seat] < table.totals[STAY] or not has_acted(table, seat)
        if seat != table.to_act and has(table.live, seat) and table.stacks[seat] and owes:
            seats |= 1 << seat
    return seats


@part
def raises_by(table: Table, seat: int, since: int) -> int:
    """Return how often a player has bet or raised, from one street on."""
    raises = 0
    for row in range(since - 3, table.street - 2):
        raises += table.counts[row, seat, RAISES]
    return raises


@part
def describe_price(row: Row, table: Table, rival: int) -> None:
    setup, stake, to_call = table.setup, stake_of(table), table.to_call
    pot = winnable(table) + to_call
    row.street[table.street - 3] = row.variant[setup.variant] = 1
    row.no_limit = setup.no_limit
    row.ante, row.bring_in = min(setup.ante / stake, 0.6), setup.bring_in / stake
    row.small_bet = 0.5 if setup.no_limit else max(setup.small_bet / stake, 0.2)
    row.pot = log(min(max(pot / stake, 0.1), 300))
    row.side_pot = 1 - pot / (table.pot + to_call)
    row.odds[0], row.odds[1] = to_call / pot, to_call > 0
    for move in range(MOVES - 1, RAISE - 1, -1):
        if table.totals[move] != MASKED:
            row.may_raise = 1
            row.raise_size = log1p(min((table.totals[move] - table.totals[STAY]) / pot, 4))
    row.may_raise_big = table.totals[BIG_RAISE] != MASKED and not setup.no_limit
    row.open_pair = setup.open_pair and table.street == 3
    raises = moves = 0
    for seat in range(setup.players):
        raises += raises_by(table, seat, table.street)
        moves += has_acted(table, seat)
    raises += table.street == 3 and moves > 0 and setup.bring_in == setup.small_bet
    for place in range(2):
        row.raises_left[place] = setup.cap == NO_CAP or setup.cap - raises > place + 1
    row.must_open = table.street == 3 and not moves
    deep = 200.0 * pot if setup.no_limit else _DEEP * stake
    behind = min(behind_after_call(table), deep)
    row.behind_in_pots[0], row.behind_in_pots[1] = (
        log1p(min(behind / pot, 60)),
        min(behind / pot, 2),
    )
    row.behind_in_bets[0], row.behind_in_bets[1] = min(behind / stake, 6), min(behind / stake, 1.5)
    row.own_stack = min((table.stacks[table.to_act] - to_call) / pot, 1)
    row.rivals_stack = log1p(min(min(table.stacks[rival], behind) / pot, 60))


@part
def describe_seats(row: Row, table: Table, rival: int, second: int) -> None:
    seat, players, now = table.to_act, table.setup.players, table.street - 3
    waiting, first = yet_to_act(table), table.first[now]
    row.dealt_in = log(players - 1)
    row.opponents[0], row.opponents[1] = SEAT_COUNT[table.live] - 2, second >= 0
    row.yet_to_act[0], row.yet_to_act[1] = SEAT_COUNT[waiting], waiting != 0
    for other in range(players):
        if other != seat and has(table.live, other):
            row.all_in += not table.stacks[other]
            row.callers += table.counts[now, other, CALLS] > 0 and not has(waiting, other)
    row.rival_is_behind = (rival - first) % players > (seat - first) % players
    row.rival_has_acted = has_acted(table, rival)
    row.rival_all_in = not table.stacks[rival]
    row.rival_is_aggressor, row.is_aggressor = table.aggressor == rival, table.aggressor == seat
    if second >= 0:
        row.second_raises[0] = min(raises_by(table, second, table.street), _MOST_MOVES)
        row.second_raises[1] = min(raises_by(table, second, 3), _MOST_MOVES)
        for street in range(now + 1):
            row.second_calls += table.counts[street, second, CALLS] > 0
        row.second_has_acted = has_acted(table, second)


@part
def describe_street(row: Row, table: Table, street: int, rival: int) -> None:
    if street < 3:
        return
    seat, then = table.to_act, street - 3
    for kind in range(3):
        row.own[kind] = min(table.counts[then, seat, kind], _MOST_MOVES)
        row.rivals[kind] = min(table.counts[then, rival, kind], _MOST_MOVES)
    raises = most = 0
    pot_before = table.pot + table.setup.bring_in * (street == 3)
    for other in range(table.setup.players):
        raises += table.counts[then, other, RAISES] * (other not in (seat, rival))
        most = max(most, min(table.bets[then, other], table.setup.starting[seat]))
        for later in range(then, table.street - 2):
            pot_before -= table.bets[later, other]
    row.others_raises = min(raises, _MOST_MOVES)
    row.was_first = (table.first[then] == seat) - (table.first[then] == rival)
    row.size = log1p(min(most / max(pot_before, 1), 60))
