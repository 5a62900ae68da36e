"""One round of betting: the legal moves, and what a move does."""

from sevenstud.kernels.compiling import part
from sevenstud.kernels.numbering import ALL_IN, BIG_RAISE, FOLD, MOVES, POT_SIZES, RAISE, STAY
from sevenstud.kernels.simulator.dealing import opener, pair_showing
from sevenstud.kernels.simulator.state import (
    CALLS,
    CHECKS,
    HIGH,
    LOWEST_SEAT,
    MASKED,
    MOST_COUNTED,
    NO_CAP,
    NOT_YET,
    RAISES,
    SEAT_COUNT,
    Table,
    clockwise_from,
    has,
)


@part
def open_round(table: Table) -> None:
    setup, street = table.setup, table.street
    table.amount = table.full_bet = table.full_bets = 0
    table.step = table.big_step = setup.big_bet if street > 4 else setup.small_bet
    if street == 4 and setup.open_pair and setup.variant == HIGH and pair_showing(table):  # R21
        table.big_step = setup.big_bet
    for seat in range(setup.players):
        table.faced[seat] = NOT_YET
    due = opener(table)
    table.waiting = table.with_chips
    table.to_act = table.first[street - 3] = clockwise_from(table.waiting, due)  # R8, R14
    _offer(table)
    if street == 3 and table.to_act == due:  # R5
        table.totals[FOLD] = MASKED


@part
def move(table: Table, folds: bool, total: int) -> bool:
    """Fold, or put in up to `total` on this street. Return whether the round goes on."""
    seat, row = table.to_act, table.street - 3
    table.waiting &= ~(1 << seat)
    if folds:
        table.live &= ~(1 << seat)
        table.with_chips &= ~(1 << seat)
    else:
        _pay(table, seat, total)
    table.faced[seat] = table.amount
    if not table.waiting or SEAT_COUNT[table.live] == 1:
        return False
    is_alone = SEAT_COUNT[table.with_chips] == 1
    if is_alone and table.bets[row, LOWEST_SEAT[table.waiting]] == table.amount:  # R13
        return False
    table.to_act = clockwise_from(table.waiting, seat)
    _offer(table)
    return True


@part
def _pay(table: Table, seat: int, total: int) -> None:
    setup, row = table.setup, table.street - 3
    paid = total - table.bets[row, seat]
    kind = RAISES if paid > table.to_call else CALLS if paid else CHECKS
    if kind == RAISES:
        _raise_price(table, total)
        table.waiting = table.with_chips & ~(1 << seat)
        table.aggressor = seat
    elif table.street == 3 and not table.amount:
        table.amount = setup.bring_in  # R9
        if not setup.no_limit and setup.bring_in == setup.small_bet:  # R7
            table.full_bet, table.full_bets = setup.bring_in, 1
    table.counts[row, seat, kind] = min(table.counts[row, seat, kind] + 1, MOST_COUNTED)
    table.bets[row, seat] = total
    table.stacks[seat] -= paid
    table.pot += paid
    if not table.stacks[seat]:
        table.with_chips &= ~(1 << seat)


@part
def _raise_price(table: Table, total: int) -> None:
    if table.setup.no_limit:  # R11
        table.step = max(table.step, total - table.amount)
    else:  # R10
        added = total - table.full_bet
        must_complete = table.street == 3 and not table.full_bets
        if added >= table.step or (2 * added >= table.step and not must_complete):
            table.full_bet = total
            table.full_bets += 1
            if added == table.big_step:
                table.step = table.big_step
    table.amount = total


@part
def _offer(table: Table) -> None:
    """Work out the moves of the player in turn."""
    seat, row = table.to_act, table.street - 3
    bet = table.bets[row, seat]
    all_in = bet + table.stacks[seat]
    to_beat = table.setup.bring_in if table.street == 3 and not table.amount else table.amount
    table.totals[FOLD] = bet
    table.totals[STAY] = min(to_beat, all_in)
    table.to_call = table.totals[STAY] - bet
    for number in range(RAISE, MOVES):
        table.totals[number] = MASKED
    cover = 0
    for other in range(table.setup.players):
        if other != seat and has(table.live, other):
            cover = max(cover, table.stacks[other] + table.bets[row, other])
    if min(all_in, cover) <= to_beat:  # R12
        return
    if table.setup.no_limit:
        _offer_no_limit(table, all_in)
    else:
        _offer_fixed_limit(table, all_in, to_beat)


@part
def _offer_fixed_limit(table: Table, all_in: int, to_beat: int) -> None:
    setup, faced = table.setup, table.faced[table.to_act]
    small = table.full_bet + table.step
    if (setup.cap != NO_CAP and table.full_bets == setup.cap) or small <= to_beat:
        return
    completed_since = table.street == 3 and faced < setup.small_bet <= table.amount
    if faced != NOT_YET and 2 * (table.amount - faced) < table.step and not completed_since:
        return  # R10
    table.totals[RAISE] = min(small, all_in)
    if all_in > small and table.big_step > table.step:
        table.totals[BIG_RAISE] = min(table.full_bet + table.big_step, all_in)


@part
def _offer_no_limit(table: Table, all_in: int) -> None:
    faced = table.faced[table.to_act]
    if faced != NOT_YET and table.amount - faced < table.step:  # R11
        return
    must_open = table.street == 3 and not table.amount
    least = table.setup.bring_in + 1 if must_open else table.amount + table.step  # R5
    table.totals[ALL_IN] = all_in
    if least >= all_in:
        return
    table.totals[RAISE] = last = least
    for place, share in enumerate(POT_SIZES):
        total = table.totals[STAY] + round(share * (table.pot + table.to_call))
        # Where two sizes come to the same amount only one is offered.
        if last < total < all_in:
            table.totals[RAISE + 1 + place] = last = total
