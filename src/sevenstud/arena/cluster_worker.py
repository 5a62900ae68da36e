"""What a Dask worker does. It checks its code before its first chunk of each match, so one that
joins late is checked too."""

import threading
from dataclasses import dataclass
from pathlib import Path

from distributed import get_worker

from sevenstud.arena.duplicate import Chunk, Plan, play_hands
from sevenstud.arena.fingerprints import (
    Fingerprints,
    Trial,
    bots_files,
    fingerprint,
    our_files,
    trial,
)
from sevenstud.errors import StudError

FILES_LISTED = 3


@dataclass(frozen=True, slots=True, kw_only=True)
class Order:
    """A match, with the code that its results must come from."""

    id: str
    plan: Plan
    ours: Fingerprints
    bots: Fingerprints


@dataclass(frozen=True, slots=True)
class Played:
    worker: str
    trial: Trial
    chunk: Chunk


_checking = threading.Lock()
_trials: dict[str, Trial] = {}  # by the ids of the orders that have been checked
_as_loaded: dict[Path, str] = {}  # A worker outlives a match, and keeps what it has imported.


def play(order: Order, numbers: range) -> Played:
    address = get_worker().address
    with _checking:
        if order.id not in _trials:
            _check(order, f"The Dask worker at {address}")
            _trials[order.id] = trial(order.plan)
    return Played(address, _trials[order.id], play_hands(order.plan, numbers))


def _check(order: Order, worker: str) -> None:
    _compare(our_files(), order.ours, worker)
    try:
        files = bots_files(order.plan)
    except StudError as error:
        message = f"{worker} needs your bot, under the same name or path. {error}"
        raise StudError(error.code, message) from None
    _compare(files, order.bots, worker)


def _compare(files: dict[str, Path], wanted: Fingerprints, worker: str) -> None:
    """Each side may have files that the match never uses, so only those of both are compared."""
    different = []
    for name, path in files.items():
        on_disk = fingerprint(path)
        loaded = _as_loaded.setdefault(path, on_disk)
        if name in wanted and not on_disk == loaded == wanted[name]:
            different.append(name)
    if different:
        listed = ", ".join(different[:FILES_LISTED])
        if len(different) > FILES_LISTED:
            listed += f" and {len(different) - FILES_LISTED} more"
        raise StudError(
            "other_code",
            f"{worker} has other code than this computer, so it would give another result: "
            f"{listed}. Give it the same files, and restart it.",
        )
