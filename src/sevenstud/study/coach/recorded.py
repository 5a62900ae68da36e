"""Coaching a recorded hand."""

from dataclasses import dataclass

from sevenstud.engine.actions import Action
from sevenstud.engine.faces import down_cards
from sevenstud.engine.hand import Hand
from sevenstud.engine.view import View, lacks_a_needed_card
from sevenstud.errors import StudError
from sevenstud.history import Record, Replay
from sevenstud.history.judge import moves_in
from sevenstud.history.record import FORCED
from sevenstud.rules import Seat
from sevenstud.study.coach.advice import Coaching, Judgement
from sevenstud.study.coach.coach import Coach, Effort
from sevenstud.study.review import followed_to


@dataclass(frozen=True, slots=True)
class RecordedDecision:
    """`number` is the move's place among all of the hand's moves, from 0. There is no move `made`
    if the record stops here."""

    number: int
    view: View
    made: Action | None
    is_forced: bool  # The table made it for him.


def decisions_of(replay: Replay, seat: Seat) -> list[RecordedDecision]:
    """Return a player's decisions, each with what he knew then, or raise why none can be judged."""
    last = followed_to(replay)
    own = last.view(seat).seats[seat].cards
    forced = replay.record.details.get(FORCED) if isinstance(replay.record, Record) else None
    turns: list[tuple[Hand, Action | None]] = [(h, move.action) for h, move in moves_in(replay)]
    decisions = [
        RecordedDecision(n, hand.view(seat), made, isinstance(forced, list) and n in forced)
        for n, (hand, made) in enumerate([*turns, (last, None)])
        if hand.to_act == seat
    ]
    if not decisions and replay.status != "verified":
        message = f"The record stops before this player has a decision. {replay.reason}"
        raise StudError("not_verified", message)
    if any(None in down_cards(each.view.seats[seat].cards) for each in decisions):
        if None in own:
            raise StudError("unknown_hole_cards", "This player's hole cards are not known.")
        raise StudError(
            "shown_cards_only",
            "This player's down cards were only shown at the end, and not as they came.",
        )
    return decisions


def judge(replay: Replay, seat: Seat, effort: Effort | None = None) -> Coaching:
    coach, decisions = Coach(effort), decisions_of(replay, seat)
    whole = [each for each in decisions if not lacks_a_needed_card(each.view)]
    return Coaching(
        [
            Judgement(each.number, each.made, coach.advise(each.view, each.made))
            for each in whole
            if each.made and not each.is_forced
        ],
        left_out=len(decisions) - len(whole),
        forced=[each.number for each in decisions if each.is_forced],
        is_verified=replay.status == "verified",
        next=next((coach.advise(each.view) for each in whole if not each.made), None),
    )
