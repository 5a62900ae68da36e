"""The pro's matches, as in docs/programmers/pro.md.

Usage: strength.py [WORD...], to play only the matches whose names have those words.
"""

import sys

from sparring import Bluffer, Raiser, Stabber, Trapper

from sevenstud import FixedLimit, NoLimit, arena
from sevenstud.bots.loading import name_of

SEED = 1  # The arena's decks are shuffled otherwise than training's, so they share no deal.
HANDS = 20_000


def fixed(variant: str = "high") -> FixedLimit:
    return FixedLimit(small_bet=20, big_bet=40, variant=variant)


# A name, the rules, the stack, the bots and the hands.
SHORT = FixedLimit(small_bet=30, big_bet=80, ante=10, bring_in=10, cap=5, open_pair=True)
LOWS = "hilo", "razz"
MATCHES = [
    ("fixed high", fixed(), None, ["pro", "shark"], HANDS),
    ("no-limit high", NoLimit(ante=5), None, ["pro", "shark"], HANDS),
    ("fixed high six", fixed(), None, ["pro", *["shark"] * 5], HANDS),
    ("fixed high short", SHORT, 240, ["pro", "shark"], HANDS),
    *[(f"fixed {game}", fixed(game), None, ["pro", "rookie"], HANDS) for game in LOWS],
    *[(f"fixed {game} six", fixed(game), None, ["pro", *["rookie"] * 5], HANDS) for game in LOWS],
    *[
        (f"no-limit {game}", NoLimit(ante=5, variant=game), None, ["pro", "rookie"], HANDS)
        for game in LOWS
    ],
    *[
        (name, rules, None, ["pro", bot], HANDS)
        for name, rules in (("fixed high", fixed()), ("no-limit high", NoLimit(ante=5)))
        for bot in (Raiser, "caller", Stabber, Bluffer, Trapper)
    ],
    *[(f"fixed {game}", fixed(game), None, ["lbr", "pro"], 3000) for game in ("high", *LOWS)],
]


def main() -> None:
    for name, rules, stack, bots, hands in MATCHES:
        line = f"{name} {name_of(bots[0])} {name_of(bots[1])}"
        if all(word in line.split() for word in sys.argv[1:]):
            match = arena.run(bots, hands=hands, seed=SEED, rules=rules, stack=stack)
            won, (low, high) = match.standings[0].big_bets_per_100, match.standings[0].ci95
            print(f"{line}: {won:+.1f} ({low:+.1f} to {high:+.1f}) in {match.hands:,}", flush=True)


if __name__ == "__main__":
    main()
