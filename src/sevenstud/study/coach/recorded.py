"""Coaching a recorded hand."""

from collections.abc import Iterator
from dataclasses import dataclass

from sevenstud.engine.events import Moved
from sevenstud.engine.faces import BOARD
from sevenstud.engine.hand import cards_of
from sevenstud.engine.view import View
from sevenstud.errors import StudError
from sevenstud.history import Record, Replay
from sevenstud.history.judge import UNKNOWN_STACK, moves_in
from sevenstud.history.record import FORCED
from sevenstud.rules import NoLimit, Seat
from sevenstud.study.coach.advice import Advice, Coach
from sevenstud.study.coach.grades import Rating
from sevenstud.study.review import check_length


@dataclass(frozen=True, slots=True)
class Decision:
    """`number` is the move's place among all of the hand's moves, from 0."""

    number: int
    view: View
    move: Moved
    is_forced: bool  # The table made it for him.

    @property
    def lacks_a_board(self) -> bool:
        """Some records leave out a door card that was folded, though he saw it."""
        return any(None in self.view.seats[seat].cards[BOARD] for seat in self.view.live)


@dataclass(frozen=True, slots=True)
class Judgement:
    decision: Decision
    advice: Advice

    @property
    def rating(self) -> Rating:
        return self.advice.ratings[self.decision.move.action]


def decisions_of(replay: Replay, seat: Seat) -> list[Decision]:
    """Return a player's decisions, each with what he knew then, or raise why none can be judged."""
    if replay.status != "verified":
        raise StudError("not_verified", f"The hand is {replay.status}.")
    last = replay.hands[-1]
    check_length(last)
    stacks = last.view(seat).starting_stacks
    if isinstance(last.rules, NoLimit) and UNKNOWN_STACK in stacks:
        raise StudError("unknown_stacks", "The stacks are not known, and no limit turns on them.")
    forced = replay.record.details.get(FORCED) if isinstance(replay.record, Record) else None
    decisions = [
        Decision(number, before.view(seat), event, isinstance(forced, list) and number in forced)
        for number, (before, event) in enumerate(moves_in(replay))
        if event.seat == seat
    ]
    if any(None in each.view.seats[seat].cards for each in decisions):
        if None in cards_of(last)[seat]:
            raise StudError("unknown_hole_cards", "This player's hole cards are not known.")
        raise StudError(
            "shown_cards_only",
            "This player's down cards were only shown at the end, and not as they came.",
        )
    return decisions


def judge(decisions: list[Decision], coach: Coach) -> Iterator[Judgement]:
    for decision in decisions:
        if not (decision.lacks_a_board or decision.is_forced):
            yield Judgement(decision, coach.advise(decision.view, decision.move.action))
