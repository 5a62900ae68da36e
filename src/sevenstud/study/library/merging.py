"""Copying one library into another, as when a guest turns out to be the owner."""

from collections.abc import Iterator

from sevenstud import history
from sevenstud.study.library import hands, layout
from sevenstud.study.library.adding import Adder
from sevenstud.study.library.database import Db, writing
from sevenstud.study.library.entries import entry_of
from sevenstud.study.library.notes import Note
from sevenstud.study.library.updating import AT_A_TIME, updating


def merging(source: Db, target: Db, name: str) -> Iterator[None]:
    """Copy the hands, notes and joins a few at a time. Run again, it goes on where it stopped."""
    for db in (source, target):
        yield from (None for _ in updating(db, may_share=False))
    which = "FROM sources WHERE kind = 'library' AND name = ?"
    (last,) = target.execute(f"SELECT mark {which}", [name]).fetchone() or (0,)
    ids = sorted([id for id in hands.every_id(source) if id > int(last)])
    for first in range(0, len(ids), AT_A_TIME):
        some = ids[first : first + AT_A_TIME]
        entries = [
            entry_of(history.replay(hands.record_of(source, hand)))._replace(
                note=Note(hand.is_marked, hand.note)
            )
            for hand in hands.kept(source, some)
        ]
        with writing(target):
            adder = Adder(target)
            for entry in entries:
                if entry.fingerprint:
                    adder.add(entry)
            target.execute("REPLACE INTO sources VALUES ('library', ?, ?)", (name, some[-1]))
        yield
    with writing(target):
        _add_joins(source, target)
        target.execute(f"DELETE {which}", [name])


def _add_joins(source: Db, target: Db) -> None:
    """Any that the target has joined keep their main name."""
    has_joins = target.execute("SELECT 1 FROM players WHERE joined").fetchone()
    change = "UPDATE players SET joined = coalesce(joined, ?) WHERE (name, site, file) = (?, ?, ?)"
    for rank, *who in source.execute("SELECT joined, name, site, file FROM players WHERE joined"):
        target.execute(change, (layout.OTHER_NAME if has_joins else rank, *who))
