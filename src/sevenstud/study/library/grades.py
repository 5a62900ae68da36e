"""The coach's grades, kept once worked out, until another coach would give others."""

import json
import zlib
from collections.abc import Sequence
from functools import cache
from importlib.metadata import version

from sevenstud.plumbing.sources import source_digest
from sevenstud.study.coach.totals import Graded
from sevenstud.study.library.database import Db, writing

Grades = dict[tuple[int, int], list[Graded] | None]  # by hand and seat; None if it cannot be judged


@cache
def _coach() -> str:
    """Name this one, by the release, its own code and the pro's weights."""
    code = "study/coach/*.py", "bots/pro/*.*", "bots/range_tracker.py", "bots/unseen_boards.py"
    return f"{version('sevenstud')} {source_digest(*code)}"


def keep(db: Db, hand: int, seat: int, moves: Sequence[Graded] | None, answer: bytes) -> None:
    """`answer` is all that was said, for whoever shows it."""
    listed = None if moves is None else json.dumps([move._asdict() for move in moves])
    with writing(db):
        db.execute(
            "REPLACE INTO grades SELECT id, ?, ?, ?, ? FROM hands WHERE id = ?",
            (seat, _coach(), listed, zlib.compress(answer), hand),
        )


def answer_for(db: Db, hand: int, seat: int) -> bytes | None:
    query = "SELECT answer FROM grades WHERE hand = ? AND seat = ? AND coach = ?"
    row = db.execute(query, (hand, seat, _coach())).fetchone()
    return zlib.decompress(row[0]) if row else None


def all_grades(db: Db) -> Grades:
    rows = db.execute("SELECT hand, seat, moves FROM grades WHERE coach = ?", [_coach()])
    return {
        (hand, seat): None if moves is None else [Graded(**move) for move in json.loads(moves)]
        for hand, seat, moves in rows
    }
