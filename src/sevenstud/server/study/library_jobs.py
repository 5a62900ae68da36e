"""The library's jobs, for the worker. Each opens the file for itself, as `import` may have too."""

import json
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, NamedTuple
from zoneinfo import ZoneInfo

from sevenstud import history
from sevenstud.errors import StudError
from sevenstud.history.files import texts_of
from sevenstud.history.formats import read_text
from sevenstud.history.phh.writer import phh_text, phhs_entry
from sevenstud.history.record import first_cards, hero_of
from sevenstud.server import limits
from sevenstud.server.study import jobs
from sevenstud.server.study import library_models as models
from sevenstud.server.study.coach_models import Coaching
from sevenstud.server.study.grading import judge_once
from sevenstud.server.study.models import Cause, ListedHand
from sevenstud.server.worker.scheduling import pause
from sevenstud.study.library import adding, hands, names
from sevenstud.study.library.database import Db, opened
from sevenstud.study.library.entries import Entry, entries_of
from sevenstud.study.library.merging import merging
from sevenstud.study.library.updating import take_warning, updating

if TYPE_CHECKING:
    from sevenstud.server.study.library_question import Asked

PROBLEMS_LISTED = 100
MISTAKES = 100
LUCK_AT_ONCE = 200  # all-ins
UPDATE_SECONDS = 2.0  # of one request, which then tells how far it has come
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

    if _update(db):
        raise StudError("busy", "The library is being brought up to date. Try again soon.")
    contents = load(db, _zone(question.zone))
    return Asked(db, contents, question) if len(contents.seats) else None


def _zone(name: str | None) -> ZoneInfo | None:
    with suppress(KeyError, ValueError, OSError):
        return ZoneInfo(name) if name else None
    return None


def _update(db: Db) -> models.Updating | None:
    """Work for a while at bringing it up to date. Return how far that is, unless it is done."""
    until = monotonic() + UPDATE_SECONDS
    with closing(updating(db, may_share=False)) as steps:
        for step in jobs.pausing(steps):
            # A file has to be read from its start each time, so that is not broken off.
            if monotonic() > until and not step.is_in_a_file:
                return models.Updating(step.done, step.total)
    return None


def overview(shelf: Shelf, question: models.Question) -> models.Library:
    from sevenstud.server.study.library_overview import Overview

    with _looking_in(shelf) as db:
        if not (progress := _update(db)):
            # An update may have left a few. Many are an import's, which is at work on them.
            adding.work_out_luck(db, lambda done, total: pause(), most=LUCK_AT_ONCE)
        asked = None if progress else _asked(db, question)
        faulty = [] if progress else hands.every_id(db, *_FAULTY)
        return models.Library(
            is_owners=shelf.is_owners,
            updating=progress,
            count=hands.count(db, "verified", "unverified", "disputed"),
            problem_count=len(faulty),
            problems=[
                _problem(hand.file, hand.line, hand.status, hand.reason, Cause(*hand.cause))
                for hand in hands.kept(db, reversed(faulty[-PROBLEMS_LISTED:]))
                if hand.cause
            ],
            chosen=Overview(db, asked).answer() if asked else None,
            may_lack_hands=not progress and take_warning(db, "page"),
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
    # One that cannot be read is kept for its cause, but is no hand that he can open.
    pairs = zip(wanted, outcomes, strict=True)
    read = [(entry, *outcome) for entry, outcome in pairs if entry.status != "unreadable"]
    known = sum([outcome == "known" for _, outcome, _ in read])
    return models.Added(
        added=len(read) - known,
        known=known,
        unreadable=len(wanted) - len(read),
        skipped=sum([entry.status == "skipped" for entry in entries]),
        refused=[_refusal(entry) for entry in entries if not entry.fingerprint][:PROBLEMS_LISTED],
        first=read[0][2] if read else None,
        account=_account(read[0][0]) if read else None,
    )


def _account(entry: Entry) -> models.Account | None:
    facts = entry.facts
    if not facts or not facts.hero:
        return None
    player = next(each for each in facts.players if each.name == facts.hero)
    return models.Account(player.in_full, facts.game.currency)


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


def merge(guests: Shelf, owners: Shelf) -> int:
    """Return how many hands were too damaged. If it is stopped, the next call goes on."""
    if not guests.path.exists():
        return 0
    with opened(guests.path) as source, opened(owners.path) as target:
        damaged = sum(jobs.pausing(merging(source, target)))
        adding.work_out_luck(target, lambda done, total: pause())
    return damaged


def _replayed(db: Db, hand: hands.Kept) -> tuple[history.Record, history.Replay]:
    return jobs.dealt(history.replay(hands.record_of(db, hand)))


def open_hand(shelf: Shelf, address: str, player: str | None) -> models.KeptHand:
    with _looking_in(shelf) as db:
        hand = hands.at_address(db, address)
        record, replay = _replayed(db, hand)
        hero = hero_of(first_cards(record))
        is_heros = player is None or (hero is not None and player == record.players[hero])
        seat = None if is_heros else _seat_of(db, hand.id, player)
    if not isinstance(listed := jobs.listed(replay), ListedHand):
        raise StudError("bad_history", replay.reason or "")
    return models.KeptHand(
        hand=listed,
        seat=hero or 0 if seat is None else seat,
        marked=hand.is_marked,
        note=hand.note,
    )


def _seat_of(db: Db, hand: int, player: str | None) -> int | None:
    from sevenstud.study.library.filters import Filters
    from sevenstud.study.library.selection import load, select

    his = select(load(db), Filters(player=player))
    return next(iter(his.where(his["id"] == hand).places.tolist()), None)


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
        records = jobs.pausing(hands.exported(db, ids))
        return models.Export("".join([phhs_entry(n, each) for n, each in enumerate(records, 1)]))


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
    from sevenstud.study.library.selection import load

    with _looking_in(shelf) as db:
        known = load(db).unjoined
        names.join(db, [id for name in chosen for id in known.his(name)])
    return models.Changed(0)
