"""The features, by name. A row is one record, and also a plain vector of `WIDTH` floats.

The *rival* is the opponent who matters most, and the *second* is the next. Ranks run from 0 to 1,
the best card of the variant being 1.
"""

from typing import Any

import numpy as np

Row = Any  # one record of ROW, or of one of its parts


def floats(**fields: Any) -> np.dtype[np.void]:
    """Each field is a count of floats, a record, or a record and a count."""
    return np.dtype(
        [
            (name, (np.float32, (kind,) if kind > 1 else ()) if isinstance(kind, int) else kind)
            for name, kind in fields.items()
        ],
        align=True,
    )


BOARD = floats(
    ranks=4,  # in dealing order
    pairs=3,  # whether each later card paired an earlier one
    door_paired=1,
    door_live=1,
    door_suited=1,
    suited=1,
    lows=1,  # different ranks, eight or lower
    ace=1,
    grades=5,  # the chance of ending above each of some grades
    low_chance=1,
    good_start_low_chance=1,
)
HAND = floats(
    by_rank=13,
    hole=2,
    hole_paired=1,
    hole_pairs_door=1,
    made=4,  # a pair, two pair, trips, a full house or quads
    top_pair=1,
    suited=1,
    flush_chance=1,
    lows=1,
    grades=9,
    low_grades=3,
)
# The chances of ending ahead in one way. A pair of numbers is a chance and its log odds.
DUELS = floats(
    rival=2,
    rival_powers=4,  # as if against 2, 4, 8 and 16 of him: these tell a draw from a made hand
    rival_air=1,  # the chance of ending with nearly nothing
    good_rival=2,
    good_rival_powers=3,
    own_board=2,  # where the hand stands among those that its board might hide
    own_good_board=1,
    boards=4,  # board against board, each with any cards under it or with a good start
    field=2,
    behind=2,  # the hand, and then its board, against those yet to act
    second=3,
)
SHARES = floats(rival=2, good_rival=2, field=2, over_price=2)  # of the pot, in all ways together
STREET = floats(own=3, rivals=3, others_raises=1, was_first=1, size=1)  # checks, calls, raises
PRICE = floats(
    street=5,
    variant=3,
    no_limit=1,
    ante=1,
    bring_in=1,
    small_bet=1,
    pot=1,
    side_pot=1,
    odds=2,
    raise_size=1,
    may_raise=1,
    may_raise_big=1,
    open_pair=1,
    raises_left=2,  # whether he may be raised back, and then raise again
    must_open=1,
    behind_in_pots=2,  # the chips that can still go in after a call
    behind_in_bets=2,
    own_stack=1,
    rivals_stack=1,
)
SEATS = floats(
    dealt_in=1,
    opponents=2,
    yet_to_act=2,
    callers=1,
    all_in=1,
    better_boards_behind=1,
    rival_is_behind=1,
    rival_has_acted=1,
    rival_all_in=1,
    rival_is_aggressor=1,
    is_aggressor=1,
    second_raises=2,  # on this street, and in the hand
    second_calls=1,
    second_has_acted=1,
)
# Bets as the logs of their shares of the pot.
SIZES = floats(
    offered=5,  # which of the numbered raises he may make
    least=1,
    most=1,
    faced=1,
    overbet=2,  # how far the bet that he faces is over the pot, and the street's largest
)
ROW = floats(
    hand=HAND,
    own_board=BOARD,
    rivals_board=BOARD,
    main=DUELS,
    low=DUELS,
    shares=SHARES,
    price=PRICE,
    seats=SEATS,
    this_street=STREET,
    last_street=STREET,
    two_streets_ago=STREET,
    three_streets_ago=STREET,
    third_street=STREET,
    sizes=SIZES,
)
WIDTH = ROW.itemsize // 4

# A finished hand against all that a board may hide. Each way has the chances of winning and of
# tying, and the logs of the chances of winning and of losing.
STANDING = floats(main=4, low=4, scoops=2, scooped=2)
LATE_ROW = floats(usual=ROW, against_rival=STANDING, against_own_board=STANDING)
LATE_WIDTH = LATE_ROW.itemsize // 4
