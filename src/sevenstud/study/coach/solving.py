"""Following a hand through the solver, from where two are left on sixth street to a decision.

It starts from both players' ranges as the whole table would read them, and each later move narrows
a range as the solution plays it. Every holding is solved, even one that the pro would have folded.

A solution is accurate on average, but can be rough in a line that it seldom takes. The hand is
therefore solved again, with the ranges that have come so far: on seventh street, and at the
decision itself if little of the play comes there.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from sevenstud.bots.pro import Pro
from sevenstud.bots.range_tracker import RangeTracker
from sevenstud.encoding.holdings import WeightedHoldings
from sevenstud.engine.actions import Action
from sevenstud.engine.events import Moved
from sevenstud.engine.faces import down_cards
from sevenstud.engine.hand import Hand
from sevenstud.engine.recorded import played
from sevenstud.engine.retracing import retrace
from sevenstud.engine.sizing import pot_raise
from sevenstud.engine.view import View
from sevenstud.errors import StudError
from sevenstud.plumbing.pausing import pause_at
from sevenstud.rules import Chips, Seat
from sevenstud.solver import Lock, Solution, SolvedDecision, solve
from sevenstud.solver.position import is_solvable, pot_in_play
from sevenstud.solver.sizing import Sizing, most_bets
from sevenstud.solver.solution import CANNOT_SOLVE
from sevenstud.solver.tree import Line, Node

RARE_MOVE = 0.02  # of a range. What an opponent holds after a rarer move is only a guess.
RARE_LINE = 0.1  # of the play from the start of a solution
ROUGHEST = 0.02  # of the pot. A solution that is more exploitable cannot be graded by.
MOST_STEPS = 20  # A longer raising war would take too long, and too much memory.
LEAST_CHANCE = 1e-9  # so that no move empties a range

Solutions = dict[Hashable, Solution]
Ranges = dict[Seat, WeightedHoldings]
Step = tuple[Hand, Action | None]  # a decision, and the move made there if there is one yet


class SolvedMove(NamedTuple):
    decision: SolvedDecision
    move: Action
    left: WeightedHoldings  # of the mover's range


@dataclass(frozen=True, slots=True)
class SolvedTurn:
    """A solved decision, with the `ranges` as the whole table knows them.

    The `exploitability` is that of the roughest solution on the way, as a share of the pot that is
    in play now. If the opponent has made moves that the solver hardly ever makes, `rare_move` is
    the most that he paid for one of them.
    """

    decision: SolvedDecision
    ranges: Ranges
    exploitability: float
    rare_move: Chips | None
    earlier: list[SolvedMove]  # since the solver took over


class HandSolver:
    """It keeps the solutions that it last used, which the next decision can often use too."""

    def __init__(self, pro: Pro, target: float, most_updates: int) -> None:
        self._tracker, self._target, self._most_updates = RangeTracker(pro), target, most_updates
        self._solutions: Solutions = {}

    def turn(self, view: View, made: Action | None, viewer: Seat | None) -> SolvedTurn | None:
        """Return None where the solver cannot take the decision, or not well enough.

        The `viewer` is who asks. It is his opponent whose odd moves must be made sense of.
        """
        if not (self._most_updates and is_solvable(view)):
            return None
        if len(steps := _late_steps(view, made)) > MOST_STEPS:
            return None
        try:
            return self._follow(view, steps, viewer)
        except StudError as error:
            if error.code not in CANNOT_SOLVE:
                raise
            return None

    def again(
        self, turn: SolvedTurn, made: Action | None, ranges: Ranges, locks: Sequence[Lock] = ()
    ) -> SolvedTurn:
        """Solve from a turn's own decision, with other ranges or with locks."""
        view = turn.decision.view
        line = _line_to_add(_late_steps(view, made)[-1:])
        solution = self._solution(view, ranges, line, locks, self._most_updates)
        if solution.exploitability * view.pot / pot_in_play(view) > ROUGHEST:
            raise StudError("too_slow", "That takes too long to solve well enough.")
        return replace(
            turn, decision=solution.at(), ranges=ranges, exploitability=solution.exploitability
        )

    def _follow(self, view: View, steps: list[Step], viewer: Seat | None) -> SolvedTurn | None:
        start = steps[0][0].view(None)
        earlier, self._solutions = self._solutions, {}
        ranges, rare, roughest = self._tracker.ranges(start, start.live), list[Chips](), 0.0
        solution, line, moves = None, list[Action](), list[SolvedMove]()
        for number, (hand, move) in enumerate(steps):
            is_last = number == len(steps) - 1
            is_new_street = not solution or solution.view.street < hand.street
            if not solution or is_new_street or (is_last and solution.at(line).reach < RARE_LINE):
                ranges = {seat: _fitted(held, hand, seat) for seat, held in ranges.items()}
                solution, line = self._solve(steps[number:], ranges, viewer, earlier), []
                error = solution.exploitability * solution.view.pot / pot_in_play(view)
                if (roughest := max(roughest, error)) > ROUGHEST:
                    return None
            decision = solution.at(line)
            if move and not is_last:
                line.append(move)
                ranges[decision.seat] = _after(ranges[decision.seat], decision, move)
                moves.append(SolvedMove(decision, move, ranges[decision.seat]))
                if decision.seat != viewer and decision.frequencies[move] < RARE_MOVE:
                    pot_after = pot_in_play(steps[number + 1][0].view(None))
                    rare.append(pot_after - pot_in_play(decision.view))
        return SolvedTurn(decision, ranges, roughest, max(rare, default=None), moves)

    def _solve(
        self, steps: list[Step], ranges: Ranges, viewer: Seat | None, earlier: Solutions
    ) -> Solution:
        """Solve from the first step. A later solution gets less work, so that no hint is slow."""
        start, line = steps[0][0].view(None), _line_to_add(steps)
        locks = _his_only_sizes(steps[:-1], line, viewer)
        # The ranges follow from the solutions before.
        key = (*self._solutions, start, line, *[len(lock.after) for lock in locks])
        updates = self._most_updates // (2 if self._solutions else 1)
        found = earlier.get(key) or self._solution(start, ranges, line, locks, updates)
        self._solutions[key] = found
        return found

    def _solution(
        self, start: View, ranges: Ranges, line: Line, locks: Sequence[Lock], updates: int
    ) -> Solution:
        return solve(
            start,
            ranges=ranges,
            locks=locks,
            target=self._target,
            played=line,
            most_bets=most_bets(start.rules),
            most_updates=updates,
            threads=1,
            progress=lambda done, steps: pause_at(done / steps),
        )


