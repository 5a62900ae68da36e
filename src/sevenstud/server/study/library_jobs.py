"""The library's jobs, for the worker. Each opens the file for itself, as `import` may have too."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from sevenstud import history
from sevenstud.errors import StudError
from sevenstud.history.files import texts_of
from sevenstud.history.formats import read_text
from sevenstud.history.phh.writer import phh_text, phhs_table
from sevenstud.history.record import first_cards, hero_of
from sevenstud.history.times import played_at
from sevenstud.server import limits
from sevenstud.server.study import jobs
from sevenstud.server.study import library_models as models
from sevenstud.server.study.coach_models import Coaching
from sevenstud.server.study.grading import judge_once
from sevenstud.server.study.models import Cause, ListedHand
from sevenstud.server.study.scheduling import pause
from sevenstud.study.library import adding, hands, names
from sevenstud.study.library.database import Db, opened
from sevenstud.study.library.entries import Entry, entries_of

if TYPE_CHECKING:
    from sevenstud.server.study.library_question import Asked

PROBLEMS_LISTED = 100
MISTAKES = 100
_FAULTY = "unverified", "disputed", "unreadable"


class Shelf(NamedTuple):
    """Where one person's library is. It need not exist yet."""

    path: Path
    is_owners: bool


@contextmanager
def _looking_in(shelf: Shelf) -> Iterator[Db]:
    """Only adding hands makes a file."""
    with opened(shelf.path if shelf.path.exists() else None) as db:
        yield db


def _asked(db: Db, question: models.Question) -> "Asked | None":
    from sevenstud.server.study.library_question import Asked
    from sevenstud.study.library.selection import load

    contents = load(db)
    return Asked(db, contents, question) if len(contents.seats) else None


def overview(shelf: Shelf, question: models.Question) -> models.Library:
    from sevenstud.server.study.library_overview import Overview

    with _looking_in(shelf) as db:
        asked = _asked(db, question)
        faulty = hands.every_id(db, *_FAULTY)
        return models.Library(
            is_owners=shelf.is_owners,
            count=hands.count(db, "verified", *_FAULTY),
            problem_count=len(faulty),
            problems=[
                _problem(hand.file, hand.line, hand.status, hand.reason, Cause(*hand.cause))
                for hand in hands.kept(db, reversed(faulty[-PROBLEMS_LISTED:]))
                if hand.cause
            ],
            chosen=Overview(db, asked).answer() if asked else None,
        )


def _problem(file: str, line: int, status: str, reason: str | None, cause: Cause) -> models.Problem:
    # A browser has no need of the folders on the server's disk.
    name = file.replace("\\", "/").rpartition("/")[2]
    return models.Problem(file=name, line=line, status=status, reason=reason or "", cause=cause)


def add_file(shelf: Shelf, data: bytes, name: str) -> models.Added:
    def records() -> Iterator[history.Record | history.Unread]:
        for inner, text in texts_of(data, name):
            if isinstance(text, str):
                yield from read_text(text, inner)
            else:
                yield text

    entries = list(entries_of(jobs.within_limit(records())))
    wanted = [entry for entry in entries if entry.fingerprint and entry.status != "skipped"]
    outcomes = []
    if wanted:
        with opened(shelf.path) as db:
            outcomes = adding.add_all(db, wanted, None if shelf.is_owners else limits.GUESTS_HANDS)
            adding.work_out_luck(db, lambda done, total: pause())
    known = sum([outcome == "known" for outcome, _ in outcomes])
    return models.Added(
        added=len(outcomes) - known,
        known=known,
        skipped=sum([entry.status == "skipped" for entry in entries]),
        refused=[_refusal(entry) for entry in entries if not entry.fingerprint][:PROBLEMS_LISTED],
        first=outcomes[0][1] if outcomes else None,
        account=_account(wanted[0]) if wanted else None,
    )


def _account(entry: Entry) -> models.Account | None:
    facts = entry.facts
    return models.Account(facts.hero, facts.game.currency) if facts and facts.hero else None


def _refusal(entry: Entry) -> models.Problem:
    cause = Cause(**json.loads(entry.cause or ""))
    return _problem(entry.file, entry.line, entry.status, entry.reason, cause)


