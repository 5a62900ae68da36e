"""Moving many tables on, from the antes to the payout and round again."""

from sevenstud.kernels.arrays import Array
from sevenstud.kernels.compiling import kernel, part
from sevenstud.kernels.move_numbers import FOLD
from sevenstud.kernels.simulator.betting import move, offer_only, open_round
from sevenstud.kernels.simulator.dealing import deal_street, draw, gather
from sevenstud.kernels.simulator.showdown import return_uncalled, settle
from sevenstud.kernels.simulator.state import MASKED, NOBODY, SEAT_COUNT, STREETS, State, paid_by


@kernel
def deal_hands(states: Array, setups: Array) -> None:
    """Begin a hand at each table. In each setup two players must have more than the ante."""
    for row in range(len(states)):
        _begin(states[row], setups[row])


@kernel
def find_totals(states: Array, actions: Array, count: int, totals: Array) -> int:
    """Fill in each action's street total. Return the first table that has no such move, or -1."""
    for row in range(len(states)):
        action = actions[row]
        if not 0 <= action < count or states[row].totals[action] == MASKED:
            return row
        totals[row] = states[row].totals[action]
    return -1


@kernel
def step(
    states: Array, setups: Array, actions: Array, totals: Array, nets: Array, done: Array
) -> None:
    """Make a move at each table. Where it ends a hand, fill in the nets and deal from `setups`.

    In no limit a raise may have any legal total, and not only its action's.
    """
    for row in range(len(states)):
        state = states[row]
        goes_on = move(state, actions[row] == FOLD, totals[row]) or _next_round(state)
        done[row] = not goes_on
        if not goes_on:
            settle(state)
            for seat in range(state.setup.players):
                nets[row, seat] = state.won[seat] - paid_by(state, seat)
            _begin(state, setups[row])


@kernel
def offer_one_raise(states: Array, total: int) -> None:
    for row in range(len(states)):
        offer_only(states[row], total)


@kernel
def read_turns(states: Array, to_act: Array, mask: Array) -> None:
    for row in range(len(states)):
        to_act[row] = states[row].to_act
        for action in range(mask.shape[1]):
            mask[row, action] = states[row].totals[action] != MASKED


@kernel
def finish_shuffles(states: Array) -> None:
    """Put each whole deck in the order in which it will be dealt. The tables must be copies."""
    for row in range(len(states)):
        while states[row].dealt < 52:
            draw(states[row])


@part
def _begin(state: State, setup: State) -> None:
    state.setup = setup
    state.street = state.pot = state.with_chips = 0
    state.live = (1 << setup.players) - 1
    state.aggressor = NOBODY
    for seat in range(setup.players):
        ante = min(setup.ante, setup.starting[seat])  # R4
        state.stacks[seat] = setup.starting[seat] - ante
        state.pot += ante
        state.with_chips |= (state.stacks[seat] > 0) << seat
        for row in range(STREETS):
            state.bets[row, seat] = 0
            for kind in range(3):
                state.counts[row, seat, kind] = 0
    for row in range(STREETS):
        state.first[row] = NOBODY
    gather(state)
    deal_street(state)
    open_round(state)


@part
def _next_round(state: State) -> bool:
    """Deal until someone must decide. Return False if the hand is over."""
    return_uncalled(state)
    while state.street < 7 and SEAT_COUNT[state.live] > 1:
        deal_street(state)
        if SEAT_COUNT[state.with_chips] > 1:  # R13
            open_round(state)
            return True
    return False
