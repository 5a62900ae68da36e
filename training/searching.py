"""Searching the rule bots for the one that wins most, by the cross-entropy method."""

from dataclasses import astuple, fields, replace

import numpy as np

from sevenstud.kernels.arrays import Array
from training.duels import Player, Score, duel
from training.rule_bots import RuleBot

_PLAIN = RuleBot(0.6, 0.45, 0.55, 0.45, 0.8, 0.5, 0.4, 0.5, 0.5, 0.3, 0.6, 0.4, 0.1, 0.45, 1, 0.5)
_SMALL = replace(_PLAIN, bets_from=0, bet_size=0.1, bluff_size=0.1, raises_from=1, stubbornness=0.5)
_HUGE = replace(_PLAIN, bets_from=1, raises_from=1, early=0.17, bluffs=0.3)
_HUGE = replace(_HUGE, bet_size=0.95, bluff_size=0.95, raise_size=0.95)
# The search climbs the nearest hill, so it sets out from several.
STARTS = {"usual bets": _PLAIN, "the minimum": _SMALL, "all-in": _HUGE}
STARTS["all-in with the best"] = replace(
    _PLAIN, call_margin=0.65, fear=0.6, best_from=0.88, best_size=0.95
)
STARTS["a long run of bluffs"] = replace(
    _SMALL,
    bluffs=1,
    bluff_raises=0.9,
    rebluffs=0.8,
    raise_size=0.1,
    late_size=0.9,
    stubbornness=0.1,
)
_ROUNDS, _BOTS, _KEPT = 6, 24, 6


def best_rule_bot(
    victim: Player, game: Array, start: RuleBot, hands: int, seed: int
) -> tuple[RuleBot, Score]:
    """Spend three quarters of the hands on finding it, and the rest on measuring it afresh.

    If that cannot tell who wins, measure it again on twenty times as many.
    """
    rng, each = np.random.default_rng(seed), max(4, 3 * hands // (4 * _ROUNDS * _BOTS))
    mean, spread = np.array(astuple(start)), np.full(len(fields(RuleBot)), 0.12)
    for number in range(_ROUNDS):
        tried = rng.normal(mean, spread, (_BOTS, len(mean))).clip(0, 1)
        tried[0] = mean
        # All of a round's bots get the same cards.
        scores = [duel(RuleBot(*row), victim, game, each, seed + 1 + number) for row in tried]
        best = tried[np.argsort([score.margin / 4 - score.per_100 for score in scores])[:_KEPT]]
        mean, spread = best.mean(axis=0), (spread + best.std(axis=0)) / 2
    score = duel(bot := RuleBot(*mean), victim, game, hands // 4, seed)
    if abs(score.per_100) < score.margin:
        score = duel(bot, victim, game, 5 * hands, seed + 1 + _ROUNDS)
    return bot, score
