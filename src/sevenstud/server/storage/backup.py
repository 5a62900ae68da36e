"""A whole copy of a data folder, made while its server goes on."""

import sqlite3
from datetime import datetime
from itertools import count
from pathlib import Path

from sevenstud.errors import StudError
from sevenstud.plumbing import databases
from sevenstud.server.storage import database
from sevenstud.study.library import schema as library

GUESTS = "guests"  # the folder of their libraries


def back_up(data: Path, into: Path) -> Path:
    """Return the copy: a new folder inside `into`, which a server can use as its data."""
    # The games come last, since a library notes how many of their hands it has copied.
    files = [data / library.FILE_NAME, *_guests_in(data), data / database.FILE_NAME]
    if not (files := [file for file in files if file.exists()]):
        raise StudError("bad_data", f"There are no games or hands in {data}. See --data.")
    if not into.is_dir():  # Making it would hide a disk that is not mounted.
        raise StudError("bad_data", f"There is no folder {into} to make the backup in.")
    whole = _unused_name(into)
    partial = whole.with_suffix(".partial")
    partial.mkdir(mode=0o700)
    faults = []
    for file in files:
        copy = partial / file.relative_to(data)
        try:
            copy.parent.mkdir(exist_ok=True)
            databases.copy(file, copy)
        except (OSError, sqlite3.Error) as error:
            if file.exists():  # A guest's library may have expired meanwhile.
                faults.append(f"Cannot copy {file}: {databases.cause_of(error)}.")
    if faults:
        raise StudError("bad_data", f"{' '.join(faults)} What could be copied is in {partial}.")
    return partial.rename(whole)


def _guests_in(data: Path) -> list[Path]:
    # `glob` would take a folder that may not be read for an empty one.
    folder = data / GUESTS
    return [f for f in folder.iterdir() if f.suffix == ".sqlite3"] if folder.exists() else []


def _unused_name(folder: Path) -> Path:
    stem = f"sevenstud-{datetime.now():%Y-%m-%d-%H%M}"
    names = (folder / (f"{stem}-{number}" if number > 1 else stem) for number in count(1))
    return next(n for n in names if not n.exists() and not n.with_suffix(".partial").exists())
