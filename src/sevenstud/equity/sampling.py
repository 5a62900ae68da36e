"""Sampling deals, on several threads, until the odds are known well enough."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from math import ceil
from random import Random

from sevenstud.errors import StudError
from sevenstud.kernels.arrays import Array
from sevenstud.kernels.sampling import ATTEMPTS, Sampler
from sevenstud.kernels.tally import deals_in, standard_errors

TARGET_ERROR = 0.0005
PILOT = 4096  # trials that show whether the ranges can be dealt at all
FEWEST = 100_000  # so that a long shot is not taken for no shot
BLOCK = 50_000, 500_000  # trials; each block has its own seed, so threads change nothing
ROUND = 512  # blocks
RAREST = 100_000  # tries for one deal, beyond which ranges are taken not to fit together

Progress = Callable[[int, int], object]


class StopSampling(Exception):
    """`progress` may raise this once some deals are done, to have the estimate so far."""


def sample(
    sampler: Sampler, *, trials: int | None, rng: Random, threads: int, progress: Progress
) -> Array:
    """Tally `trials` deals, or as many as bring every error down to the target."""
    pilot = min(PILOT, trials or PILOT)
    tally = sampler.block(pilot, rng.getrandbits(64))
    done = deals_in(tally)
    if done < min(pilot, ATTEMPTS // RAREST):
        raise StudError(
            "impossible_ranges",
            "These ranges need the same cards, so they cannot be dealt together "
            f"(or less than once in {RAREST:,} tries).",
        )
    most = BLOCK[1] if done == pilot else done
    pool = ThreadPoolExecutor(threads)
    try:
        while done < (goal := trials or _trials_needed(tally)):
            size = min(most, max(BLOCK[0], goal // 20))
            sizes = [min(size, goal - at) for at in range(done, goal, size)[:ROUND]]
            seeds = [rng.getrandbits(64) for _ in sizes]
            for block in (pool.map if threads > 1 else map)(sampler.block, sizes, seeds):
                tally += block
                done = deals_in(tally)
                progress(done, goal)
    except StopSampling:
        pass
    finally:
        pool.shutdown(cancel_futures=True)
    return tally


def _trials_needed(tally: Array) -> int:
    excess = (standard_errors(tally).max() / TARGET_ERROR) ** 2
    done = deals_in(tally)
    return max(FEWEST, ceil(done * excess * 1.01) if excess > 1 else done)
