"""The spread of games that the pro trains on."""

from collections.abc import Sequence
from math import exp, log
from random import Random

import numpy as np

from sevenstud.encoding.states import setup_of
from sevenstud.kernels.arrays import Array
from sevenstud.rules import (
    VARIANT_NAMES,
    Chips,
    FixedLimit,
    Limit,
    NoLimit,
    Rules,
    VariantName,
    bet_unit,
)
from sevenstud.stakes import parse_stakes, usual_stack

# These are shares of the moves, more than of the hands, since a table keeps a game for a time.
VARIANTS = 0.40, 0.34, 0.26
PLAYERS = {2: 0.56, 3: 0.08, 4: 0.06, 5: 0.06, 6: 0.11, 7: 0.05, 8: 0.08}
USUAL = 0.45  # with the default stakes, house rules and stacks


def usual_game(
    variant: VariantName, *, limit: Limit = Limit.FIXED_LIMIT, players: int = 2
) -> Array:
    return setup_of(*usual_rules(variant, limit, players))


def usual_rules(variant: VariantName, limit: Limit, players: int = 2) -> tuple[Rules, list[Chips]]:
    rules = parse_stakes(limit=limit, variant=variant).rules
    return rules, [usual_stack(rules)] * players


def all_games(
    seed: int, *, limit: Limit, heads_up: Sequence[float] = (), count: int = 30_000
) -> Array:
    """`heads_up` has, by variant, the share set aside for two players at the default stakes."""
    rng, set_aside = Random(f"games {seed}"), round(sum(heads_up) * count)
    games = [setup_of(*any_rules(rng, limit)) for _ in range(count - set_aside)]
    variants = rng.choices(VARIANT_NAMES, heads_up, k=set_aside) if set_aside else []
    return np.concatenate(games + [usual_game(each, limit=limit) for each in variants])


def any_rules(rng: Random, limit: Limit) -> tuple[Rules, list[Chips]]:
    (variant,) = rng.choices(VARIANT_NAMES, VARIANTS)
    (players,) = rng.choices(list(PLAYERS), list(PLAYERS.values()))
    if rng.random() < USUAL:
        return usual_rules(variant, limit, players)
    rules = _no_limit(rng, variant) if limit.no_limit else _fixed_limit(rng, variant)
    return rules, _stacks(rng, rules, players)


def _fixed_limit(rng: Random, variant: VariantName) -> Rules:
    small = 120
    return FixedLimit(
        small_bet=small,
        big_bet=rng.choice([2 * small] * 6 + [small, 320, rng.randint(small, 5 * small)]),
        ante=rng.choice([0, 12, 15, 24, 24, 30, 30, rng.randint(1, 60), rng.randint(1, 140)]),
        bring_in=rng.choice([30, 36, 40, 48, 60, 60, small, rng.randint(1, small)]),
        cap=rng.choice([4, 4, 4, 4, 5, 5, 3, None, None, rng.randint(1, 8)]),
        open_pair=rng.random() < 0.4,
        board_tie=rng.choice(["position", "suit"]),
        variant=variant,
    )


def _no_limit(rng: Random, variant: VariantName) -> Rules:
    ante = rng.choice([30, 30, 30, 15, 20, 60, 0, rng.randint(1, 180)])
    return NoLimit(
        ante=ante, bring_in=60, board_tie=rng.choice(["position", "suit"]), variant=variant
    )


def _stacks(rng: Random, rules: Rules, players: int) -> list[Chips]:
    """Tables differ in depth, and seats differ about their table's."""
    least, most = (0.7, 40) if isinstance(rules, FixedLimit) else (3, 10_000)
    depth, spread = rng.uniform(log(least), log(most)), rng.choice([0, 0.4, 0.8, 1.4])
    stacks = [1 + int(bet_unit(rules) * exp(rng.gauss(depth, spread))) for _ in range(players)]
    for seat in rng.sample(range(players), 2):
        stacks[seat] = max(stacks[seat], rules.ante + 1)
    return stacks
