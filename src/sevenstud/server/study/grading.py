"""Judging a library's hand only once, for the command and for the page alike."""

from collections.abc import Callable

import msgspec

from sevenstud.errors import StudError
from sevenstud.history import Record, Replay
from sevenstud.server.study.coach_jobs import coached
from sevenstud.server.study.coach_models import Coaching, Decision
from sevenstud.study.coach.totals import Graded
from sevenstud.study.library import grades
from sevenstud.study.library.database import Db

_PASSING = "busy", "too_slow"


def judge_once(db: Db, hand: int, seat: int, replayed: Callable[[], Replay]) -> Coaching:
    """A refusal is kept too, so that the hand does not wait to be judged for ever."""
    if (answer := grades.answer_for(db, hand, seat)) is None:
        moves, answer = _judge(replayed(), seat)
        grades.keep(db, hand, seat, moves, answer)
    if "code" in (said := msgspec.json.decode(answer)):
        raise StudError(said["code"], said["message"])
    return msgspec.convert(said, Coaching)


def _judge(replay: Replay, seat: int) -> tuple[list[Graded] | None, bytes]:
    assert isinstance(replay.record, Record)
    try:
        coaching = coached(replay.record, replay, seat)
    except StudError as error:
        if error.code in _PASSING:
            raise
        return None, msgspec.json.encode({"code": error.code, "message": error.message})
    return graded(coaching), msgspec.json.encode(coaching)


def graded(answer: Coaching) -> list[Graded] | None:
    """Return None for part of a hand, which would make the loss look small."""
    return None if answer.left_out else list(map(_graded, answer.decisions))


def _graded(decision: Decision) -> Graded:
    made = decision.advice.moves[decision.made]
    return Graded(decision.number, decision.advice.street, made.kind, made.loss, made.grade)
