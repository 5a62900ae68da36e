"""A tournament's structure: its levels, its breaks, who may enter when, and its prizes."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from sevenstud.rules import MAX_CHIPS, Chips, FixedLimit, Rules, half_up

MAX_ENTRANTS = 64
POINTS_AN_ENTRY = 100
# Stakes rise tenfold in seven levels, by about two fifths each time, in round numbers.
_HALVES = (2, 3, 4, 6, 8, 10, 15)
GROWTH = 10 ** (1 / len(_HALVES))
# From so many players up, these shares of the points, in percent.
_USUAL_PRIZES = {
    2: (100,),
    5: (65, 35),
    8: (50, 30, 20),
    16: (40, 27, 19, 14),
    25: (33, 22, 16, 12, 9, 8),
    41: (30, 20, 14, 10, 8, 7, 6, 5),
}


class Level(NamedTuple):
    """No limit has no bets."""

    ante: Chips
    bring_in: Chips
    small_bet: Chips | None = None
    big_bet: Chips | None = None

    @staticmethod
    def of(rules: Rules) -> "Level":
        if isinstance(rules, FixedLimit):
            return Level(rules.ante, rules.bring_in, rules.small_bet, rules.big_bet)
        return Level(rules.ante, rules.bring_in)

    def applied_to(self, rules: Rules) -> Rules:
        """Return the same house rules at these stakes."""
        if not isinstance(rules, FixedLimit):
            return replace(rules, ante=self.ante, bring_in=self.bring_in)
        return replace(rules, **self._asdict())

    def is_below(self, other: "Level") -> bool:
        return any((own or 0) < (its or 0) for own, its in zip(self, other, strict=True))

    def risen(self, levels: int) -> "Level":
        tens, step = divmod(levels, len(_HALVES))
        halves = _HALVES[step] * 10 ** min(tens, 15)

        def rise(chips: Chips) -> Chips:
            return chips and min(half_up(chips * halves, 2), MAX_CHIPS)

        small_bet = self.small_bet and rise(self.small_bet)
        big_bet = self.big_bet and rise(self.big_bet)
        # With no ante, absent players could pass the bring-in round for ever.
        ante = self.ante or (half_up(self.bring_in, 2) if tens else 0)
        return Level(rise(ante), rise(self.bring_in), small_bet, big_bet)


@dataclass(frozen=True, slots=True, kw_only=True)
class Structure:
    """Levels are numbered from 1, and last for either `level_minutes` or `level_hands`."""

    levels: tuple[Level, ...]  # The stakes go on rising after the last.
    level_minutes: float | None = None
    level_hands: int | None = None  # at whichever table plays them first
    break_every: int = 0  # levels
    break_minutes: float = 5
    late_levels: int = 0  # the last in which someone may enter, or enter again
    re_entries: int = 0  # for each player
    prizes: tuple[int, ...] = ()  # in percent; without them, the usual ones for the field
    fill_to: int = 0  # players, with bots at the start
    bot: str = "rookie"

    def level(self, number: int) -> Level:
        past_the_last = number - len(self.levels)
        return (
            self.levels[-1].risen(past_the_last) if past_the_last > 0 else self.levels[number - 1]
        )

    def beginning_at(self, first: Level) -> "Structure":
        """Listed levels cannot follow other stakes, so they give way to the usual rise."""
        return self if first == self.levels[0] else replace(self, levels=(first,))

    def has_break_after(self, level: int) -> bool:
        return bool(self.break_every) and level % self.break_every == 0

    def shares(self, players: int) -> tuple[int, ...]:
        return (self.prizes or usual_prizes(players))[: max(players, 1)]

    def points(self, players: int, entries: int) -> list[int]:
        """Return each paid place's prize. The odd points go to the first (T8)."""
        shares, pool = self.shares(players), entries * POINTS_AN_ENTRY
        others = [pool * share // sum(shares) for share in shares[1:]]
        return [pool - sum(others), *others]


def usual_prizes(players: int) -> tuple[int, ...]:
    return _USUAL_PRIZES[max([least for least in _USUAL_PRIZES if least <= players], default=2)]
