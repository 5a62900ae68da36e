"""Teaching the answer to a bet of any size, in no limit.

In some hands one player may raise by only one amount, which the others are not told. He learns
which hands to bet that much with, and so they learn to answer a player who means it.
"""

from sevenstud.kernels.arrays import Array
from sevenstud.kernels.compiling import part
from sevenstud.kernels.move_numbers import ALL_IN, RAISE, STAY
from sevenstud.kernels.rng import advance, scaled
from sevenstud.kernels.simulator.betting import offer_only
from sevenstud.kernels.simulator.state import MASKED, State
from training.compiling import uncached_kernel

_LEAST, _ALL = 0.2, 0.18  # shares of the sizes that are the minimum, and all-in
_ONE_OFFS = 0.35  # of his turns have a size of their own. The rest keep to his size for the hand.


@uncached_kernel
def offer_one_size(states: Array, share_of_hands: float, luck: Array) -> None:
    """Take all other raises from that player, wherever it is his turn."""
    for row in range(len(states)):
        state = states[row]
        stream, seat = advance(~state.seed)  # The seed stays the same for a hand.
        is_his_turn = int(scaled(seat) * state.setup.players / share_of_hands) == state.to_act
        if is_his_turn and state.totals[RAISE] != MASKED:
            stream, size = advance(stream)
            if state.amount > state.setup.bring_in * (state.street == 3):  # His raises differ.
                stream, size = advance(stream)
            _offer(state, luck[row] / _ONE_OFFS if luck[row] < _ONE_OFFS else scaled(size))


@part
def share_of_pot(luck: float) -> float:
    """Turn a number from 0 to 1 into a size. Between the ends, half are more than the pot."""
    return max(luck - _LEAST, 1e-9) / max(1 - _ALL - luck, 1e-9)


@part
def _offer(state: State, luck: float) -> None:
    least, most, pot = state.totals[RAISE], state.totals[ALL_IN], state.pot + state.to_call
    offer_only(state, max(least, int(min(state.totals[STAY] + share_of_pot(luck) * pot, most))))
