"""The counts that every method returns: a row for each player."""

import numpy as np

from sevenstud.kernels.tables import Array

# Column n, from 1 to 8, counts the pots that a player shared among n winners, and column 0 those
# that he lost. From KINDS on there is a column for each category of hand.
KINDS = 9
COLUMNS = 18
_SHARE = np.array([0, *(1 / winners for winners in range(1, KINDS))])


def new_tally(players: int) -> Array:
    return np.zeros((players, COLUMNS), np.int64)


def deals_in(tally: Array) -> int:
    return int(tally[0, KINDS:].sum())


def pot_shares(tally: Array) -> Array:
    return np.asarray(tally[:, :KINDS] @ _SHARE / deals_in(tally))


def standard_errors(tally: Array) -> Array:
    deals = deals_in(tally)
    variance = tally[:, :KINDS] @ _SHARE**2 / deals - pot_shares(tally) ** 2
    return np.asarray(np.sqrt(np.maximum(variance, 0) / max(deals - 1, 1)))
