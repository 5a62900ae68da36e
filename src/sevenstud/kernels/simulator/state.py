"""The state of a simulated table, as one record of a NumPy array.

Sets of seats are bit masks. Arrays by street begin with third street.
"""

from typing import Any

import numpy as np

from sevenstud.kernels.arrays import Array
from sevenstud.kernels.compiling import part
from sevenstud.kernels.move_numbers import MOVES
from sevenstud.rules import MAX_PLAYERS, VARIANT_NAMES

HIGH, HILO, RAZZ = map(VARIANT_NAMES.index, ("high", "hilo", "razz"))
UNKNOWN = NOBODY = MASKED = NOT_YET = -1
NO_CAP = 0
STREETS = 5

# The kinds of move that are counted. A bring-in counts as a call.
CHECKS, CALLS, RAISES = range(3)
MOST_COUNTED = 255

SETUP = np.dtype(
    [
        ("starting", np.int64, (MAX_PLAYERS,)),
        ("ante", np.int64),
        ("bring_in", np.int64),
        ("small_bet", np.int64),  # In no limit both bets are the bring-in.
        ("big_bet", np.int64),
        ("cap", np.int64),
        ("players", np.int8),
        ("variant", np.int8),
        ("no_limit", np.bool_),
        ("open_pair", np.bool_),
        ("tie_by_suit", np.bool_),
    ],
    align=True,
)

# What can be filled in from the `View` of the player in turn.
_SEEN: list[Any] = [
    ("setup", SETUP),
    ("street", np.int64),
    ("to_act", np.int64),
    ("live", np.int64),
    ("pot", np.int64),
    ("to_call", np.int64),
    ("totals", np.int64, (MOVES,)),  # his street total after each move, or MASKED
    ("stacks", np.int64, (MAX_PLAYERS,)),
    ("bets", np.int64, (STREETS, MAX_PLAYERS)),
    ("counts", np.uint8, (STREETS, MAX_PLAYERS, 3)),
    ("first", np.int8, (STREETS,)),  # to act
    ("aggressor", np.int8),  # the last to bet or raise in the hand
    ("common", np.int8),
    ("cards", np.int8, (MAX_PLAYERS, 7)),
]
# What only the dealer needs. The betting's fields are those of the engine's `Price`.
_DEALERS: list[Any] = [
    ("deck", np.int8, (52,)),
    ("dealt", np.int64),
    ("shuffle", np.uint64),  # the generator of this hand's cards
    ("seed", np.uint64),  # the generator of those generators
    ("with_chips", np.int64),  # of the live seats
    ("waiting", np.int64),
    ("faced", np.int64, (MAX_PLAYERS,)),
    ("amount", np.int64),
    ("step", np.int64),
    ("big_step", np.int64),  # more than `step` only on an open pair
    ("full_bet", np.int64),
    ("full_bets", np.int64),
    ("won", np.int64, (MAX_PLAYERS,)),
]
STATE = np.dtype(_SEEN + _DEALERS, align=True)

State = Any  # one record of STATE

SEAT_COUNT = np.array([seats.bit_count() for seats in range(1 << MAX_PLAYERS)], np.int8)
LOWEST_SEAT = np.array(
    [(seats & -seats).bit_length() - 1 for seats in range(1 << MAX_PLAYERS)], np.int8
)


def pick(states: Array, rows: Array) -> Array:
    """As `states[rows]`, which would copy them a field at a time."""
    return np.asarray(states.view(f"V{STATE.itemsize}")[rows].view(STATE))


@part
def has(seats: int, seat: int) -> int:
    return seats >> seat & 1


@part
def clockwise_from(seats: int, start: int) -> int:
    """Return `start` if it is one of `seats`, or else the next one to its left."""
    later = seats >> start << start
    return int(LOWEST_SEAT[later if later else seats])


@part
def paid_by(state: State, seat: int) -> int:
    return int(state.setup.starting[seat] - state.stacks[seat])


@part
def ace_low(card: int) -> int:
    """Number the cards from the ace of clubs up to the king of spades."""
    return card - 48 if card >= 48 else card + 4
