"""Opening a library and adding files to it, and telling how that goes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from sevenstud.cli import flags
from sevenstud.cli.console.progress import ProgressBar, compiling_announced
from sevenstud.cli.console.terminal import safe, warn
from sevenstud.errors import StudError
from sevenstud.history import Replay
from sevenstud.history.judge import STATUSES
from sevenstud.history.record import HandNumber
from sevenstud.study.library.database import Db, opened
from sevenstud.study.library.importing import FileImport
from sevenstud.study.library.luck import lacks_luck, work_out_luck
from sevenstud.study.library.schema import FILE_NAME
from sevenstud.study.library.updating import take_upgrade_warning, updating


def place_of(replay: Replay) -> str:
    return _place(replay.record.file, replay.record.line, replay.record.hand)


def _place(file: str, line: int, hand: HandNumber) -> str:
    return safe(f"{file}, line {line}" + ("" if hand is None else f", hand {hand}"))


def library_path(data: Path | None, *, must_exist: bool = False) -> Path:
    path = flags.data_folder(data) / FILE_NAME
    if must_exist and not path.exists():
        advice = "Give a PATH, or run: sevenstud import PATH"
        raise StudError("no_hands", f"There is no library in {path.parent}. {advice}")
    return path


@contextmanager
def open_library(data: Path | None, *, only_reads: bool = False) -> Iterator[Db]:
    with opened(library_path(data, must_exist=True), only_reads=only_reads) as db:
        bring_up_to_date(db)
        yield db


def add_files(db: Db, files: Sequence[Path], told: set[str]) -> FileImport:
    """Give the cause of each hand that is not verified, unless it has been `told` already."""
    run = FileImport(db, files)
    with ProgressBar("kB read") as bar, closing(run.steps()) as steps:
        for faults in steps:
            for entry in faults:
                place = _place(entry.file, entry.line, entry.number)
                if (note := f"{place}: {entry.status}. {entry.reason}") not in told:
                    warn(note)
                    told.add(note)
            bar(run.bytes_done // 1000, run.size // 1000)
    return run


def bring_up_to_date(db: Db) -> int:
    """Return how many hands have another status for it."""
    changed = 0
    with ProgressBar("hands read again, to bring the library up to date") as bar:
        for progress in updating(db):
            bar(progress.done, progress.total)
            changed = progress.changed
    if take_upgrade_warning(db, "command"):
        warn(
            "The earlier version could not read some files, or parts of them. Importing your "
            "folders again may add hands, any that you have removed among them."
        )
    return changed


def add_luck(db: Db) -> None:
    if lacks_luck(db):
        with compiling_announced(), ProgressBar("all-ins") as progress:
            work_out_luck(db, progress)


def counted(counts: Counter[str]) -> str:
    parts = [f"{counts[each]:,} {each}" for each in STATUSES if counts[each]]
    return f"{', '.join(parts) or 'No hands'}."
