"""The strongest bot: the pro, until two are left on sixth street, and from there the solver."""

from functools import lru_cache
from random import Random

import numpy as np
from numpy.typing import ArrayLike

from sevenstud.bots.certainties import correct_mistakes
from sevenstud.bots.pro import Pro
from sevenstud.bots.range_tracker import RangeTracker
from sevenstud.encoding.holdings import checked_holdings
from sevenstud.encoding.states import state_of
from sevenstud.engine.actions import Action, drawn_move
from sevenstud.engine.events import Moved
from sevenstud.engine.faces import down_cards
from sevenstud.engine.retracing import retrace
from sevenstud.engine.view import View, seat_in_turn
from sevenstud.errors import StudError
from sevenstud.kernels.arrays import Array
from sevenstud.plumbing.pausing import pause
from sevenstud.rules import Limit, Seat
from sevenstud.solver import Solution, solve
from sevenstud.solver.position import FIRST_STREET, Position, is_solvable, pot_in_play
from sevenstud.solver.ranges import blind_to_suits
from sevenstud.solver.sizing import most_bets
from sevenstud.solver.solution import CANNOT_SOLVE

# This share of the opponent's range is spread over all cards, so that he gains nothing by coming
# with those that the pro would have folded.
ANY_CARDS = 0.1
_TARGET = 0.002
# Work is counted in the solver's cells and not in seconds, so that a seed repeats.
_MOST_UPDATES = {Limit.FIXED_LIMIT: 150_000_000, Limit.NO_LIMIT: 300_000_000}
# Past these the pro plays on. Solving would be too slow, or too rough.
_MOST_MOVES, _MOST_GROWTH = 16, 100


class Master:
    """All masters share the last few solutions, which hold nothing but what a spectator knows."""

    def __init__(self) -> None:
        self._pro = Pro()

    def act(self, view: View, rng: Random) -> Action:
        return drawn_move(self.chances(view), rng)

    def chances(self, view: View) -> dict[Action, float]:
        """Return how often it makes each of its moves. They add up to 1."""
        seat = seat_in_turn(view)
        own = down_cards(view.seats[seat].cards)
        solved = None if None in own else _solved(view, np.array([own]))
        if not solved:
            return self._pro.chances(view)
        return {move: float(chance) for move, (chance,) in solved.items()}

    def chances_by_holding(self, view: View, holdings: ArrayLike) -> dict[Action, Array]:
        """Return its `chances` with each row of `holdings` as the down cards of the seat to act."""
        rows = checked_holdings(view, holdings)
        return _solved(view, rows) or self._pro.chances_by_holding(view, rows)


def _solved(view: View, holdings: Array) -> dict[Action, Array] | None:
    """Return None where the decision is the pro's."""
    if not is_solvable(view):
        return None
    assert view.options and view.seat is not None
    start = _start_of(view)
    moves = sum([isinstance(event, Moved) for event in view.events[len(start.events) :]])
    if moves > _MOST_MOVES or pot_in_play(view) > _MOST_GROWTH * pot_in_play(start):
        return None
    try:
        found = _solution(start, view.seat).chances_by_holding(view, holdings)
    except StudError as error:
        if error.code not in CANNOT_SOLVE:
            raise
        return None
    found = {Action.fold(): np.zeros(len(holdings))} | found
    chances = np.column_stack(list(found.values()))
    correct_mistakes(chances, np.array(True), state_of(view), holdings)
    return dict(zip(found, chances.T, strict=True))


def _start_of(view: View) -> View:
    """Return a spectator's view of the hand's first decision that the solver can take."""
    late = (hand for hand, _ in retrace(view) if hand.street >= FIRST_STREET and hand.options)
    return next(filter(is_solvable, (hand.view(None) for hand in late)))


@lru_cache(maxsize=4)
def _solution(start: View, seat: Seat) -> Solution:
    pause()
    position, pro = Position.of(start), Pro()
    opponent = position.opponent(seat)
    own = RangeTracker(pro, exact=True).range_of(start, seat)
    his = RangeTracker(pro).range_of(start, opponent).with_any_cards(ANY_CARDS)
    return solve(
        start,
        ranges={seat: blind_to_suits(position, own), opponent: blind_to_suits(position, his)},
        target=_TARGET,
        most_bets=most_bets(start.rules),
        most_updates=_MOST_UPDATES[start.rules.limit],
        threads=1,
        progress=lambda *_: pause(),
    )
