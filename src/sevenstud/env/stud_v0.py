"""Seven Card Stud as a PettingZoo AEC environment, with one hand to an episode."""

from random import Random
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from sevenstud.cards import spell
from sevenstud.encoding import SIZE, action_count, moves, observe, parts
from sevenstud.engine.actions import Action
from sevenstud.engine.deck import Deck
from sevenstud.engine.hand import Hand
from sevenstud.engine.view import View
from sevenstud.errors import IllegalAction, StudError, quote
from sevenstud.rules import Chips, Rules, VariantName, whole
from sevenstud.stakes import parse_stakes, usual_stack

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
    usual = parse_stakes(no_limit=no_limit, variant="high" if variant is None else variant)
    rules = rules or usual.rules
    if variant is not None and variant != rules.variant:
        raise StudError(
            "bad_rules",
            f"variant is {variant!r}, but the rules are for {rules.variant!r}. "
            f"Give variant={variant!r} to the rules themselves.",
        )
    stack = usual_stack(rules) if stack is None else stack
    return OrderEnforcingWrapper(_Stud(players, rules, stack, render_mode))


class _Stud(AECEnv):  # type: ignore[misc]
    metadata: ClassVar[dict[str, Any]] = {
        "name": "stud_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(self, players: int, rules: Rules, stack: Chips, render_mode: str | None) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise StudError("bad_rules", "render_mode must be 'ansi', 'human' or None.")
        # An episode needs at least one decision.
        stack = whole(stack, "The stack", rules.ante + 1)
        self._start = Hand.start(rules, [stack] * min(whole(players, "players", 0), 99))
        self._rng = Random()
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        actions = action_count(rules)
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (SIZE,), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }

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
        return observe(self.view(agent))

    def step(self, action: Any) -> None:
        agent = self.agent_selection
        if self.terminations[agent]:
            self._was_dead_step(action)
            return
        if not isinstance(action, Action):
            is_number = self.action_spaces[agent].contains(action)
            if not (move := is_number and moves(self.view(agent))[int(action)]):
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
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """Show the table as a spectator sees it."""
        view = self._hand.view(None)
        common = f", common {view.common}" if view.common else ""
        lines = [f"street {view.street}, pot {view.pot}{common}"]
        for seat, (agent, player) in enumerate(zip(self.possible_agents, view.seats, strict=True)):
            note = "folded" if player.folded else "to act" if seat == view.to_act else ""
            chips = f"net {view.result.net[seat]:+}" if view.result else f"bet {player.bet}"
            lines.append(
                f"{agent}  {spell(player.cards):20}  stack {player.stack}  {chips}  {note}"
            )
        text = "\n".join(line.rstrip() for line in lines)
        if self.render_mode != "human":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release."""
