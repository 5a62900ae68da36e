"""What the two environments share."""

from operator import index
from typing import Any

import numpy as np
from gymnasium import spaces

from sevenstud.cards import spell
from sevenstud.encoding.moves import action_count
from sevenstud.encoding.tensor import SIZE
from sevenstud.engine.hand import Hand
from sevenstud.engine.view import View
from sevenstud.errors import IllegalAction, StudError, quote
from sevenstud.rules import Chips, Limit, Rules, VariantName, whole
from sevenstud.stakes import parse_stakes, usual_stack

RENDER_MODES = "ansi", "human"


def first_hand(
    players: int,
    *,
    no_limit: bool,
    rules: Rules | None,
    stack: Chips | None,
    variant: VariantName | None,
) -> Hand:
    """Return the hand that each episode begins from."""
    limit = Limit.of(no_limit=no_limit)
    usual = parse_stakes(limit=limit, variant="high" if variant is None else variant)
    rules = rules or usual.rules
    if variant is not None and variant != rules.variant:
        raise StudError(
            "bad_rules",
            f"variant is {variant!r}, but the rules are for {rules.variant!r}. "
            f"Give variant={variant!r} to the rules themselves.",
        )
    stack = usual_stack(rules) if stack is None else stack
    stack = whole(stack, "The stack", rules.ante + 1)  # so that everyone has a decision
    players = min(whole(players, "players", 0), 99)  # Too many for `Hand`, but not for memory.
    return Hand.start(rules, [stack] * players)


def observation_space(rules: Rules) -> spaces.Space[Any]:
    return spaces.Dict(
        observation=spaces.Box(0, 1, (SIZE,), np.float32),
        action_mask=spaces.Box(0, 1, (action_count(rules),), np.int8),
    )


def action_number(action: Any, rules: Rules) -> int:
    count = action_count(rules)
    try:
        number = index(action)
    except TypeError:
        number = -1
    if not 0 <= number < count:
        raise IllegalAction("bad_action", f"The actions are 0 to {count - 1}, not {quote(action)}.")
    return number


def checked_render_mode(mode: str | None) -> str | None:
    if mode not in (None, *RENDER_MODES):
        raise StudError("bad_rules", "render_mode must be 'ansi', 'human' or None.")
    return mode


def rendered(view: View, mode: str | None) -> str | None:
    """Return the table as text, or print it for a human."""
    common = f", common {view.common}" if view.common else ""
    lines = [f"street {view.street}, pot {view.pot}{common}"]
    for seat, player in enumerate(view.seats):
        note = "folded" if player.folded else "to act" if seat == view.to_act else ""
        chips = f"net {view.result.net[seat]:+}" if view.result else f"bet {player.bet}"
        lines.append(
            f"player_{seat}  {spell(player.cards):20}  stack {player.stack}  {chips}  {note}"
        )
    text = "\n".join(line.rstrip() for line in lines)
    if mode != "human":
        return text
    print(text, end="\n\n")
    return None
