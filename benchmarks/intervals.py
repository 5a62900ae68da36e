"""How often the arena's interval holds the truth, as in docs/programmers/bots.md.

Each match is played with many seeds, and their mean is taken as the truth. Most have rare big
pots, or a bot whose sessions differ, since those are where a plain interval fails.

Usage: intervals.py [WORD...], to play only the matches whose names have those words.
"""

import sys
from random import Random
from statistics import fmean

from sparring import Raiser

from sevenstud import Action, FixedLimit, NoLimit, View, arena
from sevenstud.bots.moves import give_up, raise_by
from sevenstud.bots.rookie import Rookie


class Waiter:
    """Gives up every hand but buried kings or aces, and with those bets all that it may."""

    def act(self, view: View, rng: Random) -> Action:
        first, second = (str(card)[0] for card in view.seats[view.seat].cards[:2])
        return raise_by(view, 10**6) if first == second and first in "KA" else give_up(view)


class Moody:
    """Each instance plays either like the rookie or like a maniac, for as long as it lives."""

    bot = None

    def act(self, view: View, rng: Random) -> Action:
        self.bot = self.bot or rng.choice([Rookie, Raiser])()
        return self.bot.act(view, rng)


FIXED, NO_LIMIT = FixedLimit(small_bet=20, big_bet=40), NoLimit(ante=5)
# A name, the rules, the stack, the bots, the hands of a match and the number of seeds.
MATCHES = [
    ("waiter deep", NO_LIMIT, 100_000, [Waiter, "caller"], 200, 500),
    ("waiter deep long", NO_LIMIT, 100_000, [Waiter, "caller"], 2000, 100),
    ("waiter rookie", NO_LIMIT, 100_000, [Waiter, "rookie"], 200, 500),
    ("waiter six", NO_LIMIT, 100_000, [Waiter, *["caller"] * 5], 204, 200),
    ("waiter fixed", FIXED, None, [Waiter, Raiser], 200, 500),
    ("rookie fixed", FIXED, None, ["rookie", "random"], 200, 500),
    ("rookie fixed long", FIXED, None, ["rookie", "random"], 2000, 100),
    ("rookie no-limit", NO_LIMIT, None, ["rookie", "random"], 200, 500),
    ("moody", FIXED, None, [Moody, "rookie"], 400, 300),
]


def main() -> None:
    for name, rules, stack, bots, hands, seeds in MATCHES:
        if all(word in name.split() for word in sys.argv[1:]):
            results = [
                arena.run(bots, hands=hands, seed=seed, rules=rules, stack=stack).standings[0]
                for seed in range(seeds)
            ]
            truth = fmean(each.big_bets_per_100 for each in results)
            held = fmean(each.ci95[0] <= truth <= each.ci95[1] for each in results)
            too_few = fmean(each.too_few_hands for each in results)
            print(
                f"{name}: {hands:,} hands, {seeds:,} seeds, mean {truth:+.1f}, "
                f"held by {held:.1%}, too few hands in {too_few:.0%}",
                flush=True,
            )


if __name__ == "__main__":
    main()
