"""The batch with random moves on one thread, beside PokerKit and the environments."""

import os
from functools import partial
from random import Random
from statistics import median
from time import process_time

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # before NumPy loads

import numpy as np
from engine import RULES, STACK, STYLES, theirs
from gymnasium import Env
from pettingzoo import AECEnv
from rounds import interleave, machine, ratio

from sevenstud import bots
from sevenstud.batch import Batch
from sevenstud.env import solo_v0, stud_v0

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


def environment_steps(env: AECEnv, rng: Random) -> int:
    moves = 0
    while moves < 1000:
        env.reset()
        for _ in env.agent_iter():
            seen, _, is_over, _, _ = env.last()
            env.step(None if is_over else rng.choice(seen["action_mask"].nonzero()[0]))
            moves += not is_over
    return moves


def beside_the_environment() -> None:
    tables = Batch(RULES, stacks=[STACK] * 2, size=TABLES, seed=1)
    env = stud_v0.env()
    env.reset(seed=1)
    jobs = {
        "ours": partial(ours, tables, *STYLES["uniform"], True, np.random.default_rng(1)),
        "theirs": partial(environment_steps, env, Random(1)),
    }
    rates = interleave(jobs, ROUNDS, process_time)
    report("Steps with observations, beside stud_v0", rates["ours"], rates["theirs"])


def hands_against_the_pro(tables: Batch, rng: np.random.Generator) -> int:
    """The learner has seat 0. He looks, and then checks or calls."""
    pro, hands = bots.create("pro"), 0
    for _ in range(STEPS // 4):
        tables.observe()
        actions, is_pros = np.ones(TABLES, int), tables.to_act != 0
        actions[is_pros] = pro.actions(tables, rng, is_pros)
        tables.step(actions)
        hands += np.count_nonzero(tables.done)
    return hands


def solo_hands(env: Env) -> int:
    for _ in range(100):
        env.reset()
        while not env.step(1)[2]:
            pass
    return 100


def against_the_pro() -> None:
    tables, env = (
        Batch(RULES, stacks=[STACK] * 2, size=TABLES, seed=1),
        solo_v0.env(opponents=["pro"]),
    )
    env.reset(seed=1)
    jobs = {
        "ours": partial(hands_against_the_pro, tables, np.random.default_rng(1)),
        "theirs": partial(solo_hands, env),
    }
    rates = interleave(jobs, ROUNDS, process_time)
    report("Hands against the pro, beside solo_v0", rates["ours"], rates["theirs"])


def report(work: str, rates: list[float], peers: list[float]) -> None:
    times = ratio(rates, peers)
    print(f"{work}: {median(rates):,.0f} against {median(peers):,.0f} a second, {times:,.1f} times")


if __name__ == "__main__":
    print(machine())
    for name in STYLES:
        beside_pokerkit(name)
    beside_the_environment()
    against_the_pro()
