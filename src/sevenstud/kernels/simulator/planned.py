"""Playing on from the middle of a hand, with each player's cards chosen beforehand.

A *plan* has seven cards for each live seat, so a player gets the same ones whoever else folds.
Where the deck cannot go round, some last cards are UNKNOWN.
"""

import numpy as np

from sevenstud.kernels.arrays import Array
from sevenstud.kernels.compiling import kernel, part
from sevenstud.kernels.move_numbers import FOLD
from sevenstud.kernels.rng import advance, split
from sevenstud.kernels.simulator.betting import move, open_round
from sevenstud.kernels.simulator.showdown import divide, return_uncalled, settle
from sevenstud.kernels.simulator.state import SEAT_COUNT, UNKNOWN, State, has

_POT = 2 * 840  # Each half splits evenly among any number of players.
_RUN_OUTS = 24


@kernel
def play_on(
    states: Array, plans: Array, actions: Array, totals: Array, seat: int, done: Array, luck: Array
) -> None:
    """Make a move at each table. One is `done` once it is known what `seat` wins there.

    `luck` is what any new cards added to his part of the pot. On average that is nothing.
    """
    for row in range(len(states)):
        state = states[row]
        goes_on = move(state, actions[row] == FOLD, totals[row])
        done[row], luck[row] = not has(state.live, seat), 0
        if done[row] or goes_on:
            continue
        to_come = SEAT_COUNT[state.live] * (7 - state.street)
        is_open = SEAT_COUNT[state.live] > 1 and 0 < to_come <= 52 - state.dealt
        before = _prospects(state, seat) if is_open else 0.0
        done[row] = not _next_round(state, plans[row])
        if is_open:
            luck[row] = state.pot * (_prospects(state, seat) - before)
        if done[row]:
            settle(state)


@kernel
def run_out(states: Array, plans: Array, seat: int, shares: Array) -> None:
    """Deal the rest with no betting, and fill in a seat's share of a pot that all contest."""
    for row in range(len(states)):
        while states[row].street < 7:
            _deal_street(states[row], plans[row])
        shares[row] = _share_of(states[row], seat)


@kernel
def try_cards(states: Array, seat: int, place: int, shown: int, sums: Array, counts: Array) -> None:
    """Add up a seat's shares with each card at one place, in hands that have been run out.

    A card of the set `shown` is tried as though it were live, unless it is his own.
    """
    for row in range(len(states)):
        state = states[row]
        dealt, taken = state.cards[seat, place], 0
        if dealt == UNKNOWN:
            continue
        for other in range(state.setup.players):
            held = _held(state, other)
            taken |= held if other == seat else held & ~shown
        for card in range(52):
            if card == dealt or not taken >> card & 1:
                state.cards[seat, place] = card
                sums[card] += _share_of(state, seat)
                counts[card] += 1
        state.cards[seat, place] = dealt


@part
def _prospects(state: State, seat: int) -> float:
    """Estimate a seat's share at a showdown, from run-outs that owe nothing to the plan."""
    held = left = 0
    for other in range(state.setup.players):
        held |= _held(state, other)
    for card in range(52):
        if not held >> card & 1:
            state.deck[left] = card
            left += 1
    stream, total = state.shuffle + np.uint64(state.street), 0.0
    tries = _RUN_OUTS if state.street < 7 else 1
    for _ in range(tries):
        top = left
        for other in range(state.setup.players):
            for place in range(state.street, 7 * has(state.live, other)):
                stream, fraction = advance(stream)
                drawn, top = split(fraction, top)[0], top - 1
                state.deck[drawn], state.deck[top] = state.deck[top], state.deck[drawn]
                state.cards[other, place] = state.deck[top]
        total += _share_of(state, seat)
    state.cards[:, state.street :] = UNKNOWN
    state.won[:] = 0
    return total / tries


@part
def _held(state: State, seat: int) -> int:
    cards = 0
    for place in range(7):
        card = state.cards[seat, place]
        card = state.common if card == UNKNOWN else card
        if card != UNKNOWN:
            cards |= 1 << card
    return cards


@part
def _share_of(state: State, seat: int) -> float:
    state.won[seat] = 0
    divide(state, _POT, state.live)
    return float(state.won[seat] / _POT)


@part
def _next_round(state: State, plan: Array) -> bool:
    return_uncalled(state)
    while state.street < 7 and SEAT_COUNT[state.live] > 1:
        _deal_street(state, plan)
        if SEAT_COUNT[state.with_chips] > 1:  # R13
            open_round(state)
            return True
    return False


@part
def _deal_street(state: State, plan: Array) -> None:
    place = state.street
    state.street += 1
    if 52 - state.dealt < SEAT_COUNT[state.live]:  # R3
        state.common = _undealt_card(state, plan, (1 << state.setup.players) - 1, 0)
        return
    borrowed = 0
    for seat in range(state.setup.players):
        if has(state.live, seat):
            card = plan[seat, place]
            if card == UNKNOWN:
                card = _undealt_card(state, plan, ~state.live, borrowed)
                borrowed += 1
            state.cards[seat, place] = card
            state.dealt += 1


@part
def _undealt_card(state: State, plan: Array, seats: int, skipped: int) -> int:
    """Return a card that was planned for one of `seats` and not dealt, after skipping some."""
    for seat in range(state.setup.players):
        for place in range(7):
            if has(seats, seat) and plan[seat, place] != state.cards[seat, place]:
                if not skipped:
                    return int(plan[seat, place])
                skipped -= 1
    return UNKNOWN
