"""What a move leads to, with the pro in every seat afterwards."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sevenstud.bots.pro import Pro, chances_at
from sevenstud.bots.pro.network import choose
from sevenstud.encoding.records import total_after
from sevenstud.engine.actions import Action
from sevenstud.engine.view import View
from sevenstud.kernels.numbering import FOLD, STAY
from sevenstud.kernels.simulator.planned import play_on
from sevenstud.kernels.simulator.state import pick
from sevenstud.kernels.tables import Array
from sevenstud.study.coach.deals import TURNS, Deals

_LONGEST_WAR = 8  # turns on a street. With no cap, two unbeatable hands would raise for ever.


@dataclass(frozen=True, slots=True)
class Outcomes:
    """By move, and then by deal. A fold gains nothing: what is in the pot is no longer his."""

    gains: Array  # in chips
    unopposed: Array  # whether everyone folded at once
    work: int  # how many decisions the pro made

    def __add__(self, more: "Outcomes") -> "Outcomes":
        return Outcomes(
            np.hstack([self.gains, more.gains]),
            np.hstack([self.unopposed, more.unopposed]),
            self.work + more.work,
        )


def play_out(pro: Pro, view: View, moves: Sequence[Action], deals: Deals, some: range) -> Outcomes:
    """Play `some` of the deals once for each move."""
    seat = view.seat
    assert seat is not None
    branches = np.arange(len(moves) * len(some))  # those that are still being played
    deal_of = np.tile(some, len(moves))
    gains, unopposed, work = np.zeros(len(branches)), np.zeros(len(branches), bool), 0
    tables = pick(deals.tables, deal_of)
    actions = np.repeat([FOLD if move.kind == "fold" else STAY for move in moves], len(some))
    totals = np.repeat([total_after(view, move) for move in moves], len(some))
    while True:
        done = np.empty(len(branches), bool)
        play_on(tables, deals.plans[deal_of[branches]], actions, totals, seat, done)
        gained = (tables["stacks"][:, seat] + tables["won"][:, seat]) - view.seats[seat].stack
        gains[branches] = gained
        unopposed[branches] = (tables["live"] == 1 << seat) & (gained == view.pot)
        if done.all():
            return Outcomes(gains.reshape(len(moves), -1), unopposed.reshape(len(moves), -1), work)
        tables, branches = pick(tables, ~done), branches[~done]
        actions = _pros_moves(pro, tables, deals.luck, deal_of[branches])
        totals = tables["totals"][np.arange(len(tables)), actions]
        work += len(tables)


def _pros_moves(pro: Pro, tables: Array, luck: Array, deal_of: Array) -> Array:
    seats, streets = tables["to_act"], tables["street"] - 3
    turns = tables["counts"][np.arange(len(tables)), streets, seats].sum(axis=1)
    actions = choose(chances_at(pro, tables), luck[deal_of, seats, streets, turns % TURNS])
    return np.where(turns < _LONGEST_WAR, actions, np.minimum(actions, STAY))
