"""Reading a history that comes as bytes, and not as a file."""

from collections.abc import Iterable, Iterator
from itertools import islice

from sevenstud import history
from sevenstud.errors import StudError
from sevenstud.history import Record, Replay, Unread
from sevenstud.history.encodings import decode
from sevenstud.history.formats import read_text
from sevenstud.plumbing.pausing import pausing


def records_in(data: bytes) -> Iterator[Record | Unread]:
    return read_text(decode(data), "")


def at_most(most: int, records: Iterable[Record | Unread]) -> Iterator[Record | Unread]:
    """Refuse too many, before any is replayed."""
    first = list(islice(pausing(records), most + 1))
    if len(first) > most:
        raise StudError("too_large", f"A file may have {most:,} hands. Split it up.")
    return pausing(first)


def first_hand(data: bytes) -> tuple[Record, Replay]:
    return replayed(next(records_in(data)))


def replayed(record: Record | Unread) -> tuple[Record, Replay]:
    """Refuse one that cannot even be dealt."""
    replay = history.replay(record)
    if not isinstance(replay.record, Record) or not replay.hands:
        raise StudError("bad_history", replay.reason or "")
    return replay.record, replay
