"""Following a hand through the solver, from where two are left on sixth street to a decision.

A solution is exact on the whole, and so is rough in a line that it seldom takes. The hand is
therefore solved again, with the ranges that have come so far: on seventh street, and at the
decision itself if little of the play comes there.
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
from sevenstud.engine.retracing import retrace
from sevenstud.engine.sizing import pot_raise
from sevenstud.engine.view import View
from sevenstud.errors import StudError
from sevenstud.rules import FixedLimit, Rules, Seat
from sevenstud.solver import Solution, SolvedDecision, solve
from sevenstud.solver.position import is_solvable, pot_in_play
from sevenstud.solver.sizing import Sizing
from sevenstud.solver.tree import Line, Node, played
from sevenstud.study.pausing import pause

RARE_MOVE = 0.02  # of a range. What an opponent holds after a rarer move is only a guess.
RARE_LINE = 0.1  # of the play from the start of a solution
ROUGHEST = 0.02  # of the pot. A solution that is more exploitable cannot be graded by.
MOST_STEPS = 20  # A longer raising war would take too long, and too much memory.
USUAL_CAP, HIGHEST_CAP = 4, 6
_LEAST_CHANCE = 1e-9  # so that no move empties a range

Ranges = dict[Seat, WeightedHoldings]
Step = tuple[Hand, Action | None]  # a decision, and the move made there if there is one yet


@dataclass(frozen=True, slots=True, kw_only=True)
class SolvedTurn:
    """The `ranges` are as the whole table knows them. The `exploitability` is that of the roughest
    solution on the way, as a share of the pot that is in play now."""

    decision: SolvedDecision
    ranges: Ranges
    exploitability: float
    has_rare_move: bool


class HandSolver:
    """It keeps the solutions that it last used, which the next decision can often use too."""

    def __init__(self, pro: Pro, target: float, most_updates: int) -> None:
        self._tracker, self._target, self._most_updates = RangeTracker(pro), target, most_updates
        self._solutions: dict[Hashable, Solution] = {}

    def turn(self, view: View, made: Action | None) -> SolvedTurn | None:
        """Return None where the solver cannot take the decision, or not well enough."""
        if not is_solvable(view) or len(steps := _late_steps(view, made)) > MOST_STEPS:
            return None
        try:
            return self._follow(view, steps)
        except StudError as error:
            if error.code not in ("tree_too_large", "empty_range"):
                raise
            return None

    def _follow(self, view: View, steps: list[Step]) -> SolvedTurn | None:
        start = steps[0][0].view(None)
        ranges, has_rare_move, roughest = self._tracker.ranges(start, start.live), False, 0.0
        earlier, self._solutions = self._solutions, {}
        key: tuple[Hashable, ...] = ()  # names the solutions so far, which these ranges came from
        solution, line = None, list[Action]()
        for number, (hand, move) in enumerate(steps):
            is_last = number == len(steps) - 1
            is_new_street = not solution or solution.view.street < hand.street
            if not solution or is_new_street or (is_last and solution.at(line).reach < RARE_LINE):
                start, ahead = hand.view(None), _line_to_add(steps[number:])
                key, line = (*key, start, ahead), []
                ranges = {seat: _fitted(held, start, seat) for seat, held in ranges.items()}
                solution = earlier.get(key) or self._solve(start, ranges, ahead, number)
                self._solutions[key] = solution
                roughest = max(roughest, solution.exploitability * start.pot / pot_in_play(view))
                if roughest > ROUGHEST:
                    return None
            decision = solution.at(line)
            if move and not is_last:
                line.append(move)
                held = ranges[decision.seat]
                chances = decision.chances[move][decision.rows_of(held.cards)]
                ranges = ranges | {decision.seat: held.times(chances + _LEAST_CHANCE)}
                is_rare = decision.frequencies[move] < RARE_MOVE
                has_rare_move |= is_rare and decision.seat != view.seat
        return SolvedTurn(
            decision=decision, ranges=ranges, exploitability=roughest, has_rare_move=has_rare_move
        )

    def _solve(self, view: View, ranges: Ranges, ahead: Line, moves_in: int) -> Solution:
        """A later solution has less tree, and gets less work, so that a hint is never slow."""
        return solve(
            view,
            ranges=ranges,
            target=self._target,
            played=ahead,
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


def _fitted(held: WeightedHoldings, view: View, seat: Seat) -> WeightedHoldings:
    return held.fitted(view.seen, len(down_cards(view.seats[seat].cards)))


def _line_to_add(steps: list[Step]) -> Line:
    """Return the moves of the first step's street, as far as the last that the usual tree lacks."""
    first, (last, made) = steps[0][0], steps[-1]
    moves = [(hand, move) for hand, move in steps[:-1] if move and hand.street == first.street]
    if last.street == first.street:
        moves += _raise_to_rate(last, made)
    usual = Sizing.of(first.street, None, most_bets(first.rules))
    odd = [n for n, (hand, move) in enumerate(moves) if move not in usual.moves_at(Node(hand, ()))]
    return tuple([move for _, move in moves[: max(odd, default=-1) + 1]])


def _raise_to_rate(hand: Hand, made: Action | None) -> list[tuple[Hand, Action]]:
    """However many bets have gone in, he may raise if the rules allow it, and be raised again."""
    usual = Sizing.of(hand.street, None, most_bets(hand.rules))
    moves = [(hand, made)] if made and made.to else []
    while len(moves) < 2:
        hand = played(*moves[-1]) if moves else hand
        if not hand.options or not hand.options.raise_to:
            break
        largest = usual.moves_at(Node(hand, ()))[-1]
        pot = Action.raise_to(pot_raise(hand.view(hand.to_act), 1))
        moves.append((hand, largest if largest.to else pot))
    return moves
