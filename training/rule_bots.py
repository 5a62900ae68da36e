"""A family of no-limit players who follow a few rules, with sizes and thresholds as parameters.

A hand's *strength* is its share of the pot against any cards under the opponent's board.
"""

from dataclasses import astuple, dataclass, fields

import numpy as np

from sevenstud.kernels.arrays import Array
from sevenstud.kernels.features.layout import ROW
from sevenstud.kernels.features.rows import features
from sevenstud.kernels.move_numbers import ALL_IN, FOLD, RAISE, STAY
from sevenstud.kernels.simulator.state import MASKED, RAISES
from training.sizes import share_of_pot


@dataclass(frozen=True, slots=True)
class RuleBot:
    """Each parameter runs from 0 to 1. A size is the minimum up to 0.2, the pot at 0.51, and
    all-in from 0.82. A parameter that shifts a threshold leaves it alone at 0.5."""

    bets_from: float  # the strength that he needs, when nobody has bet
    bet_size: float
    bluffs: float  # how often he bets a weaker hand, less a half, doubled
    bluff_size: float
    raises_from: float
    raise_size: float
    bluff_raises: float
    early: float  # shifts those thresholds on third street
    late: float  # and on seventh
    first_street: float  # before which he never bets or raises: third up to 0.6, seventh from 0.9
    call_margin: float  # shifts the strength that a call needs from the pot odds
    fear: float  # of a large bet, which adds to that margin
    stubbornness: float  # takes from it when he has been raised
    early_calls: float  # shifts it on third street
    best_from: float  # on fourth street or later, from a strength of 0.7 to 1
    best_size: float  # of his bets and raises with such a hand
    rebluffs: float = 0.3  # how often he bluffs on when raised by the pot or less, as for `bluffs`
    late_size: float = 0.5  # shifts his sizes, from fifth street on

    def __call__(self, states: Array, luck: Array) -> tuple[Array, Array]:
        row, tables = features(states).view(ROW)[:, 0], np.arange(len(states))
        strength, street, offered = row["shares"]["rival"][:, 0], states["street"], states["totals"]
        raises = states["counts"][tables, street - 3, :, RAISES]
        is_bet, is_raised = raises.any(axis=1), raises[tables, states["to_act"]] > 0

        shift = (street == 3) * (self.early - 0.5) + (street == 7) * (self.late - 0.5)
        is_strong = strength > np.where(is_bet, self.raises_from, self.bets_from) + shift
        is_bluff = luck < 2 * np.where(is_bet, self.bluff_raises, self.bluffs) - 1
        may_raise = (offered[:, ALL_IN] != MASKED) & (street > 10 * self.first_street - 3)
        goes_on = (luck < 2 * self.rebluffs - 1) & (row["sizes"]["faced"] <= 0)
        does_raise = may_raise & (is_strong | np.where(is_raised, goes_on, is_bluff))

        margin = self.call_margin - 0.5 + self.fear / 4 * np.log1p(np.exp(row["sizes"]["faced"]))
        margin += (street == 3) * (self.early_calls - 0.5) - is_raised * self.stubbornness / 2
        must_stay = (states["to_call"] == 0) | (offered[:, FOLD] == MASKED)
        does_stay = must_stay | (strength > row["price"]["odds"][:, 0] + margin)

        bet, bluff, again = [
            np.where(street < 5, share_of_pot(size), share_of_pot(size + self.late_size - 0.5))
            for size in (self.bet_size, self.bluff_size, self.raise_size)
        ]
        share = np.where(is_bet, again, np.where(is_strong, bet, bluff))
        is_best = (street > 3) & (strength > 0.7 + 0.3 * self.best_from)
        share = np.where(is_best, share_of_pot(self.best_size), share)
        wanted = offered[:, STAY] + share * (states["pot"] + states["to_call"])
        least = np.where(offered[:, RAISE] == MASKED, offered[:, ALL_IN], offered[:, RAISE])
        raised = wanted.clip(least, offered[:, ALL_IN]).astype(np.int64)
        actions = np.where(does_raise, RAISE, np.where(does_stay, STAY, FOLD))
        return actions, np.where(does_raise, raised, offered[tables, actions])

    def __str__(self) -> str:
        pairs = zip(fields(self), astuple(self), strict=True)
        return " ".join([f"{field.name}={value:.2f}" for field, value in pairs])
