"""What a Dask worker does. It checks its code before its first task of each order, so one that
joins late is checked too."""

import threading
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from textwrap import shorten
from typing import Any

from distributed import get_worker

from sevenstud.errors import StudError
from sevenstud.plumbing.sharing import Work

_checking = threading.Lock()
_trials: dict[str, object] = {}  # by the ids of the orders that have been checked
_as_loaded: dict[Path, str] = {}  # A worker outlives an order, and keeps what it has imported.


@dataclass(frozen=True, slots=True)
class Order:
    """Work, with the fingerprints of the files that its results must come from."""

    id: str
    work: Work[Any, Any]
    fingerprints: dict[str, str]


def do_task(order: Order, task: object) -> tuple[str, object, Any]:
    """Return the worker's address, what its trial gave, and the task's result."""
    address = get_worker().address
    with _checking:
        if order.id not in _trials:
            try:
                _check(order)
            except StudError as error:
                message = f"The Dask worker at {address} cannot be used. {error}"
                raise StudError(error.code, message) from None
            _trials[order.id] = order.work.trial()
    return address, _trials[order.id], order.work.function(task)


def fingerprint(path: Path) -> str:
    # Git changes the ends of lines on Windows.
    return sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()


def _check(order: Order) -> None:
    """Each side may have files that the work never uses, so only those of both are compared."""
    different = []
    for name, path in order.work.files():
        on_disk = fingerprint(path)
        loaded = _as_loaded.setdefault(path, on_disk)
        if name in order.fingerprints and not on_disk == loaded == order.fingerprints[name]:
            different.append(name)
    if different:
        listed = shorten(", ".join(different), 160, placeholder=" and more")
        raise StudError(
            "other_code",
            "It has other code than this computer, so it would give another result: "
            f"{listed}. Give it the same files, and restart it.",
        )
