"""Dealing a street, and who acts first on it."""

import numpy as np

from sevenstud.kernels.compiling import part
from sevenstud.kernels.rng import advance, split
from sevenstud.kernels.simulator.state import (
    NOBODY,
    RAZZ,
    SEAT_COUNT,
    UNKNOWN,
    Table,
    ace_low,
    has,
)

_PAIR = 1 << 26  # Boards are worth this much more for each step from no pair to quads.


@part
def gather(table: Table) -> None:
    """Take the cards back. The next shuffle does not depend on how many were dealt."""
    table.seed, fraction = advance(table.seed)
    table.shuffle = np.uint64(fraction)
    table.dealt = 0
    table.common = UNKNOWN
    for card in range(52):
        table.deck[card] = card
    for seat in range(table.setup.players):
        for place in range(7):
            table.cards[seat, place] = UNKNOWN


@part
def draw(table: Table) -> int:
    """Shuffle just one more card to the top, since most hands need few."""
    top = table.dealt
    table.shuffle, fraction = advance(table.shuffle)
    place = top + split(fraction, 52 - top)[0]
    card: int = table.deck[place]
    table.deck[place] = table.deck[top]
    table.deck[top] = card
    table.dealt = top + 1
    return card


@part
def deal_street(table: Table) -> None:
    held = table.street
    table.street = max(3, held + 1)
    if 52 - table.dealt < SEAT_COUNT[table.live]:  # R3
        table.common = draw(table)
        return
    for place in range(held, table.street):  # R2
        for seat in range(table.setup.players):
            if has(table.live, seat):
                table.cards[seat, place] = draw(table)


@part
def opener(table: Table) -> int:
    """Return the worst door card on third street, and the best board after it."""
    chosen, most = NOBODY, 0
    is_razz = table.setup.variant == RAZZ
    for seat in range(table.setup.players):
        if not has(table.live, seat):
            continue
        if table.street == 3:  # R5, R18
            door = table.cards[seat, 2]
            claim = ace_low(door) if is_razz else -door
        else:  # R14, R19
            worth, top_card = _board(table, seat, is_razz)
            claim = worth << 6 | top_card if table.setup.tie_by_suit else worth
            claim = -claim if is_razz else claim
        if chosen == NOBODY or claim > most:
            chosen, most = seat, claim
    return chosen


@part
def pair_showing(table: Table) -> bool:
    for seat in range(table.setup.players):
        if has(table.live, seat) and table.cards[seat, 2] >> 2 == table.cards[seat, 3] >> 2:
            return True
    return False


@part
def _board(table: Table, seat: int, aces_low: bool) -> tuple[int, int]:
    """Return a board's strength as a high hand, and its highest card."""
    once = twice = thrice = quads = top_card = 0
    for place in range(2, min(table.street, 6)):
        card = ace_low(table.cards[seat, place]) if aces_low else table.cards[seat, place]
        rank = 1 << (card >> 2)
        quads |= thrice & rank
        thrice |= twice & rank
        twice |= once & rank
        once |= rank
        top_card = max(top_card, card)
    kind = 4 if quads else 3 if thrice else 2 if twice & twice - 1 else 1 if twice else 0
    return kind * _PAIR | twice << 13 | once ^ twice, top_card
