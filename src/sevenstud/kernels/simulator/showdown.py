"""Who wins what."""

from sevenstud.kernels.compiling import part
from sevenstud.kernels.evaluator import value_of
from sevenstud.kernels.lows import low_of, qualifying
from sevenstud.kernels.simulator.state import (
    HIGH,
    HILO,
    LOWEST_SEAT,
    NOBODY,
    RAZZ,
    SEAT_COUNT,
    UNKNOWN,
    Table,
    ace_low,
    has,
    paid_by,
)
from sevenstud.kernels.tables import BIT, KEY
from sevenstud.kernels.winners import contest


@part
def return_uncalled(table: Table) -> None:
    """R15."""
    payer = most = second = 0
    for seat in range(table.setup.players):
        paid = paid_by(table, seat)
        second = max(second, min(paid, most))
        if paid > most:
            payer, most = seat, paid
    if most > second:
        table.stacks[payer] += most - second
        table.pot -= most - second
        table.with_chips |= table.live & 1 << payer


@part
def settle(table: Table) -> None:
    """Share the pots out into `won`. Only the totals of all-in players cut a pot (R15)."""
    players = table.setup.players
    for seat in range(players):
        table.won[seat] = 0
    if SEAT_COUNT[table.live] == 1:
        table.won[LOWEST_SEAT[table.live]] = table.pot
        return
    claims, shared = table.live, 0
    while shared < table.pot:
        level = table.pot
        for seat in range(players):
            if has(claims & ~table.with_chips, seat):
                level = min(level, paid_by(table, seat))
        upto = 0
        for seat in range(players):
            upto += min(level, paid_by(table, seat))
        divide(table, upto - shared, claims)
        shared = upto
        for seat in range(players):
            if not has(table.with_chips, seat) and paid_by(table, seat) <= level:
                claims &= ~(1 << seat)


@part
def divide(table: Table, amount: int, claims: int) -> None:
    variant = table.setup.variant
    high_leaders = low_leaders = 0
    for seat in range(table.setup.players):
        if not has(claims, seat):
            continue
        key = mask = 0
        for place in range(7):
            card = table.cards[seat, place]
            card = table.common if card == UNKNOWN else card
            key += KEY[card]
            mask |= BIT[card]
        if variant != RAZZ:
            high_leaders = contest(high_leaders, value_of(key, mask), seat)
        if variant != HIGH:
            low = qualifying(low_of(key)) if variant == HILO else low_of(key) + 1
            if low:
                low_leaders = contest(low_leaders, low, seat)
    highs, lows = high_leaders & 0xFF, low_leaders & 0xFF
    if not lows or lows == highs:  # R22, R23
        _share(table, amount, highs, False)
    elif not highs:
        _share(table, amount, lows, True)
    else:
        _share(table, amount - amount // 2, highs, False)
        _share(table, amount // 2, lows, True)


@part
def _share(table: Table, amount: int, winners: int, is_low: bool) -> None:
    each, odd = divmod(amount, SEAT_COUNT[winners])
    for seat in range(table.setup.players):
        table.won[seat] += each * has(winners, seat)
    for _ in range(odd):
        seat = _next_for_an_odd_chip(table, winners, is_low)
        table.won[seat] += 1
        winners &= ~(1 << seat)


@part
def _next_for_an_odd_chip(table: Table, winners: int, is_low: bool) -> int:
    """Return the holder of the highest card, or of the lowest among lows (R16, R23)."""
    holder, best = NOBODY, -52
    for seat in range(table.setup.players):
        for place in range(7):
            card = table.cards[seat, place]
            order = -ace_low(card) if is_low else card
            if has(winners, seat) and card != UNKNOWN and order > best:
                holder, best = seat, order
    return holder
