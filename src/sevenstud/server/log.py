"""The log, which tells the owner of faults. An error's own words may hold a token or a card, so it
keeps only the error's kind and where it arose."""

import asyncio
import logging
import re
import time
import traceback
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from datetime import datetime
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import Any, NamedTuple

from sevenstud.errors import StudError
from sevenstud.server import limits
from sevenstud.wire.people import LoggedFault

FILE_NAME = "sevenstud.log"
QUIET_FOR = 60.0  # seconds, in which the same fault is not written again
FRAMES = 12  # the innermost

log = logging.getLogger("sevenstud")


class Fault(NamedTuple):
    """An error without its words."""

    kind: str
    trace: str

    @classmethod
    def of(cls, error: BaseException) -> "Fault":
        return cls(_kind_of(error), "\n".join(_trace(error, set())))

    def __str__(self) -> str:
        return f"[{self.kind}]\n{self.trace}".rstrip()


@contextmanager
def logging_to(folder: Path) -> Iterator[None]:
    """Faults go to standard error too."""
    file = RotatingFileHandler(
        folder / FILE_NAME, maxBytes=limits.LOG_BYTES, backupCount=2, encoding="utf-8"
    )
    terminal = logging.StreamHandler()
    terminal.setLevel(logging.WARNING)
    log.setLevel(logging.INFO)
    logging.raiseExceptions = False  # On a full disk it would print the record as it came.
    for handler in (file, terminal):
        handler.setFormatter(_Discreet())
        handler.addFilter(_Repeats())
        logging.root.addHandler(handler)
    try:
        yield
    finally:
        for handler in (file, terminal):
            logging.root.removeHandler(handler)
            handler.close()


def latest_faults(folder: Path) -> list[LoggedFault]:
    """The newest comes first."""
    files = [path for name in (f"{FILE_NAME}.1", FILE_NAME) if (path := folder / name).exists()]
    text = "".join([path.read_text("utf-8", errors="replace") for path in files])
    found = re.findall(r"^([\d-]{10}T[\d:+-]{14}) ERROR (.*)", text, re.MULTILINE)
    latest = reversed(found[-limits.FAULTS_LISTED :])
    return [LoggedFault(datetime.fromisoformat(when).timestamp(), what) for when, what in latest]


def in_background(work: Coroutine[Any, Any, None], what: str) -> asyncio.Task[None]:
    """A task that nobody waits for would otherwise fail in silence."""

    def report(task: asyncio.Task[None]) -> None:
        if not task.cancelled() and (error := task.exception()):
            log.error("%s has stopped.", what, exc_info=error)

    task = asyncio.create_task(work)
    task.add_done_callback(report)
    return task


class _Discreet(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        when = datetime.fromtimestamp(record.created).astimezone().isoformat(timespec="seconds")
        return f"{when} {record.levelname} {_words_of(record)} {_fault_in(record) or ''}".rstrip()


class _Repeats:
    """One fault at every table must not push the others out of the log."""

    def __init__(self) -> None:
        self._seen: set[Fault | str] = set()
        self._since = time.monotonic()

    def filter(self, record: logging.LogRecord) -> bool:
        if time.monotonic() - self._since > QUIET_FOR:
            self._seen, self._since = set(), time.monotonic()
        key = _fault_in(record) or _words_of(record)
        is_new = key not in self._seen
        self._seen.add(key)
        return is_new or record.levelno < logging.WARNING


def _fault_in(record: logging.LogRecord) -> Fault | None:
    error = record.exc_info[1] if record.exc_info else None
    return None if error is None else Fault.of(error)


def _words_of(record: logging.LogRecord) -> str:
    if record.name.startswith("sevenstud"):
        return record.getMessage()
    # Libraries put values in their arguments, or after a bracket or a line break.
    return re.split(r"[(<\n]", str(record.msg), maxsplit=1)[0].strip()


def _kind_of(error: BaseException) -> str:
    name = type(error).__name__
    if isinstance(error, StudError):
        return f"{name}: {error.code}"
    if isinstance(error, OSError) and error.strerror:
        return f"{name}: {error.strerror}"
    return name


def _trace(error: BaseException, seen: set[int]) -> Iterator[str]:
    seen.add(id(error))
    for frame in traceback.extract_tb(error.__traceback__, limit=-FRAMES):
        yield f"    {frame.filename}:{frame.lineno} in {frame.name}"
    others = error.exceptions if isinstance(error, BaseExceptionGroup) else ()
    for other in (*others, error.__cause__ or error.__context__):
        if other and id(other) not in seen:
            yield f"  from {_kind_of(other)}"
            yield from _trace(other, seen)
