"""Coaching a recorded hand."""

from dataclasses import dataclass

from sevenstud.engine.events import Moved
from sevenstud.engine.view import View, lacks_a_board
from sevenstud.errors import StudError
from sevenstud.history import Record, Replay
from sevenstud.history.judge import moves_in
from sevenstud.history.record import FORCED
from sevenstud.rules import Seat
from sevenstud.study.coach.advice import Coaching, Judgement
from sevenstud.study.coach.coach import Coach, Effort
from sevenstud.study.review import check_length, check_stacks


@dataclass(frozen=True, slots=True)
class RecordedDecision:
    """`number` is the move's place among all of the hand's moves, from 0."""

    number: int
    view: View
    move: Moved
    is_forced: bool  # The table made it for him.

    @property
    def lacks_a_board(self) -> bool:
        """Some records leave out a door card that was folded, though he saw it."""
        return lacks_a_board(self.view)


def decisions_of(replay: Replay, seat: Seat) -> list[RecordedDecision]:
    """Return a player's decisions, each with what he knew then, or raise why none can be judged."""
    if replay.status != "verified":
        raise StudError("not_verified", f"The hand is {replay.status}.")
    last = replay.hands[-1]
    check_length(last)
    check_stacks(last)
    own = last.view(seat).seats[seat].cards
    forced = replay.record.details.get(FORCED) if isinstance(replay.record, Record) else None
    decisions = [
        RecordedDecision(
            number, before.view(seat), event, isinstance(forced, list) and number in forced
        )
        for number, (before, event) in enumerate(moves_in(replay))
        if event.seat == seat
    ]
    if any(None in each.view.seats[seat].cards for each in decisions):
        if None in own:
            raise StudError("unknown_hole_cards", "This player's hole cards are not known.")
        raise StudError(
            "shown_cards_only",
            "This player's down cards were only shown at the end, and not as they came.",
        )
    return decisions


def judge(decisions: list[RecordedDecision], effort: Effort | None = None) -> Coaching:
    coach = Coach(effort)
    return Coaching(
        [
            Judgement(each.number, each.move.action, coach.advise(each.view, each.move.action))
            for each in decisions
            if not (each.lacks_a_board or each.is_forced)
        ],
        left_out=sum([each.lacks_a_board for each in decisions]),
        forced=[each.number for each in decisions if each.is_forced],
    )
