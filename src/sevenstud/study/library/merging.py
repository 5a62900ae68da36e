"""Copying one library into another, as when a guest turns out to be the owner."""

from collections.abc import Iterator
from pathlib import Path

from sevenstud.plumbing.pausing import pausing
from sevenstud.study.library import hands, layout
from sevenstud.study.library.adding import Adder
from sevenstud.study.library.database import Db, opened, writing
from sevenstud.study.library.luck import work_out_luck
from sevenstud.study.library.notes import Note
from sevenstud.study.library.updating import AT_A_TIME, entry_again, updating


def merge(guests: Path, owners: Path) -> int:
    """Return how many hands were too damaged. If it is stopped, the next call goes on."""
    with opened(guests) as source, opened(owners) as target:
        damaged = sum(merging(source, target))
        work_out_luck(target)
    return damaged


def merging(source: Db, target: Db) -> Iterator[int]:
    """Copy the hands, notes and joins a few at a time. Yield how many hands were too damaged.

    The source notes how far it has been copied. So a later run takes only the rest, and brings back
    nothing that has been removed from the target.
    """
    for db in (source, target):
        yield from (0 for _ in updating(db, may_share=False))
    (last,) = source.execute("SELECT mark FROM sources WHERE kind = 'copied'").fetchone() or (0,)
    ids = sorted([id for id in hands.every_id(source) if id > int(last)])
    for first in range(0, len(ids), AT_A_TIME):
        some = ids[first : first + AT_A_TIME]
        read = [(hand, entry_again(hand)) for hand in pausing(hands.with_ids(source, some))]
        with writing(target):
            adder = Adder(target)
            for hand, entry in read:
                if entry:
                    adder.add(entry._replace(note=Note(hand.is_marked, hand.note)))
            if some[-1] == ids[-1]:
                _add_joins(source, target)
        with writing(source):
            source.execute("REPLACE INTO sources VALUES ('copied', '', ?)", some[-1:])
        yield sum([bool(hand.text and not entry) for hand, entry in read])


def _add_joins(source: Db, target: Db) -> None:
    """Any that the target has joined keep their main name."""
    has_joins = target.execute("SELECT 1 FROM players WHERE joined").fetchone()
    change = "UPDATE players SET joined = coalesce(joined, ?) WHERE (name, site, file) = (?, ?, ?)"
    for rank, *who in source.execute("SELECT joined, name, site, file FROM players WHERE joined"):
        target.execute(change, (layout.OTHER_NAME if has_joins else rank, *who))
