"""Following folders as a site writes hands to them."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from sevenstud.study.library.importing import files_in, mark_of

LOOK_EVERY = 1.0  # seconds
MOST_WAITS = 10  # looks, for a file that keeps changing


def changed_files(paths: Sequence[Path]) -> Iterator[list[Path]]:
    """Yield the files that are there, and then each that has changed, once it stands still."""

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
