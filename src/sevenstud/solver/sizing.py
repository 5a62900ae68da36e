"""Which bets and raises a tree has."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import inf
from numbers import Real

from sevenstud.engine import betting
from sevenstud.engine.actions import Action, in_order
from sevenstud.engine.events import Moved
from sevenstud.engine.hand import Hand, betting_of
from sevenstud.engine.sizing import pot_raise
from sevenstud.errors import StudError
from sevenstud.rules import MAX_CHIPS, Chips, FixedLimit, Rules, whole
from sevenstud.solver.tree import Line, Node

ALL_IN = inf
MAX_SIZES = 20
USUAL_CAP, HIGHEST_CAP = 4, 6

# Shares of the pot, for a street's first bet, its second, and so on. The last serve for the rest.
Shares = tuple[tuple[float, ...], ...]
# By the street that a tree starts on, and then by street. Two streets leave room for fewer.
_USUAL: dict[int, dict[int, Shares]] = {
    6: {6: ((0.5, 1), (0.75,), ()), 7: ((0.75,), (0.5,), ())},
    7: {7: ((0.5, 1), (1,), (1,), ())},
}
# An all-in of many pots takes far longer to solve.
_USUAL_ALL_IN = 2  # pots
_NEAR = 1.2  # A size that is asked for replaces a usual one that is within this factor of it.


@dataclass(frozen=True, slots=True)
class Sizing:
    """The moves of the `lines` are in the tree whatever their size."""

    shares: dict[int, Shares]  # by street
    is_usual: bool
    most_bets: int | None
    lines: tuple[Line, ...]

    @staticmethod
    def of(
        street: int,
        sizes: Sequence[float] | None,
        most_bets: int | None,
        lines: Iterable[Line] = (),
    ) -> "Sizing":
        most = None if most_bets is None else whole(most_bets, "most_bets", 0)
        if sizes is None:
            return Sizing(_USUAL[street], True, most, tuple(lines))
        given = tuple(sizes) if isinstance(sizes, Iterable) else (None,)
        if len(given) > MAX_SIZES or not all(isinstance(s, Real) and s > 0 for s in given):
            raise StudError(
                "bad_size",
                f"Give up to {MAX_SIZES} sizes, each a share of the pot above 0, such as 0.5.",
            )
        shares = given, given, tuple(sorted(given)[-1:])
        return Sizing({6: shares, 7: shares}, False, most, tuple(lines))

    def moves_at(self, node: Node) -> list[Action]:
        """Leave out a fold where a check is free."""
        options, depth = node.hand.options, len(node.line)
        assert options
        asked = [line[depth] for line in self.lines if line[depth:] and line[:depth] == node.line]
        moves = [Action.fold(), options.stay] if options.to_call else [options.stay]
        totals = self._totals(node.hand, [move.to for move in asked if move.to])
        moves += map(Action.raise_to, totals)
        return in_order(moves + asked) if asked else moves

    def _totals(self, hand: Hand, asked: list[Chips]) -> Iterable[Chips]:
        assert hand.options
        legal, by_bet = hand.options.raise_to, self.shares[hand.street]
        bets = _bets_made(hand, max(len(by_bet), self.most_bets or 0))
        if not legal or (self.most_bets is not None and bets >= self.most_bets):
            return ()
        if not isinstance(legal, range):
            return () if asked else legal
        view, shares = hand.view(hand.to_act), by_bet[min(bets, len(by_bet) - 1)]
        totals = {pot_raise(view, min(share, MAX_CHIPS)) for share in shares}
        # Chips that the opponent cannot match change nothing, so all such bets are one all-in.
        cover = min(betting.cover(betting_of(hand)), legal[-1])
        if self.is_usual and pot_raise(view, _USUAL_ALL_IN) >= cover:
            totals.add(cover)
        near = _NEAR if self.is_usual else 1
        for total in [min(each, cover) for each in asked]:
            totals -= {each for each in totals if 1 / near <= min(each, cover) / total <= near}
        return sorted({legal[-1] if total >= cover else total for total in totals})


def most_bets(rules: Rules) -> int | None:
    """Most records state no cap, and without one the tree would end only with the chips."""
    is_open = isinstance(rules, FixedLimit) and (rules.cap is None or rules.cap > HIGHEST_CAP)
    return USUAL_CAP if is_open else None


def _bets_made(hand: Hand, enough: int) -> int:
    """Count the bets and raises on this street. Stopping at `enough` keeps a long war quick."""
    count = 0
    for event in reversed(hand.events):
        if count == enough or not isinstance(event, Moved):
            break
        count += event.is_raise
    return count
