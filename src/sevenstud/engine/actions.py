"""What a player may do, and what he does."""

from bisect import bisect
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import accumulate
from random import Random
from typing import Literal, get_args

from sevenstud.errors import IllegalAction, StudError, quote
from sevenstud.rules import Chips, whole

ActionKind = Literal["fold", "check", "call", "bring_in", "raise"]
_KINDS = get_args(ActionKind)


@dataclass(frozen=True, slots=True)
class Action:
    """A decision. Bets, completions and raises are all a `raise` to a total for the street."""

    kind: ActionKind
    to: Chips | None = None

    def __post_init__(self) -> None:
        if self.kind == "raise":
            try:
                object.__setattr__(self, "to", whole(self.to, "A raise", 1))
            except StudError as error:
                raise IllegalAction("bad_raise", error.message) from None
        elif self.kind not in _KINDS or self.to is not None:
            raise IllegalAction("bad_action", f"There is no such action as {quote(self)}.")

    @staticmethod
    def fold() -> "Action":
        return _FOLD

    @staticmethod
    def check() -> "Action":
        return _CHECK

    @staticmethod
    def call() -> "Action":
        return _CALL

    @staticmethod
    def bring_in() -> "Action":
        return _BRING_IN

    @staticmethod
    def raise_to(total: Chips) -> "Action":
        return _raise_to(total) if type(total) is int else Action("raise", total)

    def __str__(self) -> str:
        return self.kind.replace("_", " ") if self.to is None else f"raise to {self.to}"


_FOLD, _CHECK, _CALL, _BRING_IN = map(Action, _KINDS[:4])
_raise_to = lru_cache(maxsize=256)(partial(Action, "raise"))


def in_order(moves: Iterable[Action]) -> list[Action]:
    """A fold, then the way to stay in, then each raise from the smallest, and none twice."""
    return sorted(set(moves), key=lambda move: (move.kind != "fold", move.to or 0))


def drawn_move(chances: Mapping[Action, float], rng: Random) -> Action:
    """Only `random` is asked of the generator, so NumPy's serves too."""
    possible = {move: chance for move, chance in chances.items() if chance}
    return list(possible)[bisect(list(accumulate(possible.values()))[:-1], rng.random())]


@dataclass(frozen=True, slots=True)
class Options:
    """The legal moves of the player whose turn it is.

    `to_call` is what a call costs him, or the bring-in when he `must_open`.
    `raise_to` holds the street totals that he may bet, complete or raise to, smallest first.
    """

    may_fold: bool
    must_open: bool
    to_call: Chips
    raise_to: tuple[Chips, ...] | range

    @property
    def stay(self) -> Action:
        """The cheapest way to stay in: bring in, call or check."""
        return _BRING_IN if self.must_open else _CALL if self.to_call else _CHECK

    def allows(self, action: Action) -> bool:
        if action.to is not None:
            return action.to in self.raise_to
        if action.kind == "fold":
            return self.may_fold
        return action.kind == (
            "bring_in" if self.must_open else "call" if self.to_call else "check"
        )
