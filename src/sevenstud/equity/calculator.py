"""Choosing a method, and reporting what it found."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod
from random import Random

from sevenstud.equity.sampling import Progress, sample
from sevenstud.equity.spot import Spot, read_spot
from sevenstud.errors import StudError
from sevenstud.kernels import exact
from sevenstud.kernels.sampling import Sampler
from sevenstud.kernels.tables import BIT, KEY, Array, cards_outside
from sevenstud.kernels.tally import KINDS, deals_in, new_tally, pot_shares, standard_errors
from sevenstud.ranking import Category
from sevenstud.rules import whole

QUICK = 400_000_000  # nanoseconds of counting, by `exact.work`
MAX_THREADS = 256


@dataclass(frozen=True, slots=True)
class PlayerEquity:
    """`wins` and `ties` count deals. `equity` is the share of the pot, from 0 to 1, and `error`
    one standard error of it. `categories` is how often he ends with each kind of hand."""

    hand: str
    holdings: int
    wins: int
    ties: int
    equity: float
    error: float
    categories: dict[str, float]


@dataclass(frozen=True, slots=True)
class Equity:
    """The odds over `deals` deals: all of them if `exact`, and otherwise a sample."""

    exact: bool
    deals: int
    common_card: bool
    players: tuple[PlayerEquity, ...]


def calculate(
    hands: Sequence[str],
    *,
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
    threads = whole(os.cpu_count() or 1 if threads is None else threads, "The number of threads", 1)
    if seed is not None and not hasattr(seed, "__index__"):
        raise StudError("bad_amount", "The seed must be a whole number.")
    spot = read_spot(hands, dead, common, progress)
    is_exact = trials is None and _is_quick_to_count(spot)
    if is_exact:
        tally = sum(_count_each_case(spot), new_tally(len(hands)))
        if not deals_in(tally):
            message = "These ranges need the same cards, so they cannot be dealt together."
            raise StudError("impossible_ranges", message)
    else:
        sampler = Sampler(spot.players, spot.dead, spot.needs_common, spot.common)
        rng = Random(None if seed is None else f"equity {int(seed)}")
        threads = min(threads, MAX_THREADS)
        tally = sample(sampler, trials=trials, rng=rng, threads=threads, progress=progress)

    deals, shares, errors = deals_in(tally), pot_shares(tally), standard_errors(tally)
    players = [
        PlayerEquity(
            hand=hands[seat],
            holdings=spot.counts[seat],
            wins=int(row[1]),
            ties=int(row[2:KINDS].sum()),
            equity=float(shares[seat]),
            error=0.0 if is_exact else float(errors[seat]),
            categories={kind.name.lower(): int(row[KINDS + kind]) / deals for kind in Category},
        )
        for seat, row in enumerate(tally)
    ]
    return Equity(is_exact, deals, spot.needs_common or bool(spot.common), tuple(players))


def _is_quick_to_count(spot: Spot) -> bool:
    if not all(player.is_even for player in spot.players):
        return False
    needs = [player.need for player in spot.players]
    deck = 52 - spot.dead.bit_count() - sum(int(p.masks[0]).bit_count() for p in spot.players)
    cases = prod(len(player.keys) for player in spot.players)
    if len(needs) == 2 and cases == 1 and max(needs) <= exact.MOST_TO_COME:
        return deck < 20 or not spot.needs_common or sum(needs) < 7
    if spot.needs_common:
        cases, deck = cases * deck, deck - 1
    return cases < QUICK and cases * exact.work(deck, needs) < QUICK


def _count_each_case(spot: Spot) -> Iterator[Array]:
    """Count the deals for each way to settle the ranges and the common card."""
    needs = [player.need for player in spot.players]
    choices = [zip(p.keys.tolist(), p.masks.tolist(), strict=True) for p in spot.players]
    for case in product(*choices):
        keys, masks = zip(*case, strict=True)
        taken = spot.dead + sum(masks)
        if taken.bit_count() < spot.dead.bit_count() + sum(mask.bit_count() for mask in masks):
            continue
        commons = cards_outside(taken).tolist() if spot.needs_common else spot.common or [None]
        for common in commons:
            key, mask = (0, 0) if common is None else (int(KEY[common]), int(BIT[common]))
            yield exact.count_deals(
                [each + key for each in keys],
                [each | mask for each in masks],
                needs,
                cards_outside(taken | mask),
            )
