"""Working out the advice on a decision, from the player's `View` alone."""

from dataclasses import dataclass

from sevenstud.bots.pro import Pro
from sevenstud.bots.range_tracker import RangeTracker
from sevenstud.engine.actions import Action
from sevenstud.engine.view import View
from sevenstud.study.coach.advice import Advice
from sevenstud.study.coach.background import background
from sevenstud.study.coach.deals import Deals, draw_deals
from sevenstud.study.coach.facts import facts_of
from sevenstud.study.coach.grades import Ratings, rate
from sevenstud.study.coach.holdings import likely_hands_of
from sevenstud.study.coach.outs import showdown_shares
from sevenstud.study.coach.playing import Outcomes, play_out
from sevenstud.study.coach.reasons import reason_for, remark_on
from sevenstud.study.pausing import pause


@dataclass(frozen=True, slots=True, kw_only=True)
class Effort:
    """Work is counted in the pro's decisions, and not in seconds, so that answers repeat."""

    deals: int = 6144
    at_a_time: int = 384
    work: int = 12_000
    work_in_doubt: int = 48_000
    seed: int = 0


class Coach:
    """For one seat in one hand, asked in the order of play."""

    def __init__(self, effort: Effort | None = None) -> None:
        self._pro, self._effort = Pro(), effort or Effort()
        self._tracker = RangeTracker(self._pro)

    def advise(self, view: View, made: Action | None = None) -> Advice:
        """Rate each of the pro's moves, and the one that was `made` if it is another."""
        mix = self._pro.chances(view)  # It refuses what is no view of the seat to act.
        assert view.options and view.raise_kind
        if made:
            mix.setdefault(made, 0.0)
        mix = dict(sorted(mix.items(), key=lambda item: (item[0].kind != "fold", item[0].to or 0)))
        ranges = self._tracker.ranges(view)
        deals = draw_deals(view, ranges, self._effort.deals, self._effort.seed)
        shares, outs = showdown_shares(view, deals)
        outcomes, ratings = self._rated(view, mix, deals)
        facts = facts_of(view, list(mix), shares, outcomes)
        opponents = [likely_hands_of(view, seat, held) for seat, held in ranges.items()]
        return Advice(
            ratings=ratings.by_move,
            best=ratings.best,
            tolerance=ratings.tolerance,
            reasons={move: reason_for(move, ratings, facts) for move in mix},
            background=[] if facts.is_settled else background(view, opponents, outs, facts.equity),
            remark=remark_on(ratings),
            equity=facts.equity,
            pot_odds=facts.price.needed if facts.price else None,
            others_must_pay=bool(facts.price and facts.price.others_must_pay),
            opponents=opponents,
            outs=outs,
            street=view.street,
            to_call=view.options.to_call,
            raise_kind=view.raise_kind,
        )

    def _rated(
        self, view: View, mix: dict[Action, float], deals: Deals
    ) -> tuple[Outcomes, Ratings]:
        """Play every move for a while, and then only those that are in doubt."""
        effort, moves, work = self._effort, list(mix), 0
        numbers, outcomes = range(effort.deals), Outcomes.unplayed(len(mix), effort.deals)
        for first in numbers[:: effort.at_a_time]:
            pause()
            rows = {row: move for row, move in enumerate(mix) if move in moves}
            some = numbers[first : first + effort.at_a_time]
            work += play_out(self._pro, view, rows, deals, some, into=outcomes)
            if work >= effort.work:
                moves = rate(view.rules, mix, outcomes.gains, outcomes.luck).in_doubt
            if not moves or work >= effort.work_in_doubt:
                break
        return outcomes, rate(view.rules, mix, outcomes.gains, outcomes.luck)
