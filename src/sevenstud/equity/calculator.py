"""Choosing a method, and reporting what it found.

Every deal is counted where that is quick: under about half a second, by `counting.Method`. That
covers two known hands in each variant, and any known hands on sixth street. Two hands are counted
without visiting the deals, by `kernels.exact.sweep`. Hi-lo sweeps the highs once for each way that
the low half can go. Razz is counted by ranks, so a range there costs one count for each mix of
ranks in it, and only weights or two wide ranges need sampling.

Anything else is sampled, until every player's standard error is `sampling.TARGET_ERROR` or less.
Odd chips are ignored.
"""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from sevenstud.engine.variants import VARIANTS
from sevenstud.equity.counting import METHODS
from sevenstud.equity.sampling import Progress, sample
from sevenstud.equity.spot import read_spot
from sevenstud.errors import StudError, quote
from sevenstud.kernels.lows import LOW_KINDS
from sevenstud.kernels.sampling import Sampler
from sevenstud.kernels.tally import KINDS, LOWS, deals_in, pot_shares, results_of, standard_errors
from sevenstud.ranking import Category
from sevenstud.rules import VARIANT_NAMES, VariantName, whole

MAX_THREADS = 256
# The kinds of hand that are reported, and their columns in a tally.
_HIGHS = {kind.name.lower(): KINDS + kind for kind in Category}
_LOWS = {name: LOWS + kind for kind, name in enumerate(LOW_KINDS)}


@dataclass(frozen=True, slots=True)
class PlayerEquity:
    """`wins` counts the deals in which he takes the whole pot, and `ties` those in which he takes
    part of it. `equity` is the share of the pot, from 0 to 1, and `error` one standard error of it.
    `categories` is how often he ends with each kind of hand: of low in razz, and otherwise of high.

    The last four are chances, and None except in hi-lo. A half that is shared counts as won.
    """

    hand: str
    holdings: int
    wins: int
    ties: int
    equity: float
    error: float
    categories: dict[str, float]
    scoops: float | None = None
    wins_high: float | None = None
    wins_low: float | None = None
    makes_low: float | None = None


@dataclass(frozen=True, slots=True)
class Equity:
    """The odds over `deals` deals: all of them if `exact`, and otherwise a sample."""

    exact: bool
    deals: int
    common_card: bool
    players: tuple[PlayerEquity, ...]
    variant: VariantName = "high"


def calculate(
    hands: Sequence[str],
    *,
    variant: VariantName = "high",
    dead: str = "",
    common: str = "",
    trials: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Equity:
    """Work out each hand's or range's odds if all go to the showdown.

    `trials` forces sampling. `progress` is called now and then with the deals done and the deals
    planned (both 0 until that is known), and may raise an exception to stop the work.
    """
    progress = progress or (lambda done, planned: None)
    trials = None if trials is None else whole(trials, "The number of trials", 1)
    cores = os.cpu_count() or 1
    threads = cores if threads is None else whole(threads, "The number of threads", 1)
    if seed is not None and not hasattr(seed, "__index__"):
        raise StudError("bad_amount", "The seed must be a whole number.")
    if variant not in VARIANT_NAMES:
        raise StudError("bad_rules", f"{quote(variant)} is not a game. Choose high, hilo or razz.")
    game, method = VARIANTS[variant], METHODS[variant]
    spot = read_spot(hands, dead, common, game, progress)
    is_exact = trials is None and method.is_quick(spot)
    if is_exact:
        tally = method.count(spot)
        if not deals_in(tally):
            message = "These ranges need the same cards, so they cannot be dealt together."
            raise StudError("impossible_ranges", message)
    else:
        sampler = Sampler(spot.players, spot.dead, spot.needs_common, spot.common, game)
        rng = Random(None if seed is None else f"equity {int(seed)}")
        threads = min(threads, MAX_THREADS)
        tally = sample(sampler, trials=trials, rng=rng, threads=threads, progress=progress)

    deals, shares = deals_in(tally), pot_shares(tally)
    errors = [0.0] * len(hands) if is_exact else standard_errors(tally).tolist()
    categories = _HIGHS if game.counts_high else _LOWS
    players = []
    for seat, results in enumerate(results_of(tally)):
        row = tally[seat].tolist()
        player = PlayerEquity(
            hand=hands[seat],
            holdings=spot.counts[seat],
            wins=results.whole_pots,
            ties=results.part_pots,
            equity=float(shares[seat]),
            error=errors[seat],
            categories={kind: row[at] / deals for kind, at in categories.items()},
        )
        if game.has_halves:
            player = replace(
                player,
                scoops=results.whole_pots / deals,
                wins_high=results.highs_won / deals,
                wins_low=results.lows_won / deals,
                makes_low=results.lows_made / deals,
            )
        players.append(player)
    has_common = spot.needs_common or bool(spot.common)
    return Equity(is_exact, deals, has_common, tuple(players), variant)
