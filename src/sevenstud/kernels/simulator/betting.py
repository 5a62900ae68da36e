"""One round of betting: the legal moves, and what a move does."""

from sevenstud.kernels.compiling import part
from sevenstud.kernels.move_numbers import ALL_IN, BIG_RAISE, FOLD, MOVES, POT_SIZES, RAISE, STAY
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
    State,
    clockwise_from,
    has,
)


@part
def open_round(state: State) -> None:
    setup, street = state.setup, state.street
    state.amount = state.full_bet = state.full_bets = 0
    state.step = state.big_step = setup.big_bet if street > 4 else setup.small_bet
    if street == 4 and setup.open_pair and setup.variant == HIGH and pair_showing(state):  # R21
        state.big_step = setup.big_bet
    for seat in range(setup.players):
        state.faced[seat] = NOT_YET
    due = opener(state)
    state.waiting = state.with_chips
    state.to_act = state.first[street - 3] = clockwise_from(state.waiting, due)  # R8, R14
    _offer(state)
    if street == 3 and state.to_act == due:  # R5
        state.totals[FOLD] = MASKED


@part
def move(state: State, folds: bool, total: int) -> bool:
    """Fold, or put in up to `total` on this street. Return whether the round goes on."""
    seat, row = state.to_act, state.street - 3
    state.waiting &= ~(1 << seat)
    if folds:
        state.live &= ~(1 << seat)
        state.with_chips &= ~(1 << seat)
    else:
        _pay(state, seat, total)
    state.faced[seat] = state.amount
    if not state.waiting or SEAT_COUNT[state.live] == 1:
        return False
    is_alone = SEAT_COUNT[state.with_chips] == 1
    if is_alone and state.bets[row, LOWEST_SEAT[state.waiting]] == state.amount:  # R13
        return False
    state.to_act = clockwise_from(state.waiting, seat)
    _offer(state)
    return True


@part
def offer_only(state: State, total: int) -> None:
    """Leave the player in turn just this raise, in no limit, under the nearest size's number."""
    share = (total - state.totals[STAY]) / (state.pot + state.to_call)
    number = RAISE + (total > state.totals[RAISE]) * ((share > 0.3) + (share > 0.7) + (share > 1.4))
    number = ALL_IN if total == state.totals[ALL_IN] else number
    state.totals[RAISE:] = MASKED
    state.totals[number] = total


@part
def _pay(state: State, seat: int, total: int) -> None:
    setup, row = state.setup, state.street - 3
    paid = total - state.bets[row, seat]
    kind = RAISES if paid > state.to_call else CALLS if paid else CHECKS
    if kind == RAISES:
        _raise_price(state, total)
        state.waiting = state.with_chips & ~(1 << seat)
        state.aggressor = seat
    elif state.street == 3 and not state.amount:
        state.amount = setup.bring_in  # R9
        if not setup.no_limit and setup.bring_in == setup.small_bet:  # R7
            state.full_bet, state.full_bets = setup.bring_in, 1
    state.counts[row, seat, kind] = min(state.counts[row, seat, kind] + 1, MOST_COUNTED)
    state.bets[row, seat] = total
    state.stacks[seat] -= paid
    state.pot += paid
    if not state.stacks[seat]:
        state.with_chips &= ~(1 << seat)


@part
def _raise_price(state: State, total: int) -> None:
    if state.setup.no_limit:  # R11
        state.step = max(state.step, total - state.amount)
    else:  # R10
        added = total - state.full_bet
        must_complete = state.street == 3 and not state.full_bets
        if added >= state.step or (2 * added >= state.step and not must_complete):
            state.full_bet = total
            state.full_bets += 1
            if added == state.big_step:
                state.step = state.big_step
    state.amount = total


@part
def _offer(state: State) -> None:
    """Work out the moves of the player in turn."""
    seat, row = state.to_act, state.street - 3
    bet = state.bets[row, seat]
    all_in = bet + state.stacks[seat]
    to_beat = state.setup.bring_in if state.street == 3 and not state.amount else state.amount
    state.totals[FOLD] = bet
    state.totals[STAY] = min(to_beat, all_in)
    state.to_call = state.totals[STAY] - bet
    for number in range(RAISE, MOVES):
        state.totals[number] = MASKED
    cover = 0
    for other in range(state.setup.players):
        if other != seat and has(state.live, other):
            cover = max(cover, state.stacks[other] + state.bets[row, other])
    if min(all_in, cover) <= to_beat:  # R12
        return
    if state.setup.no_limit:
        _offer_no_limit(state, all_in)
    else:
        _offer_fixed_limit(state, all_in, to_beat)


@part
def _offer_fixed_limit(state: State, all_in: int, to_beat: int) -> None:
    setup, faced = state.setup, state.faced[state.to_act]
    small = state.full_bet + state.step
    if (setup.cap != NO_CAP and state.full_bets == setup.cap) or small <= to_beat:
        return
    completed_since = state.street == 3 and faced < setup.small_bet <= state.amount
    if faced != NOT_YET and 2 * (state.amount - faced) < state.step and not completed_since:
        return  # R10
    state.totals[RAISE] = min(small, all_in)
    if all_in > small and state.big_step > state.step:
        state.totals[BIG_RAISE] = min(state.full_bet + state.big_step, all_in)


@part
def _offer_no_limit(state: State, all_in: int) -> None:
    faced = state.faced[state.to_act]
    if faced != NOT_YET and state.amount - faced < state.step:  # R11
        return
    must_open = state.street == 3 and not state.amount
    least = state.setup.bring_in + 1 if must_open else state.amount + state.step  # R5
    state.totals[ALL_IN] = all_in
    if least >= all_in:
        return
    state.totals[RAISE] = last = least
    for place, share in enumerate(POT_SIZES):
        total = state.totals[STAY] + round(share * (state.pot + state.to_call))
        # Where two sizes come to the same amount only one is offered.
        if last < total < all_in:
            state.totals[RAISE + 1 + place] = last = total