def table_marks(shelf: Shelf) -> dict[str, str]:
    with _looking_in(shelf) as db:
        return adding.table_marks(db)


def add_from_table(shelf: Shelf, text: str, name: str, source: str, mark: str) -> None:
    """A hand that he only watched is not his."""
    found = jobs.pausing(read_text(text, name))
    records = [each for each in found if isinstance(each, history.Record)]
    his = [record for record in records if hero_of(first_cards(record)) is not None]
    entries = list(entries_of(jobs.pausing(his)))
    with opened(shelf.path) as db:
        adding.add_from_table(db, entries, source, mark)
        adding.work_out_luck(db, lambda done, total: pause())


def _replayed(db: Db, hand: hands.Kept) -> tuple[history.Record, history.Replay]:
    return jobs.dealt(history.replay(hands.record_of(db, hand)))


def open_hand(shelf: Shelf, address: str, player: str | None) -> models.KeptHand:
    with _looking_in(shelf) as db:
        hand = hands.at_address(db, address)
        record, replay = _replayed(db, hand)
        is_joined = player in names.joined(db)
    if not isinstance(listed := jobs.listed(replay), ListedHand):
        raise StudError("bad_history", replay.reason or "")
    hero, when = hero_of(first_cards(record)), played_at(record)
    is_named = player in record.players and not (is_joined and hero is not None)
    return models.KeptHand(
        hand=listed,
        seat=record.players.index(player) if player and is_named else hero or 0,
        played=when.timestamp() if when else None,
        marked=hand.is_marked,
        note=hand.note,
    )


def annotate(shelf: Shelf, address: str, marked: bool | None, note: str | None) -> models.Changed:
    with _looking_in(shelf) as db:
        hands.annotate(db, hands.at_address(db, address), is_marked=marked, note=note)
    return models.Changed(1)


def coach_hand(shelf: Shelf, address: str, seat: int) -> Coaching:
    with _looking_in(shelf) as db:
        hand = hands.at_address(db, address)
        return judge_once(db, hand.id, seat, lambda: _replayed(db, hand)[1])


def mistakes(shelf: Shelf, question: models.Question) -> models.Mistakes:
    with _looking_in(shelf) as db:
        asked = _asked(db, question)
        found = list(asked.judged.mistakes())[-MISTAKES:] if asked else []
        return models.Mistakes(
            [
                models.Mistake(phh=phh_text(record), seat=seat, number=move.number)
                for hand, seat, move in found
                for record in hands.records(db, [hand])
                if isinstance(record, history.Record)
            ]
        )


def _fitting(db: Db, question: models.Question) -> list[int]:
    """A page falls back on another player or currency when one has gone. This must not."""
    asked = _asked(db, question)
    if not asked or question.player not in (None, asked.player):
        return []
    is_as_asked = question.currency in (None, asked.currency)
    return asked.fitting.in_order_of_play().hand_ids() if is_as_asked else []


def export(shelf: Shelf, question: models.Question) -> models.Export:
    with _looking_in(shelf) as db:
        if len(ids := _fitting(db, question)) > limits.HANDS_EXPORTED:
            message = f"At most {limits.HANDS_EXPORTED:,} hands come at a time. Filter them."
            raise StudError("too_many_hands", message)
        found = jobs.pausing(hands.records(db, ids))
        records = (record for record in found if isinstance(record, history.Record))
        return models.Export("".join([phhs_table(n, each) for n, each in enumerate(records, 1)]))


def remove_hand(shelf: Shelf, address: str) -> models.Changed:
    with _looking_in(shelf) as db:
        hands.remove(db, [hands.at_address(db, address).id])
    return models.Changed(1)


def remove(shelf: Shelf, question: models.Question, count: int, problems: bool) -> models.Changed:
    with _looking_in(shelf) as db:
        ids = hands.every_id(db, *_FAULTY) if problems else _fitting(db, question)
        if len(ids) != count:
            raise StudError("library_changed", f"Now {len(ids):,} hands fit. Look again.")
        hands.remove(db, ids)
    return models.Changed(count)


def join_names(shelf: Shelf, chosen: list[str]) -> models.Changed:
    with _looking_in(shelf) as db:
        names.join(db, chosen)
    return models.Changed(0)
