"""Learn heads-up fixed limit in the environment, then meet `random` in the arena.

A small network learns what each move is worth from how its hands turn out (Monte Carlo control).
Usage: train_agent.py [HANDS]
"""

import sys
from random import Random

import numpy as np

from sevenstud import Action, View, arena, bots
from sevenstud.env import stud_v0

BIG_BET, HIDDEN, RATE, EXPLORE = 40, 32, 0.0005, 0.15
rng = np.random.default_rng(1)


def features(observation: np.ndarray) -> np.ndarray:
    """Counts of ranks and suits are quicker to learn from than single cards."""
    part = stud_v0.parts(observation)
    mine = (part["hole"].sum(0) + part["up"][0].sum(0)).reshape(13, 4)
    his = part["up"][1].sum(0).reshape(13, 4)
    cards = [
        [c.sum(1) > 0, c.sum(1) > 1, np.sort(c.sum(1))[-2:] > 1, [c.sum(0).max() > 3]]
        for c in (mine, his)
    ]
    return np.concatenate([*cards[0], *cards[1], part["street"], 5 * part["price"], [1]])


class Agent:
    def __init__(self, inputs: int, actions: int) -> None:
        self.first = rng.normal(0, 0.2, (inputs, HIDDEN))
        self.second = np.zeros((HIDDEN, actions))

    def choose(self, seen: dict[str, np.ndarray]) -> int:
        worths = np.maximum(features(seen["observation"]) @ self.first, 0) @ self.second
        return int(np.where(seen["action_mask"], worths, -np.inf).argmax())

    def learn(self, observation: np.ndarray, action: int, gain: float) -> None:
        inputs = features(observation)
        hidden = np.maximum(inputs @ self.first, 0)
        step = RATE * (gain - hidden @ self.second[:, action])
        self.first += step * np.outer(inputs, self.second[:, action] * (hidden > 0))
        self.second[:, action] += step * hidden

    def act(self, view: View, _: Random) -> Action:
        """This makes it a bot."""
        return stud_v0.moves(view)[self.choose(stud_v0.observe(view))]


def train(hands: int) -> Agent:
    env, opponent, dice = stud_v0.env(), bots.create("random"), Random(1)
    env.reset(seed=1)
    inputs = len(features(env.last()[0]["observation"]))
    agent = Agent(inputs, env.action_space("player_0").n)
    for hand in range(hands):
        env.reset()
        me, decisions = env.possible_agents[hand % 2], []
        for player in env.agent_iter():
            if env.terminations[player]:
                if player == me:
                    for observation, action, sunk in decisions:
                        agent.learn(observation, action, (env.last(False)[1] + sunk) / BIG_BET)
                env.step(None)
            elif player == me:
                seen, view = env.observe(me), env.view(me)
                explores = rng.random() < EXPLORE
                action = (
                    rng.choice(seen["action_mask"].nonzero()[0]) if explores else agent.choose(seen)
                )
                decisions.append((seen["observation"], action, view.seats[view.seat].paid))
                env.step(action)
            else:
                env.step(opponent.act(env.view(player), dice))
    return agent


if __name__ == "__main__":
    trained = train(int(sys.argv[1]) if sys.argv[1:] else 30_000)
    for rival in ("random", "caller"):
        result = arena.run([lambda: trained, rival], hands=4000, seed=1).standings[0]
        low, high = result.ci95
        print(
            f"{rival}: {result.big_bets_per_100:+.1f} big bets per 100 ({low:+.1f} to {high:+.1f})"
        )
