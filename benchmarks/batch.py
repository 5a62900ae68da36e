"""The batch with random moves on one thread, beside PokerKit and beside the first `stud_v0`."""

import subprocess
import sys
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from time import process_time

import numpy as np
from engine import RULES, STACK, STYLES, theirs
from release import released_python
from rounds import interleave, machine, ratio

from sevenstud.batch import Batch

TABLES, STEPS, ROUNDS = 2048, 100, 11


def ours(tables: Batch, fold: float, bet: float, observes: bool, rng: np.random.Generator) -> int:
    """Return the steps if it observes, and otherwise the hands. Choosing the moves counts too."""
    hands = 0
    for _ in range(STEPS):
        if observes:
            tables.observe()
        roll, mask = rng.random(TABLES, np.float32), tables.mask
        folds, raises = (roll < fold) & mask[:, 0], (roll > 1 - bet) & mask[:, 2]
        tables.step(1 + raises.view(np.int8) - folds.view(np.int8))
        hands += np.count_nonzero(tables.done)
    return TABLES * STEPS if observes else hands


def beside_pokerkit(style: str) -> None:
    tables = Batch(RULES, stacks=[STACK] * 2, size=TABLES, seed=1)
    jobs = {
        "ours": partial(ours, tables, *STYLES[style], False, np.random.default_rng(1)),
        "theirs": partial(theirs, 2, 60, *STYLES[style], Random(1)),
    }
    rates = interleave(jobs, ROUNDS, process_time)
    report(f"Hands, {style} play, beside PokerKit", rates["ours"], rates["theirs"])


def beside_the_environment() -> None:
    tables = Batch(RULES, stacks=[STACK] * 2, size=TABLES, seed=1)
    job = partial(ours, tables, *STYLES["uniform"], True, np.random.default_rng(1))
    script, pipe = Path(__file__).with_name("stud_v0_rate.py"), subprocess.PIPE
    released = released_python("gymnasium", "pettingzoo")
    with (
        subprocess.Popen([*released, script], stdin=pipe, stdout=pipe, text=True) as old,
        subprocess.Popen([sys.executable, script], stdin=pipe, stdout=pipe, text=True) as new,
    ):

        def rate_of(process: subprocess.Popen[str]) -> float:
            assert process.stdin and process.stdout
            print(file=process.stdin, flush=True)
            return float(process.stdout.readline())

        rounds = [
            (interleave({"": job}, 1, process_time)[""][0], rate_of(new), rate_of(old))
            for _ in range(ROUNDS)
        ]
    batch_rates, new_rates, old_rates = map(list, zip(*rounds, strict=True))
    report("Steps with observations, beside the first stud_v0", batch_rates, old_rates)
    report("Steps of today's stud_v0, beside the first", new_rates, old_rates)


def report(work: str, rates: list[float], peers: list[float]) -> None:
    times = ratio(rates, peers)
    print(f"{work}: {median(rates):,.0f} against {median(peers):,.0f} a second, {times:,.1f} times")


if __name__ == "__main__":
    print(machine())
    for name in STYLES:
        beside_pokerkit(name)
    beside_the_environment()
