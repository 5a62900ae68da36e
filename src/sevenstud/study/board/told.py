"""A hand as someone tells it, and its moves as an address writes them.

`web/board/address.js` describes that address.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from sevenstud.engine.actions import Action, ActionKind
from sevenstud.engine.hand import Hand
from sevenstud.errors import BadValue, StudError, blaming, quote
from sevenstud.history.judge import UNKNOWN_STACK
from sevenstud.history.suits import Remembered, parse_remembered
from sevenstud.money import Unit
from sevenstud.rules import Chips, Rules, Seat, whole

MAX_MOVES = 200
_KINDS: dict[str, ActionKind] = {
    "f": "fold",
    "k": "check",
    "c": "call",
    "b": "bring_in",
    "r": "raise",
}
_LETTERS = {kind: letter for letter, kind in _KINDS.items()}
_MOVE = re.compile(r"([1-8])(?:([fkcb])|r(.*))", re.DOTALL)


@dataclass(frozen=True, slots=True)
class ToldMove:
    """A raise with no total is the smallest that is legal."""

    seat: Seat
    kind: ActionKind
    to: Chips | None = None

    def action_in(self, hand: Hand) -> Action:
        if self.seat != hand.to_act or not hand.options:
            raise StudError("out_of_turn", "It is another player's turn.")
        if self.kind != "raise":
            return Action(self.kind)
        return Action.raise_to(self.to or next(iter(hand.options.raise_to), 1))


@dataclass(frozen=True, slots=True, kw_only=True)
class ToldHand:
    """`cards` are by seat, in dealing order, as far as they have been told. One more entry holds
    any common card. `first` is who brings it in, until there is a move to say so."""

    rules: Rules
    unit: Unit
    stacks: tuple[Chips, ...]
    names: tuple[str, ...]
    you: Seat
    cards: tuple[Remembered, ...]
    moves: tuple[ToldMove, ...]
    first: Seat | None = None


def read_cards(texts: Sequence[str], players: int) -> tuple[Remembered, ...]:
    cards = [parse_remembered(text.lower().replace("x", "?")) for text in texts]
    cards += [()] * (players + 1 - len(cards))
    if len(cards) > players + 1 or len(cards[-1]) > 1 or max(map(len, cards)) > 7:
        raise StudError("card_count", "A player has up to seven cards, and one card may be common.")
    return tuple(cards)


def read_stacks(texts: Sequence[str], rules: Rules, unit: Unit) -> tuple[Chips, ...]:
    """A stack that is left out never runs short. In no limit it matches the largest one given."""
    with blaming("stacks"):
        given = [whole(unit.parse(text), "A stack", 1) if text.strip() else 0 for text in texts]
        if rules.limit.no_limit and not any(given):
            message = "No limit turns on the stacks. Give at least one."
            raise BadValue("unknown_stacks", message, "no_stack")
    return tuple(
        [stack or (max(given) if rules.limit.no_limit else UNKNOWN_STACK) for stack in given]
    )


def read_move(code: str, unit: Unit) -> ToldMove:
    if not (found := _MOVE.fullmatch(code.lower())):
        raise StudError("bad_action", f"{quote(code)} is not a move, such as 2c or 1r40.")
    with blaming("amount"):
        to = whole(unit.parse(found[3]), "A bet", 1) if found[3] else None
    return ToldMove(int(found[1]) - 1, _KINDS[found[2] or "r"], to)


def code_of(hand: Hand, move: Action, unit: Unit) -> str:
    """Fixed limit's usual bet has no amount, so the stakes can change and the moves stay."""
    assert hand.options and hand.to_act is not None
    is_usual = not hand.rules.limit.no_limit and move.to in hand.options.raise_to[:1]
    amount = f"{unit.value(move.to):f}" if move.to and not is_usual else ""
    return f"{hand.to_act + 1}{_LETTERS[move.kind]}{amount}"
