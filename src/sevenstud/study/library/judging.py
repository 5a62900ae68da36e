"""Judging many of a library's hands at once, on this computer's cores or on a cluster."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from itertools import chain, islice, tee
from pathlib import Path
from random import Random

from sevenstud import history
from sevenstud.history import Record, Replay
from sevenstud.plumbing.sources import package_files
from sevenstud.plumbing.tasks import Cluster, Work, run_tasks
from sevenstud.rules import Seat
from sevenstud.stakes import parse_stakes
from sevenstud.study.coach.coach import Coach
from sevenstud.study.coach.practice import deal_spot
from sevenstud.study.library import grades
from sevenstud.study.library.database import Db
from sevenstud.study.library.grades import StoredAnswer
from sevenstud.study.library.hands import records

HANDS_FOR_A_JOB = 4  # Starting a process takes about as long as judging so many.
_NOT_IN_THE_COACH = {"arena", "cli", "client", "env", "server", "wire"}


def judged(
    db: Db, seats: Sequence[tuple[int, Seat]], jobs: int, on: Cluster | None = None
) -> Generator[tuple[Replay, Seat, StoredAnswer], None, None]:
    """Yield the coach's answer on each hand and seat, in order, and keep those that are new."""
    waiting = set(seats) - grades.all_grades(db).keys()
    found = ((hand, seat, next(records(db, [hand]), None)) for hand, seat in seats)
    # Each is read once, so that a hand that is removed meanwhile cannot put answers out of step.
    ahead, in_order = tee((h, s, record) for h, s, record in found if isinstance(record, Record))
    tasks = ((record, seat) for hand, seat, record in ahead if (hand, seat) in waiting)
    jobs = jobs if on else min(jobs, max(1, len(waiting) // HANDS_FOR_A_JOB))
    with closing(run_tasks(Work(_judge, _files, _trial), tasks, jobs, on)) as others:
        # One is judged here first, so that any compiling is done once, and in the user's sight.
        answers = chain(map(_judge, islice(tasks, 0 if on else 1)), others)
        for hand, seat, record in in_order:
            replay = history.replay(record)
            if (hand, seat) in waiting:
                grades.keep(db, hand, seat, answer := next(answers))
            else:
                answer = grades.answer_once(db, hand, seat, replay)
            yield replay, seat, answer


def _judge(task: tuple[Record, Seat]) -> StoredAnswer:
    record, seat = task
    return grades.new_answer(history.replay(record), seat)


def _files() -> Iterator[tuple[str, Path]]:
    return package_files(without=_NOT_IN_THE_COACH)


def _trial() -> list[float]:
    """Values that a cluster's worker must agree on. Rounding hides how processors differ."""
    spots = [deal_spot(parse_stakes().rules, 2, street, Random(1)) for street in (5, 7)]
    return [round(r.value, 2) for spot in spots for r in Coach().advise(spot).ratings.values()]
