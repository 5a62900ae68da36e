"""Seven Card Stud as a PettingZoo AEC environment, with one hand to an episode."""

from random import Random
from typing import Any, ClassVar

from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from sevenstud.encoding.moves import action_count, moves
from sevenstud.encoding.tensor import observation_of, observe, parts
from sevenstud.engine.actions import Action
from sevenstud.engine.deck import Deck
from sevenstud.engine.hand import Hand
from sevenstud.engine.view import View
from sevenstud.env import common
from sevenstud.errors import IllegalAction, quote
from sevenstud.rules import Chips, Rules, VariantName

__all__ = ["env", "moves", "observe", "parts"]


def env(
    *,
    players: int = 2,
    no_limit: bool = False,
    rules: Rules | None = None,
    stack: Chips | None = None,
    render_mode: str | None = None,
    variant: VariantName | None = None,
) -> Any:
    """Return the environment. Without `rules` it plays 20/40, or no limit with an ante of 5.

    The game is `variant`, or else that of `rules`, or else high.
    """
    start = common.first_hand(players, no_limit=no_limit, rules=rules, stack=stack, variant=variant)
    return OrderEnforcingWrapper(_Stud(start, render_mode))


class _Stud(AECEnv):  # type: ignore[misc]
    metadata: ClassVar[dict[str, Any]] = {
        "name": "stud_v0",
        "render_modes": list(common.RENDER_MODES),
        "is_parallelizable": False,
    }

    def __init__(self, start: Hand, render_mode: str | None) -> None:
        super().__init__()
        self._start, self._rng = start, Random()
        self.render_mode = common.checked_render_mode(render_mode)
        agents = self.possible_agents = [f"player_{seat}" for seat in start.live]
        self.action_spaces = {agent: spaces.Discrete(action_count(start.rules)) for agent in agents}
        self.observation_spaces = {agent: common.observation_space(start.rules) for agent in agents}

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._rng = Random(int(seed))
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._deck = Deck.shuffled(self._rng)
        self._carry_on(self._start)

    def view(self, agent: str) -> View:
        """Return what an agent may know, which is what a `Bot` needs to play for it."""
        return self._hand.view(self.possible_agents.index(agent))

    def observe(self, agent: str) -> dict[str, Any]:
        if agent == self.agent_selection:
            return observation_of(self._view, self._moves)
        return observe(self.view(agent))

    def step(self, action: Any) -> None:
        agent = self.agent_selection
        if self.terminations[agent]:
            self._was_dead_step(action)
            self._look()
            return
        if not isinstance(action, Action):
            if not (move := self._moves[common.action_number(action, self._hand.rules)]):
                raise IllegalAction("bad_action", f"The mask does not allow {quote(action)}.")
            action = move
        self._carry_on(self._hand.act(action))

    def _carry_on(self, hand: Hand) -> None:
        self._hand = hand = self._deck.deal(hand)
        self.agent_selection: str = self.possible_agents[hand.to_act or 0]
        if hand.result:
            self.rewards = dict(zip(self.agents, hand.result.net, strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        self._look()
        if self.render_mode == "human":
            self.render()

    def _look(self) -> None:
        """The next `observe` and `step` both need these."""
        self._view = self.view(self.agent_selection)
        self._moves = moves(self._view)

    def render(self) -> str | None:
        """Show the table as a spectator sees it."""
        return common.rendered(self._hand.view(None), self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""
