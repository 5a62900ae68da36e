"""Tune the shark's constants against a mixed field, and print them as it goes.

Usage: tune.py MINUTES [--no-limit]

Each round nudges every constant up or down at random, plays the nudged style and its mirror image
on the same deals, and moves toward the one that won more (SPSA). It uses seeds from 1,000,000 up,
which no reported match does.
"""

import sys
import time
from collections import defaultdict
from dataclasses import asdict, replace
from functools import partial
from itertools import count
from random import Random

from sparring import Naive, Raiser, Rock

from sevenstud import NoLimit, arena
from sevenstud.bots.shark import Shark, style
from sevenstud.rules import Limit

FIELDS = [
    ["rookie"],
    [Naive],
    ["shark"],
    ["rookie"] * 5,
    [Rock],
    ["rookie", Naive, Rock],
    ["rookie"] * 5,
    [Raiser],
    ["rookie", "caller", "rookie", Naive, "rookie"],
    ["rookie"] * 3,
]
HANDS = 96
RATE = 0.05  # of a nudge, for a round whose result is of the usual size
NUDGES = {
    **dict.fromkeys(["third_margin", "middle_margin", "seventh_margin", "bets_from"], 0.04),
    **dict.fromkeys(["collects", "pays", "raise_step", "traps", "wild_folds"], 0.07),
    **dict.fromkeys(["bluffs", "wild", "initiative"], 0.03),
    **{"crowd_margin": 0.01, "blur": 0.015, "reraises": 0.3, "crowd_cost": 0.015},
    **dict.fromkeys(["bluff_rate", "steal_rate"], 0.15),
}
NO_LIMIT_NUDGES = {"small_size": 0.1, "large_size": 0.15, "future_size": 0.1, "caution": 0.04}
CHANCES = (
    "blur",
    "bluffs",
    "traps",
    "wild",
    "wild_folds",
    "bluff_rate",
    "steal_rate",
    "raise_step",
)
MAY_BE_NEGATIVE = {"crowd_margin", "crowd_cost", "initiative"}


def moved(start: style.Style, nudge: dict[str, float], times: float) -> style.Style:
    values = {name: getattr(start, name) + times * step for name, step in nudge.items()}
    for name in values.keys() - MAY_BE_NEGATIVE:
        values[name] = min(0.98 if name in CHANCES else 3, max(0.02, values[name]))
    return replace(start, **values)


def main() -> None:
    no_limit = "--no-limit" in sys.argv
    rules, best = NoLimit(ante=5) if no_limit else None, style.STYLES[Limit.of(no_limit=no_limit)]
    nudges = NUDGES | NO_LIMIT_NUDGES if no_limit else NUDGES
    end, rng = time.monotonic() + 60 * float(sys.argv[1]), Random()
    squares = defaultdict(list)
    for number in count():
        field, seed = number % len(FIELDS), rng.randrange(10**6, 10**9)
        nudge = {name: rng.choice([-step, step]) for name, step in nudges.items()}
        sharks = [partial(Shark, moved(best, nudge, sign)) for sign in (1, -1)]
        matches = [
            arena.run([s, *FIELDS[field]], hands=HANDS, seed=seed, rules=rules) for s in sharks
        ]
        up, down = (match.standings[0].big_bets_per_100 for match in matches)
        # Each field counts alike, however large its pots.
        squares[field].append((up - down) ** 2)
        usual = (sum(squares[field]) / len(squares[field])) ** 0.5 or 1
        best = moved(best, nudge, RATE * (up - down) / usual)
        is_over = time.monotonic() > end
        if is_over or number % 100 == 99:
            print(
                number + 1,
                {name: round(value, 3) for name, value in asdict(best).items()},
                flush=True,
            )
        if is_over:
            return


if __name__ == "__main__":
    main()
