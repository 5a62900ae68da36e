"""Following a hand through the solver, from where two are left on sixth street to a decision.

A solution is exact on the whole, and so says little of a line that it seldom takes. The hand is
therefore solved again, with the ranges that have come so far, wherever the line grows rare.
"""

from collections.abc import Hashable
from dataclasses import dataclass

from sevenstud.bots.pro import Pro
from sevenstud.bots.range_tracker import RangeTracker
from sevenstud.encoding.holdings import WeightedHoldings
from sevenstud.engine.actions import Action
from sevenstud.engine.events import Moved
from sevenstud.engine.faces import down_cards
from sevenstud.engine.hand import Hand
from sevenstud.engine.recorded import allowing_recorded_raise
from sevenstud.engine.retracing import retrace
from sevenstud.engine.view import View
from sevenstud.rules import FixedLimit, Rules, Seat
from sevenstud.solver import Solution, SolvedDecision, solve
from sevenstud.solver.position import is_solvable
from sevenstud.solver.tree import Line, Node, Sizing
from sevenstud.study.pausing import pause

RARE_MOVE = 0.02  # of a range. What an opponent holds after a rarer move is only a guess.
RARE_LINE = 0.1  # of the play from the start of a solution
USUAL_CAP, HIGHEST_CAP = 4, 6
_LEAST_CHANCE = 1e-9  # so that no move empties a range

Ranges = dict[Seat, WeightedHoldings]
Step = tuple[Hand, Action | None]  # a decision, and the move made there if there is one yet


@dataclass(frozen=True, slots=True, kw_only=True)
class SolvedTurn:
    """The `ranges` are as the whole table knows them."""

    decision: SolvedDecision
    ranges: Ranges
    exploitability: float
    has_rare_move: bool


class HandSolver:
    """Asked again later in the same hand, it solves nothing twice."""

    def __init__(self, pro: Pro, target: float, most_updates: int) -> None:
        self._tracker, self._target, self._most_updates = RangeTracker(pro), target, most_updates
        self._solutions: dict[Hashable, Solution] = {}

    def turn(self, view: View, made: Action | None) -> SolvedTurn:
        """The view must be one that can be solved."""
        steps = _late_steps(view, made)
        start = steps[0][0].view(None)
        ranges, has_rare_move = self._tracker.ranges(start, start.live), False
        history: tuple[Hashable, ...] = ()  # of the solutions so far, which these ranges came from
        solution, line = None, list[Action]()
        for number, (hand, move) in enumerate(steps):
            if not solution or solution.view.street < hand.street or _is_rare(solution, line):
                start, played = hand.view(None), _with_odd_bets(steps[number:])
                history, line = (*history, start, played), []
                ranges = {seat: _fitted(held, start, seat) for seat, held in ranges.items()}
                if history not in self._solutions:
                    self._solutions[history] = self._solve(start, ranges, played, number)
                solution = self._solutions[history]
            decision = solution.at(line)
            if not move or number == len(steps) - 1:
                break
            line.append(move)
            held = ranges[decision.seat]
            chances = decision.chances[move][decision.rows_of(held.cards)]
            ranges = ranges | {decision.seat: held.times(chances + _LEAST_CHANCE)}
            has_rare_move |= decision.seat != view.seat and decision.frequencies[move] < RARE_MOVE
        assert solution
        return SolvedTurn(
            decision=decision,
            ranges=ranges,
            exploitability=solution.exploitability,
            has_rare_move=has_rare_move,
        )

    def _solve(self, view: View, ranges: Ranges, played: Line, moves_in: int) -> Solution:
        """A later solution has less tree, and gets less work, so that a hint is never slow."""
        return solve(
            view,
            ranges=ranges,
            target=self._target,
            played=played,
            most_bets=most_bets(view.rules),
            most_updates=self._most_updates // (2 if moves_in else 1),
            threads=1,
            progress=lambda *_: pause(),
        )


def most_bets(rules: Rules) -> int | None:
    """Most records state no cap, and without one the tree would end only with the chips."""
    is_open = isinstance(rules, FixedLimit) and (rules.cap is None or rules.cap > HIGHEST_CAP)
    return USUAL_CAP if is_open else None


def _late_steps(view: View, made: Action | None) -> list[Step]:
    steps = [
        (hand, event.action if event else made)
        for hand, event in retrace(view)
        if event is None or isinstance(event, Moved)
    ]
    return [(hand, move) for hand, move in steps if is_solvable(hand.view(None))]


def _is_rare(solution: Solution, line: list[Action]) -> bool:
    return solution.at(line).reach < RARE_LINE


def _fitted(held: WeightedHoldings, view: View, seat: Seat) -> WeightedHoldings:
    return held.fitted(view.seen, len(down_cards(view.seats[seat].cards)))


def _with_odd_bets(steps: list[Step]) -> Line:
    """Return the moves of the first step's street, as far as the last that the usual tree lacks.

    In fixed limit the decision gets a raise and an answer to it, however many bets have gone in.
    """
    first, (last, made) = steps[0][0], steps[-1]
    moves = [(hand, move) for hand, move in steps[:-1] if move and hand.street == first.street]
    if last.street == first.street:
        moves += _raising_war(last, made)
    sizing = Sizing.of(first.street, None, most_bets(first.rules))
    odd = [n for n, (hand, move) in enumerate(moves) if move not in sizing.moves_at(Node(hand, ()))]
    return tuple([move for _, move in moves[: max(odd, default=-1) + 1]])


def _raising_war(hand: Hand, made: Action | None) -> list[tuple[Hand, Action]]:
    moves = [(hand, made)] if made and made.to else []
    while not hand.rules.limit.no_limit and len(moves) < 2:
        if moves:
            hand = allowing_recorded_raise(*moves[-1]).act(moves[-1][1])
        if not hand.options or not hand.options.raise_to:
            break
        moves.append((hand, Action.raise_to(hand.options.raise_to[0])))
    return moves
