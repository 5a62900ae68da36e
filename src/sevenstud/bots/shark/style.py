"""The shark's constants, chosen by arena results: mostly by benchmarks/tune.py."""

from dataclasses import dataclass

from sevenstud.rules import Limit


@dataclass(frozen=True, slots=True)
class Style:
    # How it expects an ordinary opponent to play. He stays in when his prospect beats the pot
    # odds by a margin, as he expects more bets to come and a bettor to hold good cards.
    third_margin: float = 0.16
    middle_margin: float = 0.17
    seventh_margin: float = 0.09
    crowd_margin: float = 0.028  # more, for each extra opponent
    bets_from: float = 0.57  # the prospect at which he bets half the time
    raise_step: float = 0.23  # each earlier bet takes that this much of the way to certainty
    blur: float = 0.048  # how gradually he changes his mind around those points
    bluffs: float = 0.015  # how often he bets whatever he holds
    traps: float = 0.14  # how often he holds back with a hand worth betting

    # Some players do not look at their cards. The better an opponent's moves suit such a player,
    # the less they narrow his range, and the less he is expected to fold.
    wild: float = 0.04  # the share of such players
    wild_folds: float = 0.06

    # Of the bets that the streets to come could hold, the share that the shark collects from each
    # opponent when it ends up best, and the share that it pays when it does not. Losers can fold.
    collects: float = 0.23
    pays: float = 0.21
    crowd_cost: float = -0.017  # a further share that it gives up for each extra opponent
    reraises: float = 1.35  # the weight that it gives to being raised
    initiative: float = 0.012  # of the pot: a check may be bet into, so betting is worth this more
    bluff_rate: float = 0.45  # how often it makes a bet that gains only because others may fold
    steal_rate: float = 0.65  # the same on third street

    # No limit only. Sizes are shares of the pot.
    small_size: float = 0.61
    large_size: float = 0.77
    future_size: float = 0.13  # of a bet on each street to come
    caution: float = 0.11  # the edge that it asks for in return for risking its whole stack


_NO_LIMIT = Style(
    third_margin=0.07,
    middle_margin=0.15,
    seventh_margin=0.03,
    crowd_margin=0.004,
    raise_step=0.53,
    blur=0.067,
    bluffs=0.02,
    traps=0.19,
    wild=0.07,
    wild_folds=0.2,
    collects=0.35,
    pays=0.32,
    crowd_cost=-0.005,
    reraises=0.26,
    initiative=-0.053,
    bluff_rate=0.22,
    steal_rate=0.47,
)
STYLES = {Limit.FIXED_LIMIT: Style(), Limit.NO_LIMIT: _NO_LIMIT}
