"""Who wins what."""

from sevenstud.kernels.compiling import part
from sevenstud.kernels.evaluator import value_of
from sevenstud.kernels.lookups import BIT, KEY
from sevenstud.kernels.lows import low_of, qualifying
from sevenstud.kernels.simulator.state import (
    HIGH,
    HILO,
    LOWEST_SEAT,
    NOBODY,
    RAZZ,
    SEAT_COUNT,
    UNKNOWN,
    State,
    ace_low,
    has,
    paid_by,
)
from sevenstud.kernels.winners import contest


@part
def return_uncalled(state: State) -> None:
    """R15."""
    payer = most = second = 0
    for seat in range(state.setup.players):
        paid = paid_by(state, seat)
        second = max(second, min(paid, most))
        if paid > most:
            payer, most = seat, paid
    if most > second:
        state.stacks[payer] += most - second
        state.pot -= most - second
        state.with_chips |= state.live & 1 << payer


@part
def settle(state: State) -> None:
    """Share the pots out into `won`. Only the totals of all-in players cut a pot (R15)."""
    players = state.setup.players
    for seat in range(players):
        state.won[seat] = 0
    if SEAT_COUNT[state.live] == 1:
        state.won[LOWEST_SEAT[state.live]] = state.pot
        return
    claims, shared = state.live, 0
    while shared < state.pot:
        level = state.pot
        for seat in range(players):
            if has(claims & ~state.with_chips, seat):
                level = min(level, paid_by(state, seat))
        upto = 0
        for seat in range(players):
            upto += min(level, paid_by(state, seat))
        divide(state, upto - shared, claims)
        shared = upto
        for seat in range(players):
            if not has(state.with_chips, seat) and paid_by(state, seat) <= level:
                claims &= ~(1 << seat)


@part
def divide(state: State, amount: int, claims: int) -> None:
    variant = state.setup.variant
    high_leaders = low_leaders = 0
    for seat in range(state.setup.players):
        if not has(claims, seat):
            continue
        key = mask = 0
        for place in range(7):
            card = state.cards[seat, place]
            card = state.common if card == UNKNOWN else card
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
        _share(state, amount, highs, False)
    elif not highs:
        _share(state, amount, lows, True)
    else:
        _share(state, amount - amount // 2, highs, False)
        _share(state, amount // 2, lows, True)


@part
def _share(state: State, amount: int, winners: int, is_low: bool) -> None:
    each, odd = divmod(amount, SEAT_COUNT[winners])
    for seat in range(state.setup.players):
        state.won[seat] += each * has(winners, seat)
    for _ in range(odd):
        seat = _next_for_an_odd_chip(state, winners, is_low)
        state.won[seat] += 1
        winners &= ~(1 << seat)


@part
def _next_for_an_odd_chip(state: State, winners: int, is_low: bool) -> int:
    """Return the holder of the highest card, or of the lowest among lows (R16, R23)."""
    holder, best = NOBODY, -52
    for seat in range(state.setup.players):
        for place in range(7):
            card = state.cards[seat, place]
            order = -ace_low(card) if is_low else card
            if has(winners, seat) and card != UNKNOWN and order > best:
                holder, best = seat, order
    return holder
