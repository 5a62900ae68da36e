"""The pro's two networks for one limit, and what they make of the simulator's states."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from sevenstud.bots.certainties import correct_mistakes
from sevenstud.bots.pro.network import RAREST, Network, load
from sevenstud.engine.faces import face_down_places
from sevenstud.kernels.arrays import Array
from sevenstud.kernels.features.late import alike_on_seventh, late_features
from sevenstud.kernels.features.layout import LATE_WIDTH
from sevenstud.kernels.features.rows import features, sensible_moves
from sevenstud.kernels.move_numbers import FOLD, MOVES, RAISE
from sevenstud.kernels.simulator.state import SEAT_COUNT, UNKNOWN, pick
from sevenstud.kernels.simulator.steps import offer_one_raise
from sevenstud.rules import Chips, Limit

WEIGHTS = Path(__file__).parent
FILES = {Limit.FIXED_LIMIT: "fixed-limit.npz", Limit.NO_LIMIT: "no-limit.npz"}
LATE_FILES = {Limit.FIXED_LIMIT: "fixed-limit-late.npz", Limit.NO_LIMIT: "no-limit-late.npz"}
FIRST_LATE_STREET = {Limit.FIXED_LIMIT: 6, Limit.NO_LIMIT: 7}
_RAREST_LATE = 0.005  # The solver's bluffs can be rare, and are no mistakes.
_HALF_SURE = 200  # pots: it calls a bet of this size only if it is at least half sure


@dataclass(frozen=True, slots=True)
class Networks:
    """`late` learnt from the solver, and plays from `FIRST_LATE_STREET` once two are left.
    `usual` learnt by playing itself. It plays the rest, or all while training has no `late`."""

    usual: Network
    late: Network | None = None

    def chances(self, states: Array, *, with_rare_moves: bool = False) -> Array:
        """Return the chances by move number, in each state."""
        mask = sensible_moves(states)
        chances = self._uncorrected(states, mask, with_rare_moves)
        correct_mistakes(chances, mask, states)
        return chances

    def chances_by_holding(self, state: Array, holdings: Array) -> Array:
        """The same in an array of one state, with each of these as the down cards."""
        rows = groups = np.arange(len(holdings))
        if state["street"][0] == 7 and self.is_late(state)[0]:
            rows, groups = alike_on_seventh(state, holdings)
        mask = sensible_moves(state)
        masks = mask.repeat(len(rows), axis=0)
        chances: Array = self._uncorrected(with_holdings(state, holdings[rows]), masks)[groups]
        correct_mistakes(chances, mask, state, holdings)
        return chances

    def chances_of_raising_to(self, states: Array, total: Chips) -> Array:
        """Return how often it would make this raise in no limit, if it could make no other."""
        states = pick(states, np.arange(len(states)))
        offer_one_raise(states, total)
        chances = self.usual.chances(features(states), sensible_moves(states), rarest=0)
        return np.asarray(chances[:, RAISE:].sum(axis=1))

    def is_late(self, states: Array) -> Array:
        """Return where the decision is the late network's."""
        if self.late is None:
            return np.zeros(len(states), np.bool_)
        no_limit, fixed = FIRST_LATE_STREET[Limit.NO_LIMIT], FIRST_LATE_STREET[Limit.FIXED_LIMIT]
        first = np.where(states["setup"]["no_limit"], no_limit, fixed)
        return np.asarray((SEAT_COUNT[states["live"]] == 2) & (states["street"] >= first))

    def _uncorrected(self, states: Array, mask: Array, with_rare_moves: bool = False) -> Array:
        """Return the networks' chances, before certain mistakes are taken out."""
        chances, is_late = np.empty((len(states), MOVES)), self.is_late(states)
        both = (
            (self.usual, features, RAREST, ~is_late),
            (self.late, late_features, _RAREST_LATE, is_late),
        )
        for network, describe, rarest, rows in both:
            if network and rows.any():
                some = states if rows.all() else pick(states, rows)
                least = 0 if with_rare_moves else rarest
                chances[rows] = network.chances(describe(some), mask[rows], least)
        if not with_rare_moves and states["setup"]["no_limit"].any():
            # A rare fold is no bluff, and with a huge hand it can cost a whole stack.
            chances[chances[:, FOLD] < RAREST, FOLD] = 0
            chances /= chances.sum(axis=1, keepdims=True)
            chances[1 - chances[:, FOLD] < _sureness_needed(states)] = np.eye(MOVES)[FOLD]
        return chances


def _sureness_needed(states: Array) -> Array:
    """A wrong call of a bet of many pots costs them all, and a wrong fold only one. So it folds
    unless its network would go on at least this often."""
    bets = states["bets"][np.arange(len(states)), states["street"] - 3].sum(axis=1)
    pots = states["to_call"] / (states["pot"] - bets).clip(states["setup"]["bring_in"])
    return np.asarray((pots / (pots + _HALF_SURE)).clip(0, 0.95))


@cache
def networks_in(folder: Path, limit: Limit) -> Networks:
    return Networks(load(folder / FILES[limit]), load(folder / LATE_FILES[limit], LATE_WIDTH))


def with_holdings(state: Array, holdings: Array) -> Array:
    """Return a copy of one state for each row of `holdings`, with those as the down cards."""
    states = pick(state, np.zeros(len(holdings), int))
    dealt = state["street"][0] - (state["common"][0] != UNKNOWN)
    states["cards"][:, state["to_act"][0], list(face_down_places(dealt))] = holdings
    return states
