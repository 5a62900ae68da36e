"""All that the board shows of one decision: the advice, the strategy and each player's range."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from sevenstud.bots.pro import Pro
from sevenstud.bots.range_tracker import ANY_TWO, RangeTracker
from sevenstud.cards import Cards
from sevenstud.encoding.holdings import WeightedHoldings, checked_holdings
from sevenstud.engine.actions import Action
from sevenstud.engine.faces import BOARD, down_cards, with_down_cards
from sevenstud.engine.recorded import played
from sevenstud.engine.view import View, lacks_a_needed_card, seat_in_turn
from sevenstud.errors import StudError, UnknownCard
from sevenstud.plumbing.pausing import pausing
from sevenstud.rules import Seat, bet_unit
from sevenstud.study.board.answers import Picture, WhatIf
from sevenstud.study.board.following import Followed
from sevenstud.study.board.pictures import Groups, Play, fitted
from sevenstud.study.board.what_if import edited, locks_from, range_with_habits
from sevenstud.study.coach.advice import Advice
from sevenstud.study.coach.coach import Coach
from sevenstud.study.coach.solving import HandSolver, Ranges, SolvedTurn

_MOST_STAGES = 6  # A street's picture has a stage for each of a player's latest moves, up to this.
_idle: list[Coach] = []  # the last one, whose solutions will serve the next step of the same hand


class _Stage(NamedTuple):
    """A move, by its number, and how things stood just after it."""

    number: int
    view: View
    left: WeightedHoldings  # of the mover's range


class _Street(NamedTuple):
    """One player's moves on it, with his range before them and after each."""

    view: View
    moves: list[int]
    ranges: list[WeightedHoldings]


@dataclass(frozen=True, slots=True, kw_only=True)
class Analysis:
    """`frequencies` are over the whole range of the player in turn. There is an `exploitability`
    where the play is the solver's, and `advice` where the turn is the teller's, with his cards."""

    frequencies: dict[Action, float]
    exploitability: float | None
    takes_habits: bool
    is_guess: bool  # The opponent has made a move that the solver hardly does.
    pictures: list[Picture]
    advice: Advice | None


def analyse(followed: Followed, at: int, you: Seat, what_if: WhatIf) -> Analysis:
    """Only what `you` could see is used, whatever else has been told."""
    actor, made = view_in_turn(followed, at), next(iter(followed.moves[at:]), None)
    yours, seat = followed.hands[at].view(you), seat_in_turn(actor)
    with _a_coach() as coach:
        turn = coach.solver.turn(actor, made, you)
        tracker = RangeTracker(Pro())
        stages = _stages(tracker, followed, at, you, turn)
        read = turn.ranges if turn else tracker.ranges(yours, yours.live)
        if not (takes_habits := bool(turn) and you in yours.live):
            what_if = WhatIf(ranges=what_if.ranges)
        if turn and (what_if.ranges or what_if.has_habits):
            turn = _supposing(coach.solver, turn, yours, made, what_if)
        ranges = turn.ranges if turn else edited(yours, read, what_if.ranges)
        advice = _advice(coach, actor, made, turn, ranges) if seat == you else None

    held = fitted(ranges[seat], yours, seat)
    play, pictures = _play(actor, held, turn), list[Picture]()
    for each in [each for each in yours.live if yours.seats[each].board]:
        supposed = None if ranges[each] is read[each] else ranges[each]
        streets = _by_street(stages[each], yours, read[each], supposed)
        pictures += _pictures(each, streets, play if each == seat else None)
    return Analysis(
        frequencies={move: float(held.weights @ each) for move, each in play.chances.items()},
        exploitability=turn.exploitability if turn else None,
        takes_habits=takes_habits,
        is_guess=bool(turn and turn.rare_move is not None),
        pictures=pictures,
        advice=advice,
    )


def advise_on_holding(followed: Followed, at: int, holding: Cards, what_if: WhatIf) -> Advice:
    """Estimate the decision as if the player in turn had these down cards."""
    view = view_in_turn(followed, at)
    assert view.seat is not None
    checked_holdings(view, np.array([holding]))
    seats = list(view.seats)
    own = seats[view.seat]
    cards = with_down_cards(len(own.cards), own.cards[BOARD], holding)
    seats[view.seat] = replace(own, cards=cards)
    view = replace(view, seats=tuple(seats))
    return Coach().estimated(
        view, edited(view, RangeTracker(Pro()).ranges(view), what_if.ranges), None
    )


