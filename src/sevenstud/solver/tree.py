"""The ways that the betting can go. Every move, turn and pot in it comes from the engine."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from sevenstud.engine.actions import Action
from sevenstud.engine.hand import Hand, starting_stacks_of
from sevenstud.engine.pots import halve
from sevenstud.engine.recorded import played
from sevenstud.engine.variants import variant_of
from sevenstud.errors import StudError
from sevenstud.rules import Chips

Line = tuple[Action, ...]  # the moves from the start of a solution

MAX_MOVES = 8000  # in a tree. With 13,244 holdings they take up to 1 GB.
MAX_GROWTH = 100_000  # of the pot. Beyond it, the kernels' rounding would swamp the answer.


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


def grow(start: Hand, moves_at: Callable[[Node], Iterable[Action]]) -> Node:
    """Return the tree from this decision to the end of the hand."""
    root = Node(start, ())
    waiting, count = deque([root]), 0
    while waiting:
        node = waiting.popleft()  # Short lines are quick to play, so a refusal comes soon.
        hand = node.hand
        if hand.cards_due:
            node.next_round = Node(hand.deal([None] * hand.cards_due), node.line)
            waiting.append(node.next_round)
        elif hand.options:
            for move in moves_at(node):
                node.moves[move] = Node(played(hand, move), (*node.line, move))
            waiting += node.moves.values()
            if (count := count + len(node.moves)) > MAX_MOVES:
                raise _too_large(start)
        elif not hand.result:
            node.halves = _halves(hand)
            if sum(node.halves) > MAX_GROWTH * _pot(start):
                message = f"Cannot solve: the pot could grow over {MAX_GROWTH:,} times. Allow "
                raise StudError("tree_too_large", message + "smaller bets, or fewer.")
    return root


def _pot(hand: Hand) -> Chips:
    return sum(starting_stacks_of(hand)) - sum(hand.stacks)


def _halves(showdown: Hand) -> tuple[Chips, ...]:
    """Two players who both still had a decision have no side pot."""
    pot = _pot(showdown)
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
