"""How long the shark and the pro take over a decision, beside the rookie in the same match."""

from collections import defaultdict
from functools import partial
from itertools import product
from random import Random
from statistics import median
from time import perf_counter

from rounds import machine

from sevenstud import Action, NoLimit, View, arena, bots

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
    for timed, rules, players in product(("shark", "pro"), (None, NoLimit(ante=5)), (2, 6)):
        seconds.clear()
        kinds = [timed] + ["rookie"] * (players - 1)
        arena.run([partial(Timed, kind) for kind in kinds], hands=300, seed=1, rules=rules)
        times = ", ".join(f"{k} {1000 * median(v):.2f} ms" for k, v in sorted(seconds.items()))
        print(f"{'no' if rules else 'fixed'} limit, {players} players: {times}")


if __name__ == "__main__":
    main()
