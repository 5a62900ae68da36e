"""Adding up one bot's winnings, and saying how far they can be trusted.

The interval is Student's, over deals, or over sessions where those differ by more than luck
explains. It is then widened for big pots that have not come up, as Wilson's is for a rare event.
The stacks and the cap say how big those can be. benchmarks/intervals.py checks its coverage.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import sqrt

from sevenstud.arena.plan import MatchPlan
from sevenstud.plumbing.intervals import Mean, allowance
from sevenstud.rules import Chips, FixedLimit, Rules, bet_unit

SESSION = 25  # deals, unless another number is given
CURVE_POINTS = 500
NEGLIGIBLE = 1  # big bets per 100 hands


@dataclass(frozen=True, slots=True)
class Standing:
    """`curve` is (hands played, big bets won) over time.

    `ci95` is None after a single deal, or with fewer than two sessions if they are long ones.
    With `too_few_hands`, big pots that may not have come up weigh more than the luck seen so far.
    """

    bot: str
    big_bets_per_100: float
    ci95: tuple[float, float] | None
    curve: tuple[tuple[int, float], ...] = field(repr=False)
    too_few_hands: bool = field(default=False, repr=False)


class Scorecard:
    """The hands of a deal are not independent, so each deal is one observation."""

    def __init__(self, plan: MatchPlan, deals: int) -> None:
        self._deals, self._session_deals = deals, plan.session
        self._players, self._big_bet = len(plan.stacks), bet_unit(plan.rules)
        self._most_lost = self._as_rate(most_at_stake(plan.rules, plan.stacks))
        self._deals_per_point = rounded_up(deals, per=CURVE_POINTS)
        self._per_100, self._sessions, self._session = Mean(), Mean(), Mean()
        self._curve = [(0, 0.0)]

    def add_deal(self, won: Chips) -> None:
        self._per_100.add(self._as_rate(won))
        self._session.add(self._as_rate(won))
        if self._session.count == self._session_deals:
            self._sessions.add(self._session.mean)
            self._session = Mean()
        done = self._per_100.count
        if done % self._deals_per_point == 0 or done == self._deals:
            big_bets = self._per_100.mean * done * self._players / 100
            self._curve.append((done * self._players, big_bets))

    def standing(self, name: str) -> Standing:
        deals, most_lost, curve = self._per_100, self._most_lost, tuple(self._curve)
        if (margin := self._margin()) is None:
            return Standing(name, deals.mean, None, curve, too_few_hands=True)
        interval = deals.ci95_within(-most_lost, most_lost * (self._players - 1), margin)
        too_few = allowance(most_lost, deals.count) > max(margin, NEGLIGIBLE)
        return Standing(name, deals.mean, interval, curve, too_few)

    def _margin(self) -> float | None:
        """A bot that remembers may play a whole session in one way. Then sessions differ by more
        than the luck of their deals explains, and each session is one observation."""
        deals, sessions = self._per_100, self._sessions
        if self._session_deals > SESSION:  # Long ones are too few to test that on.
            return None if sessions.margin is None else max(sessions.margin, deals.margin or 0)
        if sessions.count > 1:
            by_luck = 1 + 2 * sqrt(2 / (sessions.count - 1))  # two standard deviations of the ratio
            if sessions.variance * self._session_deals > deals.variance * by_luck:
                return sessions.margin
        return deals.margin

    def _as_rate(self, won_in_a_deal: Chips) -> float:
        return 100 * won_in_a_deal / self._big_bet / self._players


def most_at_stake(rules: Rules, stacks: Sequence[Chips]) -> Chips:
    """Return the most that a player can lose in one hand."""
    stack = sorted(stacks)[-2]  # Nobody can match the rest of the largest.
    if not isinstance(rules, FixedLimit) or rules.cap is None:
        return stack
    fourth = rules.big_bet if rules.open_pair else rules.small_bet
    capped = rules.cap * (rules.small_bet + fourth + 3 * rules.big_bet)
    return min(stack, rules.ante + capped)


def rounded_up(number: int, *, per: int) -> int:
    return (number + per - 1) // per
