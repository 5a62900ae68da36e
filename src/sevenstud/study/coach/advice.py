"""Everything that the coach has to say of one decision, from the player's `View` alone."""

from dataclasses import dataclass

from sevenstud.bots.pro import Pro
from sevenstud.bots.range_tracker import RangeTracker
from sevenstud.engine.actions import Action
from sevenstud.engine.view import View
from sevenstud.study.coach.background import background
from sevenstud.study.coach.clauses import Clause
from sevenstud.study.coach.deals import Deals, draw_deals
from sevenstud.study.coach.facts import Price, facts_of
from sevenstud.study.coach.grades import Rating, Ratings, rate
from sevenstud.study.coach.holdings import Reading, read
from sevenstud.study.coach.outs import Outs, showdown_shares
from sevenstud.study.coach.playing import Outcomes, play_out
from sevenstud.study.coach.reasons import reason_for, remark_on
from sevenstud.study.pausing import Pause, carry_on


@dataclass(frozen=True, slots=True, kw_only=True)
class Effort:
    """Work is counted in the pro's decisions, and not in seconds, so that answers repeat."""

    deals: int = 6144
    at_a_time: int = 384
    work: int = 12_000
    work_in_doubt: int = 48_000
    seed: int = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Advice:
    view: View
    ratings: dict[Action, Rating]
    best: Action
    tolerance: float  # A value that is nearer than this to the best has no loss.
    reasons: dict[Action, Clause]
    background: list[Clause]
    remark: Clause | None
    equity: float
    price: Price | None
    opponents: list[Reading]
    outs: Outs | None


class Coach:
    """For one seat in one hand, asked in the order of play."""

    def __init__(self, effort: Effort | None = None, pause: Pause = carry_on) -> None:
        self._pro, self._effort, self._pause = Pro(), effort or Effort(), pause
        self._tracker = RangeTracker(self._pro)

    def advise(self, view: View, made: Action | None = None) -> Advice:
        """Rate each of the pro's moves, and the one that was `made` if it is another."""
        mix = self._pro.chances(view)
        if made:
            mix.setdefault(made, 0.0)
        mix = dict(sorted(mix.items(), key=lambda item: (item[0].kind != "fold", item[0].to or 0)))
        ranges = self._tracker.ranges(view)
        deals = draw_deals(view, ranges, self._effort.deals, self._effort.seed)
        shares, outs = showdown_shares(view, deals)
        outcomes, ratings = self._rated(view, mix, deals)
        facts = facts_of(view, list(mix), shares, outcomes)
        readings = [read(view, seat, held) for seat, held in ranges.items()]
        return Advice(
            view=view,
            ratings=ratings.by_move,
            best=ratings.best,
            tolerance=ratings.tolerance,
            reasons={move: reason_for(move, ratings, facts) for move in mix},
            background=[] if facts.is_settled else background(view, readings, outs, facts.equity),
            remark=remark_on(ratings),
            equity=facts.equity,
            price=facts.price,
            opponents=readings,
            outs=outs,
        )

    def _rated(
        self, view: View, mix: dict[Action, float], deals: Deals
    ) -> tuple[Outcomes, Ratings]:
        """Play every move for a while, and then only those that are in doubt."""
        effort, moves, work = self._effort, list(mix), 0
        numbers, outcomes = range(effort.deals), Outcomes.unplayed(len(mix), effort.deals)
        for first in numbers[:: effort.at_a_time]:
            self._pause()
            rows = {row: move for row, move in enumerate(mix) if move in moves}
            some = numbers[first : first + effort.at_a_time]
            work += play_out(self._pro, view, rows, deals, some, into=outcomes)
            if work >= effort.work:
                moves = rate(view.rules, mix, outcomes.gains, outcomes.luck).in_doubt
            if not moves or work >= effort.work_in_doubt:
                break
        return outcomes, rate(view.rules, mix, outcomes.gains, outcomes.luck)