def _late_steps(view: View, made: Action | None) -> list[Step]:
    steps = [
        (hand, event.action if event else made)
        for hand, event in retrace(view)
        if event is None or isinstance(event, Moved)
    ]
    return [(hand, move) for hand, move in steps if is_solvable(hand.view(None))]


def _fitted(held: WeightedHoldings, hand: Hand, seat: Seat) -> WeightedHoldings:
    view = hand.view(None)
    return held.fitted(view.seen, len(down_cards(view.seats[seat].cards)))


def _after(held: WeightedHoldings, decision: SolvedDecision, move: Action) -> WeightedHoldings:
    return held.times(decision.chances[move][decision.rows_of(held.cards)] + LEAST_CHANCE)


def _line_to_add(steps: list[Step]) -> Line:
    """Return the moves of the first step's street, as far as the last that the usual tree lacks."""
    first, (last, made) = steps[0][0], steps[-1]
    moves = [(hand, move) for hand, move in steps[:-1] if move and hand.street == first.street]
    if last.street == first.street:
        moves += _raise_to_rate(last, made)
    odd = [n for n, (hand, move) in enumerate(moves) if move not in _usual_moves(hand)]
    return tuple([move for _, move in moves[: max(odd, default=-1) + 1]])


def _his_only_sizes(steps: list[Step], line: Line, viewer: Seat | None) -> list[Lock]:
    """Where the opponent bet an unusual size, take that to be the only one that he uses there.

    Given the choice, the solver might never use it, and then could not say what it means.
    """
    locks = []
    for number, ((hand, _), move) in enumerate(zip(steps, line, strict=False)):
        usual = _usual_moves(hand)
        others = {each: 0 for each in usual if each.to}
        if hand.to_act != viewer and move not in usual and others:
            locks.append(Lock(line[:number], others))
    return locks


def _usual_moves(hand: Hand) -> list[Action]:
    return Sizing.of(hand.street, None, most_bets(hand.rules)).moves_at(Node(hand, ()))


def _raise_to_rate(hand: Hand, made: Action | None) -> list[tuple[Hand, Action]]:
    """However many bets have gone in, he may raise if the rules allow it.

    In fixed limit he may then be raised again, which no limit's tree has no room for.
    """
    moves = [(hand, made)] if made and made.to else []
    while len(moves) < (1 if hand.rules.limit.no_limit else 2):
        hand = played(*moves[-1]) if moves else hand
        if not hand.options or not hand.options.raise_to:
            break
        largest = _usual_moves(hand)[-1]
        pot = Action.raise_to(pot_raise(hand.view(hand.to_act), 1))
        moves.append((hand, largest if largest.to else pot))
    return moves
