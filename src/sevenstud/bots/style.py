"""The shark's constants. benchmarks/tune.py chose them, by matches against a mixed field."""

from dataclasses import dataclass, replace


@dataclass(frozen=True, slots=True)
class Style:
    # How it expects an ordinary opponent to play. He stays in when his prospect beats the pot
    # odds by a margin, as he expects more bets to come and a bettor to hold good cards.
    third_margin: float = 0.16
    middle_margin: float = 0.10
    seventh_margin: float = 0.10
    crowd_margin: float = 0.01  # more, for each extra opponent
    bets_from: float = 0.58  # the prospect at which he bets half the time
    raise_step: float = 0.45  # each earlier bet takes that this much of the way to certainty
    blur: float = 0.06  # how gradually he changes his mind around those points
    bluffs: float = 0.08  # how often he bets whatever he holds
    traps: float = 0.2  # how often he holds back with a hand worth betting

    # Some players do not look at their cards. The better an opponent's moves suit such a player,
    # the less they narrow his range, and the less he is expected to fold.
    wild: float = 0.1  # the share of such players
    wild_folds: float = 0.15

    # Of the bets that the streets to come could hold, the share that the shark collects from each
    # opponent when it ends up best, and the share that it pays when it does not. Losers can fold.
    collects: float = 0.35
    pays: float = 0.3
    reraises: float = 1.0  # the weight that it gives to being raised
    initiative: float = 0.02  # of the pot: a check may be bet into, so betting is worth this more
    bluff_rate: float = 0.6  # how often it makes a bet that gains only because others may fold

    # No limit only. Sizes are shares of the pot.
    small_size: float = 0.5
    large_size: float = 0.9
    future_size: float = 0.5  # of a bet on each street to come
    caution: float = 0.08  # the edge that it asks for in return for risking its whole stack


FIXED_LIMIT = Style()
NO_LIMIT = replace(FIXED_LIMIT)