def view_in_turn(followed: Followed, at: int) -> View:
    hand = followed.hands[at] if at < len(followed.hands) else None
    if not hand or hand.to_act is None:
        raise StudError("nobody_to_act", "Nobody is to act at that step.")
    if lacks_a_needed_card(view := hand.view(hand.to_act)):
        raise UnknownCard("unknown_card", "The door card of the player in turn is not known.")
    return view


@contextmanager
def _a_coach() -> Iterator[Coach]:
    """Lend the last coach that was used, or a new one if another thread has it."""
    try:
        coach = _idle.pop()
    except IndexError:
        coach = Coach()
    try:
        yield coach
    finally:
        _idle[:] = [coach]


def _stages(
    tracker: RangeTracker, followed: Followed, at: int, you: Seat, turn: SolvedTurn | None
) -> dict[Seat, list[_Stage]]:
    """The pro reads each move, until the solver takes over."""
    solved = turn.earlier if turn else []
    first_solved = at - len(solved)
    stages: dict[Seat, list[_Stage]] = {seat: [] for seat in followed.hands[at].live}
    for number, hand in pausing(enumerate(followed.hands[:at])):
        if (seat := hand.to_act) in stages:
            view = played(hand, followed.moves[number]).view(you)
            is_solved = number >= first_solved
            left = solved[number - first_solved].left if is_solved else tracker.range_of(view, seat)
            stages[seat].append(_Stage(number, view, left))
    return stages


def _by_street(
    stages: list[_Stage], now: View, read: WeightedHoldings, supposed: WeightedHoldings | None
) -> list[_Street]:
    """Group a player's stages by street. The present street's ranges end with the one that was
    `read` from the betting, and then the `supposed` one, if any."""
    streets, held = [], ANY_TWO
    for street in range(3, now.street + 1):
        some = [stage for stage in stages if stage.view.street == street]
        moves = [stage.number for stage in some][-_MOST_STAGES:]
        ranges = [held, *[stage.left for stage in some]][-len(moves) - 1 :]
        held = ranges[-1]
        if street == now.street:
            streets.append(_Street(now, moves, [*ranges[:-1], read, *filter(None, [supposed])]))
        elif some:
            streets.append(_Street(some[-1].view, moves, ranges))
    return streets


def _pictures(seat: Seat, streets: list[_Street], play: Play | None) -> Iterator[Picture]:
    for street in pausing(streets):
        groups = Groups(street.view, seat)
        ranges = [fitted(held, street.view, seat) for held in street.ranges]
        yield groups.picture(street.moves, ranges, play if street is streets[-1] else None)


def _supposing(
    solver: HandSolver, turn: SolvedTurn, yours: View, made: Action | None, what_if: WhatIf
) -> SolvedTurn:
    ranges, opponents = dict(turn.ranges), [seat for seat in yours.live if seat != yours.seat]
    for seat in opponents if what_if.has_habits else ():
        ranges[seat] = range_with_habits(turn, seat, what_if)
    ranges = edited(yours, ranges, what_if.ranges)
    if what_if.ranges:
        turn = solver.again(turn, made, ranges)
    if not what_if.has_habits:
        return turn
    locks = [lock for seat in opponents for lock in locks_from(turn.decision, seat, what_if)]
    return solver.again(turn, made, ranges, locks)


def _advice(
    coach: Coach, view: View, made: Action | None, turn: SolvedTurn | None, ranges: Ranges
) -> Advice | None:
    assert view.seat is not None
    if None in view.seats[view.seat].cards:
        return None
    count = len(down_cards(view.seats[view.seat].cards))
    others = {s: held.fitted(view.seen, count) for s, held in ranges.items() if s != view.seat}
    return (turn and coach.solved(view, turn)) or coach.estimated(view, others, made)


def _play(view: View, held: WeightedHoldings, turn: SolvedTurn | None) -> Play:
    if not turn:
        chances = Pro().chances_by_holding(view, held.cards)
        if Action.check() in chances:
            del chances[Action.fold()]
        return Play(chances)
    decision, rows = turn.decision, turn.decision.rows_of(held.cards)
    return Play(
        {move: each[rows] for move, each in decision.chances.items()},
        {
            m: np.nan_to_num(each[rows]) / bet_unit(view.rules)
            for m, each in decision.values.items()
        },
    )
