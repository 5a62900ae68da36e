"""Adding up one bot's winnings, and saying how far they can be trusted."""

from dataclasses import dataclass, field
from math import sqrt

from sevenstud.plumbing.intervals import Mean, allowance, widened
from sevenstud.rules import Chips, FixedLimit, bet_unit
from sevenstud.stakes import Stakes

# Bots are made afresh for each chunk. Its size is fixed, so even one that learns as it plays
# gets the same result with any number of jobs.
CHUNK = 25  # deals
CURVE_POINTS = 500
NEGLIGIBLE = 1  # big bets per 100 hands


@dataclass(frozen=True, slots=True)
class Standing:
    """`ci95` is None after a single deal. `curve` is (hands played, big bets won) over time.

    With `too_few_hands`, big pots that may not have come up weigh more than the luck seen so far.
    """

    bot: str
    big_bets_per_100: float
    ci95: tuple[float, float] | None
    curve: tuple[tuple[int, float], ...] = field(repr=False)
    too_few_hands: bool = field(default=False, repr=False)


class Score:
    """The hands of a deal are not independent, so each deal is one observation."""

    def __init__(self, stakes: Stakes, *, deals: int, players: int) -> None:
        self._deals, self._players, self._big_bet = deals, players, bet_unit(stakes.rules)
        self._most_lost = self._as_rate(most_at_stake(stakes))
        self._deals_a_point = rounded_up(deals, per=CURVE_POINTS)
        self._per_100, self._chunks, self._chunk = Mean(), Mean(), Mean()
        self._curve = [(0, 0.0)]

    def add_deal(self, won: Chips) -> None:
        self._per_100.add(self._as_rate(won))
        self._chunk.add(self._as_rate(won))
        if self._chunk.count == CHUNK:
            self._chunks.add(self._chunk.mean)
            self._chunk = Mean()
        done = self._per_100.count
        if done % self._deals_a_point == 0 or done == self._deals:
            big_bets = self._per_100.mean * done * self._players / 100
            self._curve.append((done * self._players, big_bets))

    def standing(self, name: str) -> Standing:
        rate, deals, curve = self._per_100.mean, self._per_100.count, tuple(self._curve)
        if (margin := self._margin()) is None:
            return Standing(name, rate, None, curve, too_few_hands=True)
        most_won = self._most_lost * (self._players - 1)
        low = rate - widened(margin, self._most_lost, deals)
        high = rate + widened(margin, most_won, deals)
        too_few = allowance(self._most_lost, deals) > max(margin, NEGLIGIBLE)
        return Standing(name, rate, (low, high), curve, too_few)

    def _margin(self) -> float | None:
        """A bot that remembers may play a whole chunk in one mood. Then chunks differ by more than
        the luck of their deals explains, and each chunk is one observation."""
        deals, chunks = self._per_100, self._chunks
        if chunks.count > 1:
            by_luck = 1 + 2 * sqrt(2 / (chunks.count - 1))  # two standard deviations of the ratio
            if chunks.variance * CHUNK > deals.variance * by_luck:
                return chunks.margin
        return deals.margin

    def _as_rate(self, won_in_a_deal: Chips) -> float:
        return 100 * won_in_a_deal / self._big_bet / self._players


def most_at_stake(stakes: Stakes) -> Chips:
    """Return the most that a player can lose in one hand."""
    rules = stakes.rules
    if not isinstance(rules, FixedLimit) or rules.cap is None:
        return stakes.stack
    fourth = rules.big_bet if rules.open_pair else rules.small_bet
    capped = rules.cap * (rules.small_bet + fourth + 3 * rules.big_bet)
    return min(stakes.stack, rules.ante + capped)


def rounded_up(number: int, *, per: int) -> int:
    return (number + per - 1) // per
