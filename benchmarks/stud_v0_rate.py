"""For each line of input, print the moves per CPU second of whichever `stud_v0` is installed."""

import sys
from random import Random
from time import process_time

from sevenstud.env import stud_v0

env, rng = stud_v0.env(), Random(1)
env.reset(seed=1)
for _ in sys.stdin:
    moves, start = 0, process_time()
    while moves < 1000:
        env.reset()
        for _ in env.agent_iter():
            seen, _, is_over, _, _ = env.last()
            env.step(None if is_over else rng.choice(seen["action_mask"].nonzero()[0]))
            moves += not is_over
    print(moves / (process_time() - start), flush=True)
