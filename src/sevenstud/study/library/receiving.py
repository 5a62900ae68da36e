"""Adding the hands that come to a server: in an upload, or from one of its own tables."""

from collections.abc import Iterator
from pathlib import Path

from sevenstud.history import Record, Unread
from sevenstud.history.files import texts_of
from sevenstud.history.formats import read_text
from sevenstud.history.record import first_cards, hero_of
from sevenstud.plumbing.pausing import pausing
from sevenstud.study.library.adding import Adder, add_all
from sevenstud.study.library.database import opened, opened_if_there, writing
from sevenstud.study.library.entries import Entry, entries_of
from sevenstud.study.library.luck import work_out_luck
from sevenstud.study.library.page import answers
from sevenstud.study.uploads import at_most


def add_upload(
    path: Path, data: bytes, name: str, most_in_it: int, most_in_all: int | None
) -> answers.UploadResult:
    def records() -> Iterator[Record | Unread]:
        for inner, text in texts_of(data, name):
            yield from read_text(text, inner) if isinstance(text, str) else [text]

    entries = list(entries_of(at_most(most_in_it, records())))
    wanted = [entry for entry in entries if entry.fingerprint and entry.status != "skipped"]
    outcomes = []
    if wanted:
        with opened(path) as db:
            outcomes = add_all(db, wanted, most_in_all)
            work_out_luck(db)
    # One that cannot be read is kept for its cause, but is no hand that he can open.
    pairs = zip(wanted, outcomes, strict=True)
    read = [(entry, *outcome) for entry, outcome in pairs if entry.status != "unreadable"]
    known = sum([outcome == "known" for _, outcome, _ in read])
    no_hands = [entry for entry in entries if not entry.fingerprint]
    return answers.UploadResult(
        added=len(read) - known,
        known=known,
        unreadable=len(wanted) - len(read),
        skipped=sum([entry.status == "skipped" for entry in entries]),
        refused=list(map(answers.problem, no_hands[: answers.PROBLEMS_LISTED])),
        first=read[0][2] if read else None,
        account=_account(read[0][0]) if read else None,
    )


def _account(entry: Entry) -> answers.PlayerAccount | None:
    facts = entry.facts
    if not facts or not facts.hero:
        return None
    player = next(each for each in facts.players if each.name == facts.hero)
    return answers.PlayerAccount(player.in_full, facts.game.currency)


def add_from_table(path: Path, text: str, name: str, seat: str, mark: str) -> None:
    """Add the hands that this seat was dealt, and store `mark`: how far it has been copied."""
    records = [each for each in pausing(read_text(text, name)) if isinstance(each, Record)]
    his = [record for record in records if hero_of(first_cards(record)) is not None]
    entries = list(entries_of(his))
    with opened(path) as db:
        with writing(db):
            adder = Adder(db)
            for entry in entries:
                adder.add(entry)
            db.execute("REPLACE INTO sources VALUES ('table', ?, ?)", (seat, mark))
        work_out_luck(db)


def table_marks(path: Path) -> dict[str, str]:
    with opened_if_there(path) as db:
        return dict(db.execute("SELECT name, mark FROM sources WHERE kind = 'table'"))
