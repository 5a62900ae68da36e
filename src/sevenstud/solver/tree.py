"""The ways that the betting can go. Every move, turn and pot in it comes from the engine."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from math import inf
from numbers import Real

from sevenstud.engine.actions import Action, in_order
from sevenstud.engine.events import Moved
from sevenstud.engine.hand import Hand, starting_stacks_of
from sevenstud.engine.pots import halve
from sevenstud.engine.recorded import allowing_recorded_raise
from sevenstud.engine.sizing import pot_raise
from sevenstud.engine.variants import variant_of
from sevenstud.errors import StudError
from sevenstud.rules import MAX_CHIPS, Chips, whole

Line = tuple[Action, ...]  # the moves from the start of a solution

ALL_IN = inf
USUAL_SIZES = (0.5, 1.0, ALL_IN)
USUAL_SIZES_LATER = (0.75, ALL_IN)  # on seventh street, in a tree that starts on sixth
BETS_OF_ANY_SIZE = 2  # on a street. Later raises have only the largest size.
MAX_SIZES = 20
MAX_MOVES = 8000  # in a tree. With 13,244 holdings they take up to 1 GB.


@dataclass(slots=True, eq=False)
class Node:
    """A decision, or the end of a betting round. After sixth street's, the next round follows."""

    hand: Hand
    line: Line
    moves: dict[Action, "Node"] = field(default_factory=dict, repr=False)
    next_round: "Node | None" = field(default=None, repr=False)
    halves: tuple[Chips, ...] = ()  # at a showdown: the pot, or in hi-lo its two halves

    def after(self, move: Action) -> "Node":
        node = self.moves[move]
        return node.next_round or node

    def round(self) -> Iterator["Node"]:
        """Yield this node and the rest of its round, each after the one that leads to it."""
        nodes = [self]
        for node in nodes:
            yield node
            nodes += node.moves.values()


@dataclass(frozen=True, slots=True)
class Sizing:
    """Which bets a tree has. The moves of the `lines` are in it whatever their size."""

    sizes: dict[int, tuple[float, ...]]  # by street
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
            return Sizing({7: USUAL_SIZES_LATER, street: USUAL_SIZES}, most, tuple(lines))
        given = tuple(sizes) if isinstance(sizes, Iterable) else (None,)
        if len(given) > MAX_SIZES or not all(isinstance(s, Real) and s > 0 for s in given):
            raise StudError(
                "bad_size",
                f"Give up to {MAX_SIZES} sizes, each a share of the pot above 0, such as 0.5.",
            )
        return Sizing(dict.fromkeys((6, 7), tuple(sorted(given))), most, tuple(lines))

    def moves_at(self, node: Node) -> list[Action]:
        """Leave out a fold where a check is free."""
        options, depth = node.hand.options, len(node.line)
        assert options
        moves = [Action.fold(), options.stay] if options.to_call else [options.stay]
        moves += map(Action.raise_to, self._totals(node.hand))
        asked = [line[depth] for line in self.lines if line[depth:] and line[:depth] == node.line]
        return in_order(moves + asked) if asked else moves

    def _totals(self, hand: Hand) -> Iterable[int]:
        assert hand.options
        legal = hand.options.raise_to
        if not legal or (self.most_bets is not None and bets_made(hand) >= self.most_bets):
            return ()
        if not isinstance(legal, range):
            return legal
        view = hand.view(hand.to_act)
        # Chips that the opponent cannot match change nothing, so all such bets are one all-in.
        cover = min([view.seats[seat].stack + view.seats[seat].bet for seat in view.live])
        sizes = self.sizes[hand.street][0 if bets_made(hand) < BETS_OF_ANY_SIZE else -1 :]
        totals = [pot_raise(view, min(size, MAX_CHIPS)) for size in sizes]
        return sorted({legal[-1] if total >= cover else total for total in totals})


def bets_made(hand: Hand) -> int:
    """Count the bets and raises on this street."""
    count = 0
    for event in reversed(hand.events):
        if not isinstance(event, Moved):
            break
        count += event.is_raise
    return count


def grow(start: Hand, moves_at: Callable[[Node], Iterable[Action]]) -> Node:
    """Return the tree from this decision to the end of the hand."""
    root = Node(start, ())
    waiting, count = [root], 0
    while waiting:
        node = waiting.pop()
        hand = node.hand
        if hand.cards_due:
            node.next_round = Node(hand.deal([None] * hand.cards_due), node.line)
            waiting.append(node.next_round)
        elif hand.options:
            for move in moves_at(node):
                after = allowing_recorded_raise(hand, move).act(move)
                node.moves[move] = Node(after, (*node.line, move))
            waiting += reversed(node.moves.values())
            if (count := count + len(node.moves)) > MAX_MOVES:
                raise _too_large(start)
        elif not hand.result:
            node.halves = _halves(hand)
    return root


def _halves(showdown: Hand) -> tuple[Chips, ...]:
    """Two players who both still had a decision have no side pot."""
    pot = sum(starting_stacks_of(showdown)) - sum(showdown.stacks)
    return halve(pot) if variant_of(showdown.rules).has_halves else (pot,)


def find(root: Node, line: Sequence[Action]) -> Node:
    node = root
    for move in line:
        if move not in node.moves:
            known = ", ".join(map(str, node.moves)) or "none, for the betting is over"
            message = f"After {told(node.line)} there is no {move}. The moves there are: {known}."
            raise StudError("no_such_node", message)
        node = node.after(move)
    return node


def find_decision(root: Node, line: Sequence[Action]) -> Node:
    if not (node := find(root, line)).moves:
        raise StudError("no_such_node", f"Nobody is to act after {told(node.line)}.")
    return node


def checked_line(moves: Iterable[Action]) -> Line:
    line = tuple(moves) if isinstance(moves, Iterable) else (moves,)
    if not all(isinstance(move, Action) for move in line):
        raise StudError("bad_action", "Give the moves as a list of Actions.")
    return line


def told(line: Line) -> str:
    return ", ".join(map(str, line)) or "no moves"


def _too_large(start: Hand) -> StudError:
    fewer = "fewer bet sizes" if start.rules.limit.no_limit else "fewer bets on a street"
    later = ", or solve from seventh street" if start.street < 7 else ""
    return StudError(
        "tree_too_large",
        f"Cannot solve: the betting has over {MAX_MOVES:,} moves, which is past the memory limit "
        f"of about 1 GB. Allow {fewer}{later}.",
    )
