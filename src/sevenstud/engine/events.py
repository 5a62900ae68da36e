"""What the whole table saw happen. Events hold no wording and no hidden card."""

from dataclasses import dataclass
from typing import Literal, cast

from sevenstud.cards import Card, Cards
from sevenstud.engine.actions import Action, ActionKind
from sevenstud.rules import Chips, Seat

MoveKind = Literal["fold", "check", "call", "bring_in", "complete", "bet", "raise"]


@dataclass(frozen=True, slots=True)
class Dealt:
    """A street went out to `seats`: one of `up` each, a down card each, or the `common` card."""

    street: int
    seats: tuple[Seat, ...]
    up: Cards
    common: Card | None


@dataclass(frozen=True, slots=True)
class Moved:
    """A player put in `paid` more chips, which makes `total` on this street."""

    street: int
    seat: Seat
    kind: MoveKind
    paid: Chips
    total: Chips
    all_in: bool

    @property
    def is_raise(self) -> bool:
        """Whether it was a completion, a bet or a raise."""
        return self.kind in ("complete", "bet", "raise")

    @property
    def action(self) -> Action:
        """The action that makes this move."""
        return Action.raise_to(self.total) if self.is_raise else Action(cast(ActionKind, self.kind))


@dataclass(frozen=True, slots=True)
class Returned:
    """Chips that nobody matched went back."""

    seat: Seat
    amount: Chips


Event = Dealt | Moved | Returned
