"""Dealing a street, and who acts first on it."""

import numpy as np

from sevenstud.kernels.compiling import part
from sevenstud.kernels.rng import advance, split
from sevenstud.kernels.simulator.state import (
    NOBODY,
    RAZZ,
    SEAT_COUNT,
    UNKNOWN,
    State,
    ace_low,
    has,
)

_PAIR = 1 << 26  # Boards are worth this much more for each step from no pair to quads.


@part
def gather(state: State) -> None:
    """Take the cards back. The next shuffle does not depend on how many were dealt."""
    state.seed, fraction = advance(state.seed)
    state.shuffle = np.uint64(fraction)
    state.dealt = 0
    state.common = UNKNOWN
    for card in range(52):
        state.deck[card] = card
    for seat in range(state.setup.players):
        for place in range(7):
            state.cards[seat, place] = UNKNOWN


@part
def draw(state: State) -> int:
    """Shuffle just one more card to the top, since most hands need few."""
    top = state.dealt
    state.shuffle, fraction = advance(state.shuffle)
    place = top + split(fraction, 52 - top)[0]
    card: int = state.deck[place]
    state.deck[place] = state.deck[top]
    state.deck[top] = card
    state.dealt = top + 1
    return card


@part
def deal_street(state: State) -> None:
    held = state.street
    state.street = max(3, held + 1)
    if 52 - state.dealt < SEAT_COUNT[state.live]:  # R3
        state.common = draw(state)
        return
    for place in range(held, state.street):  # R2
        for seat in range(state.setup.players):
            if has(state.live, seat):
                state.cards[seat, place] = draw(state)


@part
def opener(state: State) -> int:
    """Return the worst door card on third street, and the best board after it."""
    chosen, most = NOBODY, 0
    is_razz = state.setup.variant == RAZZ
    for seat in range(state.setup.players):
        if not has(state.live, seat):
            continue
        if state.street == 3:  # R5, R18
            door = state.cards[seat, 2]
            claim = ace_low(door) if is_razz else -door
        else:  # R14, R19
            worth, top_card = _board(state, seat, is_razz)
            claim = worth << 6 | top_card if state.setup.tie_by_suit else worth
            claim = -claim if is_razz else claim
        if chosen == NOBODY or claim > most:
            chosen, most = seat, claim
    return chosen


@part
def pair_showing(state: State) -> bool:
    for seat in range(state.setup.players):
        if has(state.live, seat) and state.cards[seat, 2] >> 2 == state.cards[seat, 3] >> 2:
            return True
    return False


@part
def _board(state: State, seat: int, aces_low: bool) -> tuple[int, int]:
    """Return a board's strength as a high hand, and its highest card."""
    once = twice = thrice = quads = top_card = 0
    for place in range(2, min(state.street, 6)):
        card = ace_low(state.cards[seat, place]) if aces_low else state.cards[seat, place]
        rank = 1 << (card >> 2)
        quads |= thrice & rank
        thrice |= twice & rank
        twice |= once & rank
        once |= rank
        top_card = max(top_card, card)
    kind = 4 if quads else 3 if thrice else 2 if twice & twice - 1 else 1 if twice else 0
    return kind * _PAIR | twice << 13 | once ^ twice, top_card
