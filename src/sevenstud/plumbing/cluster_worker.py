"""What a Dask worker does. It checks its code before its first task of each run, so one that
joins late is checked too."""

import threading
from hashlib import sha256
from pathlib import Path
from textwrap import shorten
from typing import Any

from distributed import get_worker

from sevenstud.errors import StudError
from sevenstud.plumbing.tasks import Work

_checking = threading.Lock()
_trials: dict[str, object] = {}  # by the ids of the runs that have been checked
_as_loaded: dict[Path, str] = {}  # A worker outlives a run, and keeps what it has imported.


def do_task(
    run_id: str, work: Work[Any, Any], fingerprints: dict[str, str], task: object
) -> tuple[str, object, Any]:
    """Return the worker's address, what its trial gave, and the task's result."""
    address = get_worker().address
    with _checking:
        if run_id not in _trials:
            try:
                _check(work, fingerprints)
            except StudError as error:
                message = f"The Dask worker at {address} cannot be used. {error}"
                raise StudError(error.code, message) from None
            _trials[run_id] = work.trial()
    return address, _trials[run_id], work.function(task)


def fingerprint(path: Path) -> str:
    # Git changes the ends of lines on Windows.
    return sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()


def _check(work: Work[Any, Any], fingerprints: dict[str, str]) -> None:
    """Each side may have files that the work never uses, so only those of both are compared."""
    different = []
    for name, path in work.files():
        on_disk = fingerprint(path)
        loaded = _as_loaded.setdefault(path, on_disk)
        if name in fingerprints and not on_disk == loaded == fingerprints[name]:
            different.append(name)
    if different:
        listed = shorten(", ".join(different), 160, placeholder=" and more")
        raise StudError(
            "other_code",
            "It has other code than this computer, so it would give another result: "
            f"{listed}. Give it the same files, and restart it.",
        )
