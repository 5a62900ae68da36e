"""Some betting rounds of one street, laid out as the kernels take them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sevenstud.engine.variants import variant_of
from sevenstud.kernels.arrays import Array
from sevenstud.kernels.lanes import LANES, zero_lanes
from sevenstud.kernels.solver.betting import LOCKED, NO_LOCK, Payoffs, Turns
from sevenstud.rules import Chips, Seat
from sevenstud.solver.card_sets import CardSets
from sevenstud.solver.locks import FREE, LockedChances
from sevenstud.solver.tree import Node

Points = dict[Node, int]  # a player's own numbers for where he stands, as the kernels count them


@dataclass(frozen=True, slots=True)
class Side:
    """One player's part of the rounds. His `regrets` and `sums` are by block and then by move."""

    turns: Turns
    payoffs: Payoffs
    regrets: Array
    sums: Array
    first_moves: dict[Node, int]
    lanes: dict[Node, int]  # by the start of a next round: the lane that leads to it

    def by_move(self, cells: Array, node: Node, holdings: int) -> Array:
        """Return a decision's part of his regrets or sums, by move and then by holding."""
        first, count = self.first_moves[node], len(node.moves)
        rows = cells[:, first : first + count].swapaxes(0, 1).reshape(count, -1)
        return rows[:, :holdings].astype(float)


def lay_out(
    starts: Sequence[Node], seats: Sequence[Seat], sets: CardSets, locked: LockedChances
) -> dict[Seat, Side]:
    """There may be up to sixteen rounds."""
    decisions = [node for start in starts for node in start.round() if node.moves]
    points = {seat: _points(starts, decisions, seat) for seat in seats}
    return {
        seat: _side(starts, decisions, seat, points[seat], points[other], sets, locked)
        for seat, other in (seats, seats[::-1])
    }


def _points(starts: Sequence[Node], decisions: list[Node], seat: Seat) -> Points:
    points, last = {start: number for number, start in enumerate(starts)}, LANES - 1
    for node in decisions:
        for after in node.moves.values():
            is_his = node.hand.to_act == seat
            last += is_his
            points[after] = last if is_his else points[node]
    return points


def _side(
    starts: Sequence[Node],
    decisions: list[Node],
    seat: Seat,
    own: Points,
    others: Points,
    sets: CardSets,
    locked: LockedChances,
) -> Side:
    his = [node for node in decisions if node.hand.to_act == seat]
    first_moves = {node: own[next(iter(node.moves.values()))] - LANES for node in his}
    moves = sum([len(node.moves) for node in his])
    steps = [(start, start) for start in starts]
    steps += [(node, after) for node in his for after in node.moves.values()]
    lanes = [_lane(*step, seat, own, others) for step in steps]
    lanes = [lane for lane in lanes if any(lane.gains) or lane.halves or lane.next_round]
    onward = {lane.next_round: number for number, lane in enumerate(lanes) if lane.next_round}
    spare = [_Lane(point=LANES + moves)] * (-len(lanes) % LANES)
    payoffs = _payoffs(lanes + spare, len(variant_of(starts[0].hand.rules).ways))
    cells = zero_lanes(2, sets.blocks, moves)
    turns = _turns(first_moves, own, locked, cells)
    return Side(turns, payoffs, cells[0], cells[1], first_moves, onward)


def _turns(first_moves: dict[Node, int], own: Points, locked: LockedChances, cells: Array) -> Turns:
    """List his decisions and their locks, and mark the locked moves among his regrets and sums."""
    locks = zero_lanes(
        cells.shape[1], sum([len(node.moves) for node in first_moves if node in locked])
    )
    decisions, lock = [], 0
    for node, first in first_moves.items():
        count = len(node.moves)
        decisions.append((own[node], first, count, lock if node in locked else NO_LOCK))
        if node in locked:
            chances = np.pad(locked[node], ((0, 0), (0, -locked[node].shape[1] % LANES)))
            chances = chances.reshape(count, -1, LANES).swapaxes(0, 1)
            locks[:, lock : lock + count] = chances.clip(0)
            cells[:, :, first : first + count] = np.where(chances == FREE, 0, LOCKED)
            lock += count
    return Turns(np.array(decisions, np.int32).reshape(-1, 4), locks)


class _Lane(NamedTuple):
    """One row of `Payoffs`."""

    point: int
    opponent_points: tuple[int, int, int] = (0, 0, 0)
    gains: tuple[Chips, Chips, Chips] = (0, 0, 0)
    halves: tuple[Chips, ...] = ()
    next_round: Node | None = None


def _lane(before: Node, node: Node, seat: Seat, own: Points, others: Points) -> _Lane:
    """Return what he gains by going from `before` to `node`, and by the opponent's answer."""
    answers = node.moves.values() if node.moves and node.hand.to_act != seat else [node]
    ends = [each for each in answers if not each.moves]
    fold = next((each for each in ends if each.hand.result), node)
    end = next((each for each in ends if not each.hand.result), node)
    was, stack, folded, ended = [each.hand.stacks[seat] for each in (before, node, fold, end)]
    points, gains = (
        (others[node], others[fold], others[end]),
        (stack - was, folded - stack, ended - stack),
    )
    return _Lane(own[node], points, gains, end.halves, end.next_round)


def _payoffs(lanes: list[_Lane], halves: int) -> Payoffs:
    pots = np.array([lane.halves or (0,) * halves for lane in lanes], np.float32)
    return Payoffs(
        points=np.array([lane.point for lane in lanes], np.int32),
        opponent_points=np.array([lane.opponent_points for lane in lanes], np.int32).reshape(-1, 3),
        gains=np.array([lane.gains for lane in lanes], np.float32).reshape(-1, 3),
        pots=pots.T.copy().reshape(halves, -1, LANES),
    )
