"""The settings of each stage of training.

A *wild seat* sometimes raises whatever it holds, so that the play after a bluff raise stays in
practice. What the others decide after such a move counts for less, by `credence`, so that they do
not learn to expect it.
"""

from dataclasses import dataclass, replace

from sevenstud.rules import Limit


@dataclass(frozen=True, slots=True, kw_only=True)
class Recipe:
    seed: int = 1
    steps: int = 20_000
    tables: int = 256
    window: int = 32  # moves at each table between steps
    policy_layers: tuple[int, ...] = (256, 128, 128)
    critic_layers: tuple[int, ...] = (256, 128, 64)
    # A pair is the first value and the last.
    rate: tuple[float, float] = (2.5e-3, 1.5e-4)
    critic_rate: tuple[float, float] = (4e-3, 4e-4)
    entropy: tuple[float, float] = (0.04, 0.006)  # the bonus, in units of a spot's `worth`
    # A pull on the log of each move's chance. Entropy alone cannot bring back a move that is gone:
    # without this the policy froze within 300 steps.
    floor: tuple[float, float] = (0.004, 0.0002)
    huge_floor: float = 0.008  # more of it for a huge bet that is a player's only size
    warm_up: int = 200  # steps in which the critic gets ahead of the policy
    momentum: float = 0.8
    weight_decay: float = 0.04
    exploration: float = 0.02  # the share of moves made at random
    wildness: float = 0  # how often a wild seat raises whatever it holds. Half the tables have one.
    wild_calls: bool = False  # It may then check or call instead.
    # What a decision counts for, after an opponent's move that the pro never makes.
    credence: float = 1
    one_size: float = 0  # the share of hands in which a player has only one size of raise
    rivalled: float = 0  # the share of tables, up to half, where an exploiter has a seat
    # Shares of the games, set aside for heads-up high, hi-lo and razz at the default stakes.
    heads_up: tuple[float, float, float] = (0, 0, 0)
    trace: float = 0.6  # how far a move's target trusts what followed, and not the critic
    correction: float = 0.35  # how far the policy does
    averaged: float = 0.06  # the share of the steps so far that the result is a mean of

    def at(self, step: int, ends: tuple[float, float]) -> float:
        """Return a setting that falls by the same ratio at each step."""
        first, last = ends
        return float(first * (last / first) ** min(step / self.steps, 1))


@dataclass(frozen=True, slots=True, kw_only=True)
class LateRecipe:
    seed: int = 1
    spots: int = 35_000  # that are solved
    steps: int = 4200
    rows: int = 4096  # in a step
    rate: float = 2e-3
    cooling: float = 0.7  # the last share of the steps, in which the rate falls to nothing
    momentum: float = 0.9
    weight_decay: float = 0.4
    blur: float = 0.6  # noise on the features by which it could learn a spot by heart
    # Doing as the solver does has a weight of 1.
    loss_weight: float = 5  # of what a move loses by the solver's values
    hands: int = 0  # that are played in a step, for the next two
    trial_weight: float = 0  # of what a move loses against the usual network
    usual_weight: float = 0  # of doing as the usual network does against a wild seat


FIXED_LIMIT = Recipe()
NO_LIMIT = replace(FIXED_LIMIT, steps=7000, floor=(0.004, 0.0001), one_size=0.4)
# Plain self-play forgets how to follow up a bluff raise, and then folds too much to raises.
FIXED_LIMIT_HARDENING = Recipe(
    steps=6600,
    tables=512,
    rate=(1.2e-3, 1e-4),
    entropy=(0.02, 0.011),
    floor=(0.001, 0.0005),
    warm_up=130,
    wildness=0.3,
    credence=0.15,
    heads_up=(0.15, 0.035, 0.065),
    averaged=0.15,
)
NO_LIMIT_HARDENING = replace(
    FIXED_LIMIT_HARDENING,
    steps=10_000,
    rate=(1.5e-3, 8e-5),
    entropy=(0.02, 0.008),
    floor=(0.001, 0.0002),
    warm_up=250,
    wildness=0.2,
    one_size=0.4,
    heads_up=(0.08, 0.04, 0.04),
    averaged=0.12,
)
NO_LIMIT_FINISHING = replace(
    NO_LIMIT_HARDENING,
    steps=2800,
    rate=(7e-4, 6e-5),
    critic_rate=(2e-3, 4e-4),
    entropy=(0.01, 0.007),
    floor=(0.0003, 0.0002),
    warm_up=60,
    one_size=0.5,
    averaged=0.2,
)
# Self-play never finds a long run of small bluffs, since each pays only if the next follows. So it
# folds too much to one: before this stage, an exploiter wins 228 bring-ins per 100 hands that way.
NO_LIMIT_SPARRING = replace(
    NO_LIMIT_FINISHING,
    steps=4400,
    rate=(1e-3, 8e-5),
    entropy=(0.012, 0.008),
    rivalled=0.4,
    one_size=0.35,
    heads_up=(0.16, 0.1, 0.1),
    averaged=0.3,
)
# After hardening, what is left to exploit is a limp or a call with anything, and a later raise.
FIXED_LIMIT_FINISHING = replace(
    FIXED_LIMIT_HARDENING,
    steps=5600,
    rate=(9e-4, 1e-4),
    entropy=(0.016, 0.011),
    wildness=0.5,
    wild_calls=True,
    heads_up=(0.28, 0.02, 0.2),
    averaged=0.2,
)
# Each stage starts from the weights of the one before.
STAGES = {
    Limit.FIXED_LIMIT: {
        "learning": FIXED_LIMIT,
        "hardening": FIXED_LIMIT_HARDENING,
        "finishing": FIXED_LIMIT_FINISHING,
    },
    Limit.NO_LIMIT: {
        "learning": NO_LIMIT,
        "hardening": NO_LIMIT_HARDENING,
        "finishing": NO_LIMIT_FINISHING,
        "sparring": NO_LIMIT_SPARRING,
    },
}
# Polishing is a trade. In fixed-limit high it wins 0.5 big bets per 100 hands more from the usual
# network, and loses 0.4 more to a best response. Twice as much wins 0.4 more again, but a best
# response then wins over 5.
_POLISHING = LateRecipe(steps=400, rows=2048, weight_decay=0.1, hands=3000)
# Fitting, and then polishing. Only the first recipe's `spots` counts.
LATE = {
    Limit.FIXED_LIMIT: [
        LateRecipe(),
        # Where the solver mixes its moves any will do, so lean to the best against real play.
        replace(_POLISHING, rate=4e-4, blur=0.4, loss_weight=10, trial_weight=12),
    ],
    Limit.NO_LIMIT: [
        LateRecipe(spots=18_000, steps=1800, blur=0.7, weight_decay=0.6),
        # The solver takes a run of raises for strength. The usual network has learnt better.
        replace(_POLISHING, rate=8e-4, hands=6000, usual_weight=0.7),
    ],
}
# It wants only the best reply, so it mixes as little as lets it go on learning.
EXPLOITER = replace(
    FIXED_LIMIT,
    seed=2,
    steps=7000,
    rate=(1.5e-3, 1e-4),
    entropy=(0.02, 0.002),
    floor=(0.002, 0.0001),
    exploration=0.04,
)
# This one learns beside its victim, and must keep up with it.
RIVAL = replace(EXPLOITER, rate=(1.4e-3, 6e-4), entropy=(0.012, 0.006), warm_up=60, averaged=0.005)
