"""A sound structure for a tournament of a rough length.

It ends when the bets have grown to a share of all the chips in play. That share is smaller where
levels are longer, since the more hands a level has, the further chips drift in it.
benchmarks/lengths.py fits the constants, and checks the promise.
"""

from math import ceil, log
from typing import NamedTuple

from sevenstud.rules import Chips, Limit
from sevenstud.table.structure import GROWTH, Level, Structure, usual_prizes

BREAK_MINUTES = 5
PLAY_BETWEEN_BREAKS = 55  # minutes
LATE_SHARE = 0.25  # of the levels
SPARE_LEVELS = 3
FEWEST_LEVELS = 6
NEAR_ENOUGH = 0.05  # of the length asked for


class _Fit(NamedTuple):
    first: Level
    stacks: tuple[Chips, ...]  # short to deep
    # At the end, all the chips are this many bring-ins, times the level's minutes to a power.
    bring_ins: float
    power: float


_FITS = {
    Limit.FIXED_LIMIT: _Fit(
        Level(20, 40, 100, 200), (1500, 2000, 3000, 5000, 8000, 12_000, 20_000), 12.8, 0.8
    ),
    Limit.NO_LIMIT: _Fit(
        Level(20, 40),
        (1000, 1500, 2000, 3000, 5000, 8000, 12_000, 20_000, 40_000, 80_000),
        10.3,
        1.13,
    ),
}
_LEVEL_MINUTES = (*[halves / 2 for halves in range(2, 20)], *range(10, 61))


class Plan(NamedTuple):
    stack: Chips
    structure: Structure
    minutes: float  # that it should take, with its breaks


class _Pace(NamedTuple):
    stack: Chips
    level_minutes: float
    levels: float
    break_every: int

    @property
    def minutes(self) -> float:
        breaks = (ceil(self.levels) - 1) // self.break_every if self.break_every else 0
        return self.levels * self.level_minutes + breaks * BREAK_MINUTES

    def merit(self, asked: float) -> tuple[float, ...]:
        """The length comes first, then levels that are long enough, and then a deep stack."""
        miss = abs(self.minutes / asked - 1)
        return -max(miss, NEAR_ENOUGH), min(self.level_minutes, 2 + asked / 20), self.stack, -miss


def plan(minutes: float, players: int, limit: Limit = Limit.FIXED_LIMIT) -> Plan:
    fit, has_breaks = _FITS[limit], minutes > 1.5 * PLAY_BETWEEN_BREAKS
    lengths = [length for length in _LEVEL_MINUTES if length <= minutes / FEWEST_LEVELS]
    paces = [
        _pace(fit, stack, players, length, has_breaks) for stack in fit.stacks for length in lengths
    ]
    pace = max(paces, key=lambda each: each.merit(minutes))
    structure = Structure(
        levels=tuple(map(fit.first.risen, range(ceil(pace.levels) + SPARE_LEVELS))),
        level_minutes=pace.level_minutes,
        break_every=pace.break_every,
        break_minutes=BREAK_MINUTES,
        late_levels=max(1, round(LATE_SHARE * pace.levels)),
        prizes=usual_prizes(players),
    )
    return Plan(pace.stack, structure, pace.minutes)


def _pace(fit: _Fit, stack: Chips, players: int, length: float, has_breaks: bool) -> _Pace:
    last_bring_in = players * stack / (fit.bring_ins * length**fit.power)
    levels = max(1, 1 + log(last_bring_in / fit.first.bring_in, GROWTH))
    return _Pace(stack, length, levels, round(PLAY_BETWEEN_BREAKS / length) if has_breaks else 0)
