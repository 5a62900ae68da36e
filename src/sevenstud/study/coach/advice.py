"""Everything that the coach has to say of one decision, from the player's `View` alone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sevenstud.bots.pro import Pro
from sevenstud.engine.actions import Action
from sevenstud.engine.sizing import pot_odds
from sevenstud.engine.view import View
from sevenstud.kernels.tables import Array
from sevenstud.study.coach.background import background
from sevenstud.study.coach.certainties import is_unbeaten, sure_winner
from sevenstud.study.coach.clauses import Clause
from sevenstud.study.coach.deals import Deals, draw_deals
from sevenstud.study.coach.grades import Rating, best_of, rate
from sevenstud.study.coach.holdings import Reading, read
from sevenstud.study.coach.outs import Outs, showdown_shares
from sevenstud.study.coach.playing import Outcomes, play_out
from sevenstud.study.coach.ranges import RangeTracker
from sevenstud.study.coach.reasons import Facts, pros_best, reason_for
from sevenstud.study.pausing import Pause, carry_on


@dataclass(frozen=True, slots=True, kw_only=True)
class Effort:
    """Work is counted in the pro's decisions, and not in seconds, so that answers repeat."""

    deals: int = 6144
    at_a_time: int = 384
    work: int = 24_000
    work_in_doubt: int = 72_000


@dataclass(frozen=True, slots=True, kw_only=True)
class Advice:
    view: View
    ratings: dict[Action, Rating]
    reasons: dict[Action, Clause]
    background: list[Clause]
    equity: float
    opponents: list[Reading]
    outs: Outs | None

    @property
    def suggestion(self) -> Action:
        """The move that the pro makes most, unless another is clearly worth much more."""
        usual = max(self.ratings.values(), key=lambda rating: rating.chance)
        return best_of(self.ratings.values()).move if usual.is_outdone else usual.move

    @property
    def instead(self) -> Action:
        """What to do in place of a move that is blamed."""
        return pros_best(self.ratings.values()).move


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
        deals = draw_deals(view, ranges, self._effort.deals)
        shares, outs = showdown_shares(view, deals)
        outcomes, ratings = self._rated(view, mix, deals, made)
        facts = _facts(view, list(mix), shares, outcomes)
        readings = [read(view, seat, held) for seat, held in ranges.items()]
        is_settled = facts.sure_winner is not None or (facts.is_unbeaten and facts.is_last_card)
        return Advice(
            view=view,
            ratings={each.move: each for each in ratings},
            reasons={each.move: reason_for(each, ratings, facts) for each in ratings},
            background=[] if is_settled else background(view, readings, outs, facts.equity),
            equity=facts.equity,
            opponents=readings,
            outs=outs,
        )

    def _rated(
        self, view: View, mix: dict[Action, float], deals: Deals, made: Action | None
    ) -> tuple[Outcomes, list[Rating]]:
        """It looks only once before going on, as stopping when ahead would bias the loss."""
        batches = self._batches(view, list(mix), deals)
        outcomes = _up_to(self._effort.work, next(batches), batches)
        ratings = rate(view.rules, mix, outcomes.gains)
        if any(each.is_in_doubt and made in (None, each.move) for each in ratings):
            outcomes = _up_to(self._effort.work_in_doubt, outcomes, batches)
            ratings = rate(view.rules, mix, outcomes.gains)
        return outcomes, ratings

    def _batches(self, view: View, moves: list[Action], deals: Deals) -> Iterator[Outcomes]:
        numbers, size = range(self._effort.deals), self._effort.at_a_time
        for first in numbers[::size]:
            self._pause()
            yield play_out(self._pro, view, moves, deals, numbers[first : first + size])


def _up_to(work: int, outcomes: Outcomes, batches: Iterator[Outcomes]) -> Outcomes:
    while outcomes.work < work and (more := next(batches, None)):
        outcomes += more
    return outcomes


def _facts(view: View, moves: Sequence[Action], shares: Array, outcomes: Outcomes) -> Facts:
    assert view.options and view.seat is not None
    me, opponents = view.seats[view.seat], [view.seats[s] for s in view.live if s != view.seat]
    played = shares[: outcomes.gains.shape[1]]
    by_move = dict(zip(moves, outcomes.unopposed, strict=True))
    has_chips_behind = me.stack > view.options.to_call and any(each.stack for each in opponents)
    return Facts(
        equity=float(shares.mean()),
        opponents=len(opponents),
        faces_a_bet=bool(view.options.to_call) and not view.options.must_open,
        needed=pot_odds(view),
        has_bets_to_come=view.street < 7 and has_chips_behind,
        is_last_card=view.street == 7,
        is_unbeaten=is_unbeaten(view),
        sure_winner=sure_winner(view),
        raise_kind=view.raise_kind,
        folds={move: float(won.mean()) for move, won in by_move.items()},
        when_called={
            move: float((shares if won.all() else played[~won]).mean())
            for move, won in by_move.items()
        },
    )
