"""The work of `sevenstud import` and `sevenstud library`."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import typer

from sevenstud.cli import flags
from sevenstud.cli.console.chosen import choose_seats
from sevenstud.cli.console.hands import hand_ids
from sevenstud.cli.console.importing import (
    add_files,
    add_luck,
    bring_up_to_date,
    counted,
    library_path,
    open_library,
)
from sevenstud.cli.console.progress import ProgressBar
from sevenstud.cli.console.terminal import console, error_console, hands_counted, tell
from sevenstud.errors import StudError
from sevenstud.history import Record
from sevenstud.history.writing import write_as
from sevenstud.study.library import hands, names
from sevenstud.study.library.contents import load
from sevenstud.study.library.database import opened
from sevenstud.study.library.filters import Filters
from sevenstud.study.library.importing import FileImport, files_in
from sevenstud.study.library.updating import forget_readers
from sevenstud.study.library.watching import changed_files

_OUTCOMES = {"added": "new", "improved": "in place of a worse copy", "known": "already there"}


def import_paths(paths: list[Path], data: Path | None, *, watch: bool) -> None:
    told: set[str] = set()

    def add(files: list[Path]) -> FileImport:
        run = add_files(db, files, told)
        parts = [f"{n:,} {_OUTCOMES[what]}" for what, n in sorted(run.outcomes.items()) if n]
        news = [f"Of the verified: {', '.join(parts)}."] if parts else []
        total = f"Verified hands in the library: {hands.count(db, 'verified'):,}."
        tell(" ".join([counted(run.statuses), *news, total]))
        add_luck(db)
        return run

    with opened(library_path(data)) as db:
        bring_up_to_date(db)
        if watch:
            with suppress(KeyboardInterrupt):
                error_console.print("Watching for hands. Ctrl-C stops.")
                for files in changed_files(paths):
                    add(files)
        elif {"disputed", "unreadable"} & set(add(files_in(paths)).statuses):
            raise typer.Exit(1)


def export_hands(data: Path | None, filters: Filters, output: Path) -> None:
    with open_library(data, only_reads=True) as db, ProgressBar("hands") as progress:
        ids = hand_ids(db, filters)

        def written() -> Iterator[Record]:
            done = 0
            for done, record in enumerate(hands.exported(db, ids), 1):
                progress(done, len(ids))
                yield record
            if not done:
                raise StudError("no_hands", "No hand passes the filters, so nothing was written.")

        count = write_as("library export", written(), output)
    tell(f"Wrote {hands_counted(count)} to {output}.")


def remove_hands(data: Path | None, filters: Filters, *, asks_first: bool) -> None:
    with open_library(data) as db:
        ids = hand_ids(db, filters)
        if ids and asks_first:
            verified = len(set(ids) & set(hands.every_id(db, "verified")))
            some = f" ({verified:,} of them verified)" if verified < len(ids) else ""
            typer.confirm(f"Remove {hands_counted(len(ids))}{some} from the library?", abort=True)
        hands.remove(db, ids)
    console.print(f"Removed {hands_counted(len(ids))}.")


def list_names(data: Path | None, join: list[str], *, part: bool) -> None:
    with open_library(data, only_reads=not (join or part)) as db:
        if join:
            contents = load(db)
            for name in join:  # This suggests a name for one that is misspelt.
                choose_seats(contents, Filters(player=name), apart=True)
            with flags.as_usage_error():
                ids = [id for name in join for id in contents.unjoined.joinable(name)]
            if len({*ids, *contents.unjoined.joined}) < 2:
                raise typer.BadParameter("Give two or more names.")
            names.join(db, ids + contents.unjoined.joined)
        elif part:
            names.join(db, [])
        contents = load(db)
    main, *others = contents.unjoined.joined or [0]
    joined = ", ".join([contents.unjoined.labels[id] for id in others])
    for id in contents.own:
        also = f", with {joined}" if id == main and others else ""
        tell(contents.names[id] + also)


def reread_hands(data: Path | None) -> None:
    with opened(library_path(data, must_exist=True)) as db:
        forget_readers(db)
        changed, count = bring_up_to_date(db), len(hands.every_id(db))
        add_luck(db)
    console.print(f"Read {hands_counted(count)}. {changed:,} changed status.")
