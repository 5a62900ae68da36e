"""`sevenstud import`."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sevenstud.cli import flags
from sevenstud.cli.console.terminal import open_console, safe

if TYPE_CHECKING:
    from sevenstud.study.library.database import Db
    from sevenstud.study.library.importing import Tally

LOOK_EVERY = 1.0  # seconds
MOST_WAITS = 10  # looks, for a file that keeps changing


def import_hands(
    paths: flags.Paths,
    data: flags.Data = None,
    watch: Annotated[
        bool, typer.Option("--watch", help="Go on, as a site writes more hands there.")
    ] = False,
) -> None:
    """Add files, folders and zip archives of hands to your library."""
    from sevenstud.cli.console.importing import (
        add_files,
        add_luck,
        bring_up_to_date,
        files_in,
        library_path,
    )
    from sevenstud.study.library.database import opened

    if missing := [path for path in paths if not path.exists()]:
        raise typer.BadParameter(safe(f"There is no {missing[0]}."))
    with opened(library_path(data)) as db:
        bring_up_to_date(db)
        if watch:
            _watch(db, paths)
            return
        tally = add_files(db, files_in(paths))
        _tell(db, tally)
        add_luck(db)
    if tally.statuses["disputed"] or tally.statuses["unreadable"]:
        raise typer.Exit(1)


def _tell(db: "Db", tally: "Tally") -> None:
    from sevenstud.cli.console.importing import counted
    from sevenstud.study.library.hands import count

    words = {"added": "new", "improved": "in place of a worse copy", "known": "already there"}
    parts = [f"{n:,} {words[outcome]}" for outcome, n in sorted(tally.outcomes.items()) if n]
    news = [f"Of the verified: {', '.join(parts)}."] if parts else []
    total = f"Verified hands in the library: {count(db, 'verified'):,}."
    open_console().print(counted(tally.statuses), *news, total, soft_wrap=True)


def _watch(db: "Db", paths: list[Path]) -> None:
    from sevenstud.cli.console.importing import add_files, add_luck

    told: set[str] = set()
    with suppress(KeyboardInterrupt):
        open_console(stderr=True).print("Watching for hands. Ctrl-C stops.")
        for files in _changes(paths):
            _tell(db, add_files(db, files, told=told))
            add_luck(db)


def _changes(paths: list[Path]) -> Iterator[list[Path]]:
    """Yield the files that are there, and then each that has changed, once it stands still."""
    from sevenstud.cli.console.importing import files_in
    from sevenstud.study.library.importing import mark_of

    def look() -> dict[Path, str]:
        return {file: mark_of(file) for file in files_in(paths) if file.is_file()}

    read: dict[Path, str] = {}
    waits: Counter[Path] = Counter()
    before = now = look()
    while True:
        changed = [file for file, mark in now.items() if mark != read.get(file)]
        waits.update(changed)
        due = [
            file for file in changed if now[file] == before.get(file) or waits[file] >= MOST_WAITS
        ]
        if due:
            yield due
        for file in due:
            read[file] = now[file]
            del waits[file]
        time.sleep(LOOK_EVERY)
        before, now = now, look()
