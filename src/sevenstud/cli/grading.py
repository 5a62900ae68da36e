"""Judging a library's hand only once, for the command and for the page alike."""

from contextlib import suppress

import msgspec

from sevenstud.history import Record, Replay
from sevenstud.server.study.coach_jobs import coached
from sevenstud.server.study.coach_models import Coaching, Decision
from sevenstud.study.coach.totals import Graded
from sevenstud.study.library import grades
from sevenstud.study.library.database import Db


def judge_once(db: Db, hand: int, seat: int, record: Record, replay: Replay) -> Coaching:
    if stored := grades.answer_for(db, hand, seat):
        with suppress(msgspec.ValidationError):  # The page keeps refusals too.
            return msgspec.json.decode(stored, type=Coaching)
    answer, _ = coached(record, replay, seat)
    grades.keep(db, hand, seat, graded(answer), msgspec.json.encode(answer))
    return answer


def graded(answer: Coaching) -> list[Graded] | None:
    """Return None for part of a hand, which would make the loss look small."""
    return None if answer.left_out else list(map(_graded, answer.decisions))


def _graded(decision: Decision) -> Graded:
    made = decision.advice.moves[decision.made]
    return Graded(decision.number, decision.advice.street, made.kind, made.loss, made.grade)
