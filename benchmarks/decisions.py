"""How long a bot takes over a decision, beside the rookie in the same match.

decisions.py [shark | pro | master]
"""

import os
import sys
from collections import defaultdict
from functools import partial
from itertools import product
from random import Random
from statistics import median
from time import perf_counter

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # before NumPy loads

from rounds import machine

from sevenstud import Action, NoLimit, View, arena, bots
from sevenstud.bots.registry import KINDS

HANDS = {"shark": 300, "pro": 300, "master": 120}
seconds: dict[str, list[float]] = defaultdict(list)


class Timed:
    def __init__(self, kind: str) -> None:
        self.kind, self.bot = kind, bots.create(kind)

    def act(self, view: View, rng: Random) -> Action:
        start = perf_counter()
        action = self.bot.act(view, rng)
        seconds[self.kind].append(perf_counter() - start)
        return action


def main() -> None:
    print(machine())
    for timed in sys.argv[1:] or HANDS:
        KINDS[timed].warm()
        for rules, players in product((None, NoLimit(ante=5)), (2, 6)):
            seconds.clear()
            makers = [partial(Timed, kind) for kind in [timed] + ["rookie"] * (players - 1)]
            arena.run(makers, hands=HANDS[timed], seed=1, rules=rules)
            times = ", ".join(f"{k} {1000 * median(v):.2f} ms" for k, v in sorted(seconds.items()))
            longest = f"at most {max(seconds[timed]):.3f} s"
            print(f"{'no' if rules else 'fixed'} limit, {players} players: {times}; {longest}")


if __name__ == "__main__":
    main()
