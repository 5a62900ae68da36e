"""The coach's grades, kept until the coach's code or weights change."""

import zlib
from contextlib import suppress
from functools import cache
from importlib.metadata import version

from msgspec import DecodeError, Struct, msgpack

from sevenstud.errors import StudError
from sevenstud.history import Replay
from sevenstud.plumbing.sources import source_digest
from sevenstud.rules import Seat
from sevenstud.study.coach.advice import Coaching, Graded
from sevenstud.study.library.database import Db, writing

# These define all that is stored here, too. So a change to one of those types needs no new format.
COACH_SOURCES = (
    *("study/coach/*.py", "study/library/grades.py", "engine/*.py"),
    *("bots/pro/*.*", "bots/range_tracker.py", "bots/unseen_boards.py"),
    *("bots/certainties.py", "kernels/certainties.py"),
    *("solver/*.py", "kernels/solver/*.py", "encoding/holdings.py"),
)
Grades = dict[tuple[int, Seat], list[Graded] | None]  # by hand and seat; None if not judged whole


class StoredAnswer(Struct):
    """A refusal is kept too, so that its hand does not wait to be judged for ever."""

    coaching: Coaching | None = None
    refusal: tuple[str, str] = ("", "")  # its code and message


@cache
def _coach() -> str:
    """Identify this coach, by the release, its code and the pro's weights."""
    return f"{version('sevenstud')} {source_digest(*COACH_SOURCES)}"


def judge_once(db: Db, hand: int, seat: Seat, replay: Replay) -> Coaching:
    answer = answer_once(db, hand, seat, replay)
    if not answer.coaching:
        raise StudError(*answer.refusal)
    return answer.coaching


def answer_once(db: Db, hand: int, seat: Seat, replay: Replay) -> StoredAnswer:
    if not (answer := _stored_answer(db, hand, seat)):
        keep(db, hand, seat, answer := new_answer(replay, seat))
    return answer


def new_answer(replay: Replay, seat: Seat) -> StoredAnswer:
    from sevenstud.study.coach.recorded import judge  # It loads Numba.

    try:
        return StoredAnswer(judge(replay, seat))
    except StudError as error:
        if error.code in ("busy", "too_slow"):  # It was stopped, and the hand is not at fault.
            raise
        return StoredAnswer(refusal=(error.code, error.message))


def keep(db: Db, hand: int, seat: Seat, answer: StoredAnswer) -> None:
    moves = msgpack.encode(answer.coaching and answer.coaching.graded())
    with writing(db):
        db.execute(
            "REPLACE INTO grades SELECT id, ?, ?, ?, ? FROM hands WHERE id = ?",
            (seat, _coach(), moves, zlib.compress(msgpack.encode(answer)), hand),
        )


def _stored_answer(db: Db, hand: int, seat: Seat) -> StoredAnswer | None:
    query = "SELECT answer FROM grades WHERE hand = ? AND seat = ? AND coach = ?"
    for (packed,) in db.execute(query, (hand, seat, _coach())).fetchall():
        with suppress(zlib.error, DecodeError):  # A damaged one is worked out again.
            return msgpack.decode(zlib.decompress(packed), type=StoredAnswer)
    return None


def all_grades(db: Db) -> Grades:
    decoder = msgpack.Decoder(list[Graded] | None)
    rows = db.execute("SELECT hand, seat, moves FROM grades WHERE coach = ?", [_coach()])
    return {(hand, seat): decoder.decode(moves) for hand, seat, moves in rows}
