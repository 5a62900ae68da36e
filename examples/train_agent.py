"""Learn heads-up fixed limit on the batch, then meet `caller` and `random` in the arena.

A table of what each move is worth, for each kind of spot, is filled in from how hands turn out
(Monte Carlo control). It is saved in the current folder, from which `Agent` loads it.
"""

import argparse
import sys
from pathlib import Path
from random import Random

import numpy as np

from sevenstud import Action, FixedLimit, View, arena, batch

WEIGHTS = Path("agent.npy")
TABLES, EXPLORE, LONGEST_HAND = 4096, 0.15, 32
SPOTS = 5, 8, 3, 2  # the street, my hand, his board, and whether I face a bet


def spots(observations: np.ndarray) -> np.ndarray:
    """Return a number for the kind of spot in each row."""
    part = batch.parts(observations)
    counts = (part["cards"][..., None] // 4 == np.arange(13)).sum(axis=2)  # by seat and rank
    mine, his = counts[:, 0], counts[:, 1]
    matches = np.maximum(counts - 1, 0).sum(axis=2)  # 1 for a pair, 2 for two pair or trips
    has_big_pair, has_high_card = (mine[:, 8:] > 1).any(axis=1), mine[:, 11:].any(axis=1)
    hand = 2 * np.minimum(matches[:, 0], 3) + np.where(matches[:, 0], has_big_pair, has_high_card)
    board = np.where(matches[:, 1], 2, his[:, 11:].any(axis=1))
    kind = part["street"].astype(int) - 3, hand, board, part["to_call"] > 0
    return np.ravel_multi_index(kind, SPOTS)


class Agent:
    def __init__(self, weights: np.ndarray | None = None) -> None:
        if weights is None and not WEIGHTS.exists():
            raise FileNotFoundError(f"There is no {WEIGHTS} here. Train first: python {__file__}")
        self.weights = np.load(WEIGHTS) if weights is None else weights
        self.gains, self.tries = self.weights

    def choose(self, spot: np.ndarray, mask: np.ndarray) -> np.ndarray:
        worths = self.gains[spot] / (self.tries[spot] + 1)
        return np.where(mask, worths, -np.inf).argmax(axis=1)

    def act(self, view: View, rng: Random) -> Action:
        """This makes it a bot."""
        if not isinstance(view.rules, FixedLimit):
            raise ValueError("This agent plays fixed limit only.")
        moves = batch.moves(view)
        mask = np.array([[move is not None for move in moves]])
        return moves[self.choose(spots(batch.observe(view)[None]), mask)[0]]


def train(steps: int) -> Agent:
    """The agent has seat 0. Seat 1 calls at the even tables, and plays at random at the odd."""
    rules, rng = FixedLimit(small_bet=20, big_bet=40), np.random.default_rng(1)
    agent = Agent(np.zeros((2, np.prod(SPOTS), 4)))
    tables = batch.Batch(rules, stacks=[1000, 1000], size=TABLES, seed=1)
    # The agent's moves in each table's present hand: the spot, the action, and what it had paid.
    history, lengths = np.zeros((TABLES, LONGEST_HAND, 3), int), np.zeros(TABLES, int)
    for _ in range(steps):
        seen, is_mine = tables.observe(), tables.to_act == 0
        spot, at_random = spots(seen), (rng.random(tables.mask.shape) * tables.mask).argmax(axis=1)
        mine = np.where(rng.random(TABLES) < EXPLORE, at_random, agent.choose(spot, tables.mask))
        actions = np.where(is_mine, mine, np.where(np.arange(TABLES) % 2, at_random, 1))
        paid = (batch.parts(seen)["seats"][:, 0, 2] * rules.big_bet).round()
        history[np.arange(TABLES), lengths] = np.stack([spot, actions, paid], axis=1)
        lengths += is_mine

        nets = tables.step(actions)
        table, move = np.nonzero(
            tables.done[:, None] & (np.arange(LONGEST_HAND) < lengths[:, None])
        )
        spot, action, paid = history[table, move].T
        np.add.at(agent.gains, (spot, action), nets[table, 0] + paid)  # What is paid is gone.
        np.add.at(agent.tries, (spot, action), 1)
        lengths[tables.done] = 0
    return agent


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("steps", nargs="?", type=int, default=1000, help="default: 1000")
    np.save(WEIGHTS, train(parser.parse_args().steps).weights)
    for rival in ("caller", "random"):
        result = arena.run([Agent, rival], hands=4000, seed=1).standings[0]
        low, high = result.ci95
        print(
            f"{rival}: {result.big_bets_per_100:+.1f} big bets per 100 ({low:+.1f} to {high:+.1f})"
        )
    print(f"Saved {WEIGHTS}. From this folder, measure it or seat it at a table:")
    print(f"  sevenstud arena {sys.argv[0]}:Agent rookie")
    print(f"  sevenstud seat {sys.argv[0]}:Agent LINK")
