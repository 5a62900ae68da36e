"""The counts that every method returns: a row for each player."""

from dataclasses import dataclass

import numpy as np

from sevenstud.kernels.arrays import Array
from sevenstud.kernels.lows import FIRST_QUALIFYING_KIND, LOW_KINDS

# Of the pots that were not halved, column n, from 1 to 8, counts those that a player shared among
# n winners, and column 0 those that he lost. From KINDS on there is a column for each category of
# high hand, and from LOWS on for each kind of low. A halved pot is counted in the column
# HALVED + KINDS * high + low, where `high` and `low` are such an n for each half.
KINDS = 9
LOWS = 18
HALVED = LOWS + len(LOW_KINDS)
COLUMNS = HALVED + KINDS * KINDS
_SHARE = np.array([0, *(1 / winners for winners in range(1, KINDS))])
_HALVED_SHARE = (np.add.outer(_SHARE, _SHARE) / 2).reshape(-1)


@dataclass(frozen=True, slots=True)
class PlayerTally:
    """One player's deals. The last three are for hi-lo, and a half that is shared counts as won."""

    whole_pots: int
    part_pots: int
    highs_won: int
    lows_won: int
    lows_made: int


def new_tally(players: int) -> Array:
    return np.zeros((players, COLUMNS), np.int64)


def results_of(tally: Array) -> list[PlayerTally]:
    halved = tally[:, HALVED:].reshape(-1, KINDS, KINDS)
    whole_pots = tally[:, 1] + halved[:, 1, 1]
    part_pots = deals_in(tally) - whole_pots - tally[:, 0] - halved[:, 0, 0]
    highs_won = tally[:, 1:KINDS].sum(axis=1) + halved[:, 1:].sum(axis=(1, 2))
    lows_won = halved[:, :, 1:].sum(axis=(1, 2))
    lows_made = tally[:, LOWS + FIRST_QUALIFYING_KIND : HALVED].sum(axis=1)
    rows = np.column_stack([whole_pots, part_pots, highs_won, lows_won, lows_made])
    return [PlayerTally(*row) for row in rows.tolist()]


def deals_in(tally: Array) -> int:
    return int(tally[0, :KINDS].sum() + tally[0, HALVED:].sum())


def pot_shares(tally: Array) -> Array:
    return _mean_share(tally, power=1)


def standard_errors(tally: Array) -> Array:
    variance = _mean_share(tally, power=2) - pot_shares(tally) ** 2
    return np.asarray(np.sqrt(np.maximum(variance, 0) / max(deals_in(tally) - 1, 1)))


def _mean_share(tally: Array, power: int) -> Array:
    total = tally[:, :KINDS] @ _SHARE**power + tally[:, HALVED:] @ _HALVED_SHARE**power
    return np.asarray(total / deals_in(tally))


def add_showdowns(tally: Array, showdowns: Array) -> None:
    """Add deals that were counted by their winners, as masks of seats.

    A row is the winners of high, or of the only way to win. A column is those of the low half.
    """
    highs, lows = np.nonzero(showdowns)
    seats = np.arange(len(tally))[:, None]
    has_high, has_low = highs >> seats & 1, lows >> seats & 1
    high, low = has_high * has_high.sum(axis=0), has_low * has_low.sum(axis=0)
    columns = np.where(lows > 0, HALVED + KINDS * high + low, high)
    np.add.at(tally, (seats, columns), showdowns[highs, lows])
