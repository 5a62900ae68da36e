"""Working out the advice on a decision, from the player's `View` alone.

Where `solving.py` can take the decision, the values are the solver's. Otherwise they are estimated:

1. The pro reads each opponent's range from his moves (`bots/range_tracker.py`).
2. The hidden and later cards are dealt many times (`deals.py`), which gives the equity and outs.
3. Each move is played out in the same deals, with the pro in every seat (`playing.py`).
4. The luck of the later cards is taken out (`estimates.py`), and the moves are graded
   (`grades.py`).
"""

from dataclasses import dataclass

import numpy as np

from sevenstud.bots.certainties import certain_mistakes
from sevenstud.bots.pro import Pro
from sevenstud.bots.range_tracker import RangeTracker
from sevenstud.engine.actions import Action, in_order
from sevenstud.engine.faces import down_cards
from sevenstud.engine.view import View, lacks_a_needed_card, seat_in_turn
from sevenstud.errors import UnknownCard
from sevenstud.plumbing.pausing import pause
from sevenstud.study.coach.advice import Advice, Outs
from sevenstud.study.coach.background import background
from sevenstud.study.coach.clauses import Clause
from sevenstud.study.coach.deals import Deals, draw_deals
from sevenstud.study.coach.facts import (
    DecisionFacts,
    facts_of,
    sampled_prospects,
    solved_prospects,
)
from sevenstud.study.coach.grades import Ratings, rate, rate_solved
from sevenstud.study.coach.holdings import likely_hands_of
from sevenstud.study.coach.outs import showdown_shares
from sevenstud.study.coach.playing import Outcomes, play_out
from sevenstud.study.coach.reasons import reason_for, remark_on
from sevenstud.study.coach.solving import HandSolver, Ranges, SolvedTurn


@dataclass(frozen=True, slots=True, kw_only=True)
class Effort:
    """Work is counted in the pro's decisions and the solver's cells, so that answers repeat.

    Every move is played out until the pro has made `work` decisions. Those that are then still in
    doubt are played on, up to `work_in_doubt`.
    """

    deals: int = 6144
    at_a_time: int = 384
    work: int = 12_000
    work_in_doubt: int = 48_000
    target: float = 0.001  # A grade needs a more exact solution than a strategy does.
    updates: int = 180_000_000  # in a first solution. With none, every decision is estimated.
    seed: int = 0


USUAL_EFFORT = Effort()


class Coach:
    """For one seat in one hand, asked in the order of play."""

    def __init__(self, effort: Effort | None = None) -> None:
        self._pro, self._effort = Pro(), effort or USUAL_EFFORT
        self._tracker = RangeTracker(self._pro)
        self.solver = HandSolver(self._pro, self._effort.target, self._effort.updates)

    def advise(self, view: View, made: Action | None = None) -> Advice:
        """Rate each of the solver's or the pro's moves, and the one that was `made`."""
        seat = seat_in_turn(view)
        if None in view.seats[seat].cards or lacks_a_needed_card(view):
            message = "The coach needs the player's own cards, and every live player's up cards."
            raise UnknownCard("unknown_card", message)
        turn = self.solver.turn(view, made, seat)
        solved = turn and self.solved(view, turn)
        return solved or self.estimated(view, self._tracker.ranges(view), made)

    def solved(self, view: View, turn: SolvedTurn) -> Advice | None:
        """Return None if he holds the very cards that the opponent's whole range needs."""
        assert view.seat is not None
        decision, own = turn.decision, down_cards(view.seats[view.seat].cards)
        (row,) = decision.rows_of(np.array([own]))
        if np.isnan(decision.equities[row]):
            return None
        fold = {Action.fold(): 0.0}
        mix = fold | {move: float(chances[row]) for move, chances in decision.chances.items()}
        gains = fold | {move: float(values[row]) for move, values in decision.values.items()}
        facts = facts_of(view, solved_prospects(decision, row))
        (other,) = set(view.live) - {view.seat}
        ranges = {other: turn.ranges[other].fitted(view.seen, len(own))}
        outs = None
        if view.street < 7 and facts.equity < 0.5:
            _, outs = showdown_shares(view, self._deals(view, ranges))
        ratings = rate_solved(view, mix, gains, certain_mistakes(view), turn)
        remark = Clause("why.rare_move") if turn.rare_move is not None else None
        return _advice(view, ratings, facts, ranges, outs, remark, turn.exploitability)

    def estimated(self, view: View, ranges: Ranges, made: Action | None) -> Advice:
        """The `ranges` are the opponents'."""
        mix = self._pro.chances(view)
        mix = {move: mix.get(move, 0.0) for move in in_order([*mix, made] if made else mix)}
        deals = self._deals(view, ranges)
        shares, outs = showdown_shares(view, deals)
        outcomes, ratings = self._rated(view, mix, deals)
        facts = facts_of(view, sampled_prospects(list(mix), shares, outcomes))
        return _advice(view, ratings, facts, ranges, outs, remark_on(ratings))

    def _deals(self, view: View, ranges: Ranges) -> Deals:
        return draw_deals(view, ranges, self._effort.deals, self._effort.seed)

    def _rated(
        self, view: View, mix: dict[Action, float], deals: Deals
    ) -> tuple[Outcomes, Ratings]:
        """Play every move for a while, and then only those that are in doubt."""
        effort, moves, work, wrong = self._effort, list(mix), 0, certain_mistakes(view)
        numbers, outcomes = range(effort.deals), Outcomes.unplayed(len(mix), effort.deals)
        for first in numbers[:: effort.at_a_time]:
            pause()
            rows = {row: move for row, move in enumerate(mix) if move in moves}
            some = numbers[first : first + effort.at_a_time]
            work += play_out(self._pro, view, rows, deals, some, into=outcomes)
            if work >= effort.work:
                moves = rate(view.rules, mix, outcomes.gains, outcomes.luck, wrong).in_doubt
            if not moves or work >= effort.work_in_doubt:
                break
        return outcomes, rate(view.rules, mix, outcomes.gains, outcomes.luck, wrong)


def _advice(
    view: View,
    ratings: Ratings,
    facts: DecisionFacts,
    ranges: Ranges,
    outs: Outs | None,
    remark: Clause | None,
    exploitability: float | None = None,
) -> Advice:
    assert view.options and view.raise_kind
    opponents = [
        likely_hands_of(view, seat, held) for seat, held in ranges.items() if view.seats[seat].board
    ]
    return Advice(
        ratings=ratings.by_move,
        best=ratings.best,
        tolerance=ratings.tolerance,
        reasons={move: reason_for(move, ratings, facts) for move in ratings.by_move},
        background=[] if facts.is_settled else background(view, opponents, outs, facts.equity),
        remark=remark,
        equity=facts.equity,
        pot_odds=facts.price.needed if facts.price else None,
        exploitability=exploitability,
        others_must_pay=bool(facts.price and facts.price.others_must_pay),
        opponents=opponents,
        outs=outs,
        street=view.street,
        to_call=view.options.to_call,
        raise_kind=view.raise_kind,
    )
