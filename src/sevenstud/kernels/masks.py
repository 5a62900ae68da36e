"""Sets of cards as masks of `BIT`s, and the ranks that a player's down cards can have."""

from itertools import combinations_with_replacement

import numpy as np

from sevenstud.kernels.compiling import part
from sevenstud.kernels.evaluator import value_of
from sevenstud.kernels.lookups import BIT, FLUSH_VALUE, KEY
from sevenstud.kernels.lows import low_of, qualifying
from sevenstud.kernels.simulator.state import HILO, RAZZ, UNKNOWN, State

RANKS = (1 << 13) - 1
SIZE = np.array([ranks.bit_count() for ranks in range(RANKS + 1)], np.int8)
ALL_SUITS = sum([1 << 13 * suit for suit in range(4)])  # of a deuce
_RANKS_KEY = (np.arange(RANKS + 1)[:, None] >> np.arange(13) & 1) @ (KEY[::4] & 0xFFFF_FFFF)

# A *draw* is the ranks of three down cards, or of two where the last card is common.
_NO_CARD = 13
_DRAWS = [*combinations_with_replacement(range(13), 3)]
TRIPLES = len(_DRAWS)
_DRAWS += [(*pair, _NO_CARD) for pair in combinations_with_replacement(range(13), 2)]
_DRAW_COUNT = len(_DRAWS)
# These two are by place, and then by draw.
_DRAW_RANKS = np.array(_DRAWS, np.int8).T.copy()
_DRAW_REPEATS = np.array([[draw[:n].count(draw[n]) for draw in _DRAWS] for n in range(3)], np.int8)
_DRAW_SHARE = (1 / (_DRAW_REPEATS + 1).prod(axis=0)).astype(np.float32)
DRAW_KEY = _RANKS_KEY[1 << _DRAW_RANKS.astype(int) & RANKS].sum(axis=0)


@part
def count_of(cards: int, rank: int) -> int:
    return ((cards >> rank & ALL_SUITS) * ALL_SUITS >> 39) & 7


@part
def in_suit(cards: int, suit: int) -> int:
    return cards >> 13 * suit & RANKS


@part
def cards_held(state: State, seat: int, with_hole: bool) -> int:
    """Return a player's up cards, or all of them. A common card is everyone's."""
    cards = 0
    for place in range(state.street):
        if (with_hole or 2 <= place < 6) and state.cards[seat, place] != UNKNOWN:
            cards |= BIT[state.cards[seat, place]]
    if state.common != UNKNOWN:
        cards |= BIT[state.common]
    return cards


@part
def up_cards(state: State) -> int:
    cards = 0
    for seat in range(state.setup.players):
        cards |= cards_held(state, seat, False)
    return cards


@part
def ranks_key(cards: int) -> int:
    """Return the part of a hand's key that counts its ranks."""
    key = 0
    for suit in range(4):
        key += _RANKS_KEY[in_suit(cards, suit)]
    return key


@part
def flush_value(cards: int) -> int:
    """Return 0 if there is no flush."""
    for suit in range(4):
        if SIZE[in_suit(cards, suit)] >= 5:
            return int(FLUSH_VALUE[in_suit(cards, suit)])
    return 0


@part
def worths(variant: int, key: int, flush: int) -> tuple[int, int]:
    """Rate seven cards in the main way, and as a low in hi-lo. No low is 0."""
    if variant == RAZZ:
        return low_of(key), 0
    return max(value_of(key, 0), flush), qualifying(low_of(key)) if variant == HILO else 0


@part
def draws_in(state: State) -> tuple[int, int]:
    """Return the number of the first draw, and of the one after the last."""
    return (0, TRIPLES) if state.common == UNKNOWN else (TRIPLES, _DRAW_COUNT)


@part
def live_counts(seen: int) -> int:
    """Return how many cards of each rank are unseen, in four bits each."""
    live = 1 << 4 * _NO_CARD
    for rank in range(13):
        live |= 4 - count_of(seen, rank) << 4 * rank
    return live


@part
def ways_to_hold(draw: int, live: int) -> float:
    """Once a rank has run out its factor is 0, so a later one that is below 0 does no harm."""
    ways = _left(draw, 0, live) * _left(draw, 1, live) * _left(draw, 2, live)
    return np.float32(np.int32(ways)) * _DRAW_SHARE[draw]  # type: ignore[no-any-return]


@part
def ranks_drawn(draw: int, live: int, only_last: bool) -> int:
    """Return the set of its ranks, or of just those whose every live card it takes."""
    ranks = 0
    for place in range(3):
        ranks |= (not only_last or _left(draw, place, live) == 1) << _DRAW_RANKS[place, draw]
    return ranks & RANKS


@part
def _left(draw: int, place: int, live: int) -> int:
    return int((live >> 4 * _DRAW_RANKS[place, draw] & 7) - _DRAW_REPEATS[place, draw])
