"""Opening the hands that a command is given: those in some files, or else the library's."""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import typer

from sevenstud import history
from sevenstud.cli.console.importing import add_files, counted, open_library, place_of
from sevenstud.cli.console.progress import ProgressBar
from sevenstud.cli.console.terminal import complain, tell, warn
from sevenstud.errors import StudError
from sevenstud.history import Replay
from sevenstud.study.library.database import Db, opened
from sevenstud.study.library.filters import Filters
from sevenstud.study.library.hands import count, every_id, records
from sevenstud.study.library.importing import HAND_SIZE, files_in


@dataclass
class StatusSummary:
    """A command's last line. Files are counted whole, and of the library only what was chosen."""

    of_files: bool
    counts: Counter[str] = field(default_factory=Counter)  # by status
    repeats: int = 0

    def finish(self, *notes: str, stderr: bool = True) -> None:
        """Print it, and exit with status 1 if a file's hand was at fault."""
        tell(" ".join([counted(self.counts), *notes]), stderr=stderr)
        if self.of_files and (self.counts["disputed"] or self.counts["unreadable"]):
            raise typer.Exit(1)


@contextmanager
def open_hands(
    paths: Sequence[Path] | None, data: Path | None, summary: StatusSummary
) -> Iterator[Db]:
    """To be filtered or added up, files are first read into a scratch library."""
    with opened(None) if paths else open_library(data, only_reads=True) as db:
        if paths:
            summary.counts = add_files(db, files_in(paths), told=set()).statuses
            summary.repeats = summary.counts["verified"] - count(db, "verified")
        try:
            yield db
        except StudError as error:
            if not paths or error.code != "no_such_name":
                raise
            complain(error.message)
            summary.finish()  # He may be missing because his hands are not verified.
            raise typer.Exit(1) from None


def hand_ids(db: Db, filters: Filters) -> list[int]:
    """Return those that fit, in the order of play."""
    if filters == Filters():
        return every_id(db)
    from sevenstud.cli.console.chosen import chosen_ids  # It loads NumPy.

    return chosen_ids(db, filters)


def replay_hands(
    paths: Sequence[Path] | None, data: Path | None, filters: Filters, summary: StatusSummary
) -> Iterator[Replay]:
    """On a screen the hands themselves are the progress, so there it shows none."""
    has_bar = not sys.stdout.isatty()
    if paths and filters == Filters():
        yield from replay_files(files_in(paths), summary, explain=False, has_bar=has_bar)
        return
    with open_hands(paths, data, summary) as db, ProgressBar("hands") as progress:
        ids = hand_ids(db, filters)
        for done, replay in enumerate(map(history.replay, records(db, ids))):
            if not paths:
                summary.counts[replay.status] += 1
            if has_bar:
                progress(done, len(ids))
            yield replay


def replay_files(
    files: Sequence[Path], summary: StatusSummary, *, explain: bool = True, has_bar: bool = True
) -> Iterator[Replay]:
    sizes = [file.stat().st_size if file.is_file() else 0 for file in files]
    done, total = 0, sum(sizes)
    with ProgressBar("kB read") as progress:
        for file, size in zip(files, sizes, strict=True):
            for hands, replay in enumerate(map(history.replay, history.read(file))):
                summary.counts[replay.status] += 1
                if has_bar:
                    progress((done + min(HAND_SIZE * hands, size)) // 1000, total // 1000)
                if explain and replay.reason:
                    warn(f"{place_of(replay)}: {replay.status}. {replay.reason}")
                yield replay
            done += size
