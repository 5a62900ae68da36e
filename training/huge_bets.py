"""Teaching the answer to a bet of many pots.

A player with only such a size never learns to make it with his best hands, for they are too rare.
So now and then he is handed one, and bets it. He does learn to bluff, and the others then learn to
call just often enough to stop that, however many good hands he is handed.
"""

import numpy as np

from sevenstud.kernels.arrays import Array
from sevenstud.kernels.compiling import part
from sevenstud.kernels.features.chart import Chart, chart
from sevenstud.kernels.features.chips import added_by, is_sensible, winnable
from sevenstud.kernels.features.rows import OUTLOOKS
from sevenstud.kernels.features.spreads import Outlook, fill_outlook, pot_share, ways_of
from sevenstud.kernels.masks import cards_held, up_cards
from sevenstud.kernels.move_numbers import MOVES, RAISE
from sevenstud.kernels.rng import advance, split
from sevenstud.kernels.simulator.state import State, clockwise_from
from training.compiling import uncached_kernel

_HUGE = 3  # pots
_HANDED = 0.15  # of his turns with such a size
_MOST_TRIES = 400


def hand_out_good_cards(states: Array, rng: np.random.Generator) -> tuple[Array, Array]:
    """Return where the player can raise only hugely, and where he has new hole cards to do it."""
    pots = np.zeros(len(states))
    _find_least_raises(pots, states)
    is_huge = pots > _HUGE
    is_handed = is_huge & (rng.random(len(states)) < _HANDED)
    tries = (is_handed * 2 * pots).clip(0, _MOST_TRIES).astype(np.int64)
    _hand_out(states, tries, chart(), np.zeros(1, OUTLOOKS))
    return is_huge, is_handed


@uncached_kernel
def _find_least_raises(pots: Array, states: Array) -> None:
    for row in range(len(states)):
        state = states[row]
        for move in range(MOVES - 1, RAISE - 1, -1):
            if is_sensible(state, move):
                pots[row] = added_by(state, move) / (winnable(state) + state.to_call)


@uncached_kernel
def _hand_out(states: Array, tries: Array, charts: Array, outlooks: Array) -> None:
    for row in range(len(states)):
        if tries[row] and states[row].dealt <= 50:
            _take_best_of(tries[row], states[row], charts[0], outlooks[0])


@part
def _take_best_of(tries: int, state: State, chart: Chart, outlooks: Outlook) -> None:
    seat, public, left = state.to_act, up_cards(state), 52 - state.dealt
    rival = clockwise_from(state.live & ~(1 << seat), seat)
    fill_outlook(outlooks.rival, chart, state, cards_held(state, rival, False), public)
    best = 0.0
    for _ in range(tries):
        state.shuffle, luck = advance(state.shuffle)
        first, luck = split(luck, left)
        second = (first + 1 + split(luck, left - 1)[0]) % left
        _swap(state, first, second)
        held = cards_held(state, seat, True)
        fill_outlook(outlooks.own, chart, state, held, public | held)
        share = pot_share(outlooks.own, outlooks.rival, ways_of(state))
        if share < best:
            _swap(state, first, second)
        best = max(best, share)


@part
def _swap(state: State, first: int, second: int) -> None:
    """Exchange the hole cards of the player in turn with two of those left in the deck."""
    hole, deck = state.cards[state.to_act], state.deck[state.dealt :]
    hole[0], deck[first] = deck[first], hole[0]
    hole[1], deck[second] = deck[second], hole[1]
