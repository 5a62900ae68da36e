"""Seven Card Stud as a Gymnasium environment: one agent against bots, and a hand to an episode."""

from collections.abc import Sequence
from random import Random
from typing import Any, SupportsFloat

import gymnasium
import numpy as np
from numpy.typing import NDArray

from sevenstud.bots.loading import Entrant, check_they_know, maker_of, name_of, told_apart
from sevenstud.bots.registry import tell_hand_ended
from sevenstud.encoding.moves import action_count, moves
from sevenstud.encoding.tensor import observe
from sevenstud.engine.actions import Action
from sevenstud.engine.deck import Deck
from sevenstud.engine.hand import Hand
from sevenstud.engine.view import View
from sevenstud.env import common
from sevenstud.errors import IllegalAction, StudError
from sevenstud.kernels.move_numbers import RAISE, STAY
from sevenstud.rules import MAX_PLAYERS, MIN_PLAYERS, Chips, Rules, VariantName

__all__ = ["env"]

Observation = dict[str, NDArray[Any]]


def env(
    *,
    opponents: list[Entrant] | tuple[Entrant, ...] | Entrant = ("rookie",),
    no_limit: bool = False,
    rules: Rules | None = None,
    stack: Chips | None = None,
    render_mode: str | None = None,
    variant: VariantName | None = None,
) -> gymnasium.Env[Observation, Any]:
    """Return the environment. `opponents` are named as for the arena, and the rest as for
    `stud_v0`."""
    opponents = list(opponents) if isinstance(opponents, list | tuple) else [opponents]
    if (players := len(opponents) + 1) not in range(MIN_PLAYERS, MAX_PLAYERS + 1):
        message = f"Give 1 to {MAX_PLAYERS - 1} opponents, not {len(opponents)}."
        raise StudError("player_count", message)
    start = common.first_hand(players, no_limit=no_limit, rules=rules, stack=stack, variant=variant)
    check_they_know(opponents, start.rules.variant)
    return _Solo(start, opponents, common.checked_render_mode(render_mode))


class _Solo(gymnasium.Env[Observation, Any]):
    metadata = {"render_modes": list(common.RENDER_MODES), "render_fps": 1}  # noqa: RUF012

    def __init__(self, start: Hand, opponents: Sequence[Entrant], render_mode: str | None) -> None:
        self._start = self._hand = start
        self._bots = [maker_of(opponent)() for opponent in opponents]
        self._names = told_apart([*map(name_of, opponents), "agent"])
        self._seat = 0
        self.render_mode = render_mode
        self.action_space = gymnasium.spaces.Discrete(action_count(start.rules))
        self.observation_space = common.observation_space(start.rules)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._rng = Random(self.np_random.bytes(16))
        self._deck, self._seat = Deck.shuffled(self._rng), self._rng.choice(self._start.live)
        self._carry_on(self._start)
        return observe(self.view()), {}

    def step(self, action: Any) -> tuple[Observation, SupportsFloat, bool, bool, dict[str, Any]]:
        if self._hand.to_act is None:
            raise IllegalAction("nobody_to_act", "No hand is being played. Call reset first.")
        info = {}
        if not isinstance(action, Action):
            legal, number = moves(self.view()), common.action_number(action, self._hand.rules)
            info["action"] = _nearest(number, legal)
            action = legal[info["action"]]
        self._carry_on(self._hand.act(action))
        result = self._hand.result
        reward = float(result.net[self._seat]) if result else 0.0
        return observe(self.view()), reward, result is not None, False, info

    def view(self) -> View:
        """Return what the agent may know, which is what a `Bot` needs to play for it."""
        return self._hand.view(self._seat)

    def action_masks(self) -> NDArray[np.bool_]:
        """Return the mask, under the name that Stable-Baselines3's MaskablePPO asks for."""
        return np.array([move is not None for move in moves(self.view())])

    def render(self) -> Any:
        return common.rendered(self.view(), self.render_mode) if self.render_mode else None

    def _carry_on(self, hand: Hand) -> None:
        """Let the bots play until it is the agent's turn, or the hand is over."""
        hand, count = self._deck.deal(hand), len(self._names)
        places = [(seat - self._seat - 1) % count for seat in range(count)]  # The agent is last.
        try:
            while (seat := hand.to_act) is not None and seat != self._seat:
                bot = self._bots[places[seat]]
                hand = self._deck.deal(hand.act(bot.act(hand.view(seat), self._rng)))
            self._hand = hand
            if hand.result:
                players = [self._names[place] for place in places]
                for place, bot in enumerate(self._bots):
                    tell_hand_ended(bot, hand.view(places.index(place)), players)
        except StudError as error:
            message = f"The opponent {type(bot).__name__} failed: {error}"
            raise StudError("bot_fault", message) from error
        if self.render_mode == "human":
            self.render()


def _nearest(number: int, legal: Sequence[Action | None]) -> int:
    """Gymnasium's agents may choose any action, so a masked one must stand for something."""
    if legal[number]:
        return number
    raises = [other for other in range(RAISE, len(legal)) if legal[other] and number >= RAISE]
    return min(raises, key=lambda other: abs(other - number), default=STAY)


gymnasium.register("sevenstud/Solo-v0", "sevenstud.env.solo_v0:env")
