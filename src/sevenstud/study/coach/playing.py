"""What a move leads to, with the pro in every seat afterwards."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from sevenstud.bots.pro import Pro, chances_at
from sevenstud.bots.pro.network import choose
from sevenstud.encoding.states import total_after
from sevenstud.engine.actions import Action
from sevenstud.engine.view import View
from sevenstud.kernels.arrays import Array
from sevenstud.kernels.move_numbers import FOLD, STAY
from sevenstud.kernels.simulator.planned import play_on
from sevenstud.kernels.simulator.state import pick
from sevenstud.study.coach.deals import TURNS, Deals

_LONGEST_WAR = 8  # turns on a street. With no cap, two unbeatable hands would raise for ever.


@dataclass(frozen=True, slots=True)
class Outcomes:
    """By move, and then by deal, with NaN where a move was not played. A fold gains nothing: what
    is in the pot is no longer his."""

    gains: Array  # in chips
    luck: Array  # what the later cards added to his part of the pot, which on average is nothing
    unopposed: Array  # 1 if everyone folded at once, or else 0

    @staticmethod
    def unplayed(moves: int, deals: int) -> "Outcomes":
        return Outcomes(*np.full((3, moves, deals), np.nan))


def play_out(
    pro: Pro, view: View, moves: Mapping[int, Action], deals: Deals, some: range, into: Outcomes
) -> int:
    """Play `some` of the deals once for each move, and fill in the row that goes with it.

    Return how many decisions the pro made.
    """
    seat, work = view.seat, 0
    assert seat is not None
    row_of, deal_of = np.repeat(list(moves), len(some)), np.tile(some, len(moves))
    states = pick(deals.states, deal_of)
    actions = np.repeat(
        [FOLD if each.kind == "fold" else STAY for each in moves.values()], len(some)
    )
    totals = np.repeat([total_after(view, move) for move in moves.values()], len(some))
    into.luck[row_of, deal_of] = 0
    while True:
        done, luck = np.empty(len(states), bool), np.empty(len(states))
        play_on(states, deals.plans[deal_of], actions, totals, seat, done, luck)
        gained = (states["stacks"][:, seat] + states["won"][:, seat]) - view.seats[seat].stack
        into.gains[row_of, deal_of] = gained
        into.luck[row_of, deal_of] += luck
        into.unopposed[row_of, deal_of] = (states["live"] == 1 << seat) & (gained == view.pot)
        if done.all():
            return work
        states, row_of, deal_of = pick(states, ~done), row_of[~done], deal_of[~done]
        actions = _pros_moves(pro, states, deals.luck, deal_of)
        totals = states["totals"][np.arange(len(states)), actions]
        work += len(states)


def _pros_moves(pro: Pro, states: Array, luck: Array, deal_of: Array) -> Array:
    seats, streets = states["to_act"], states["street"] - 3
    turns = states["counts"][np.arange(len(states)), streets, seats].sum(axis=1)
    actions = choose(chances_at(pro, states), luck[deal_of, seats, streets, turns % TURNS])
    return np.where(turns < _LONGEST_WAR, actions, np.minimum(actions, STAY))
