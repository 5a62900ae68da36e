"""Keeping compiled kernels on disk, in place of Numba's own cache.

Numba's follows only a kernel's own file, though arrays and helpers from other files are compiled
into it, and it runs whatever bytes it finds. Here each compiled kernel is one file, named for all
that went into it and led by a checksum. A file that is missing or wrong only costs a compilation.
Processes take turns at a kernel, so that one compiles it and the others load what it made.
"""

import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from hashlib import sha256
from itertools import chain
from pathlib import Path
from threading import Event
from typing import Any
from uuid import uuid4

import llvmlite
import numba
import numpy as np
from filelock import BaseFileLock, FileLock, Timeout
from numba.core import config, event, serialize
from numba.core.caching import CompileResultCacheImpl, NullCache

from sevenstud import _IMPORTED_AT
from sevenstud.plumbing.sources import source_digest, source_files

# The kernels, and the layers that they may take values from.
SOURCES = "kernels/**/*.py", "engine/**/*.py", "*.py"
WAITING = "sevenstud:waiting"  # an event of Numba's kind, while another process compiles
# Seconds. That process may have been suspended, and a bot at a table has 60 for its move.
LONGEST_WAIT = 40
_has_waited_in_vain = Event()
_PYTHON = sys.implementation.cache_tag
_CHECKSUM_SIZE = sha256().digest_size
# Numba's settings that change the code that it makes.
_SETTINGS = ("BOUNDSCHECK", "DEBUGINFO_DEFAULT", "LOOP_VECTORIZE", "OPT", "SLP_VECTORIZE")


def _source_version() -> str | None:
    """Return a name for the source and the compiler, or None if the source cannot be read."""
    with suppress(OSError):
        if Path(__file__).is_file():  # and not in a zip file
            versions = numba.__version__, llvmlite.__version__, np.__version__
            return _name_for(source_digest(*SOURCES), *versions)
    return None


def _name_for(*facts: object) -> str:
    return sha256(repr(facts).encode()).hexdigest()[:16]


_LOADED_VERSION = _source_version()


def _source_is_as_loaded() -> bool:
    """After an upgrade under a running process, its code may be a mix of two editions."""
    if _LOADED_VERSION is None or _source_version() != _LOADED_VERSION:
        return False
    # The layers below were loaded with the package, perhaps long before this module.
    with suppress(OSError):
        return all(path.stat().st_ctime <= _IMPORTED_AT for path in source_files(*SOURCES))
    return False


class KernelCache(NullCache):  # type: ignore[misc]
    """One kernel's cache. Making it raises RuntimeError if Numba finds no folder to write in."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self._numba = CompileResultCacheImpl(function)
        self._folder = Path(self._numba.locator.get_cache_path())

    def load_overload(self, signature: Any, context: Any) -> Any:
        """Return the kernel as it was compiled for these types, or None."""
        if not _source_is_as_loaded():
            return None
        context.refresh()
        payload = _read(self._path(signature, context.codegen()))
        return None if payload is None else self._numba.rebuild(context, pickle.loads(payload))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if not _source_is_as_loaded() or not self._numba.check_cachable(compiled):
            return
        payload = serialize.dumps(self._numba.reduce(compiled))
        self._remove_stale_files()
        with suppress(OSError):  # A full disk must not cost the answer.
            _write(self._path(signature, compiled.codegen), payload)

    @contextmanager
    def own_turn(self, signature: Any, codegen: Any) -> Iterator[None]:
        """Unless it is cached, wait for any process that is compiling it, and keep others waiting.

        A kernel's callees are locked inside its turn. None calls itself, so nobody waits for ever.
        """
        path = self._path(signature, codegen)
        with ExitStack() as turn:
            if _source_is_as_loaded() and not path.exists():
                with suppress(OSError):  # Without the lock, it only compiles for itself.
                    turn.enter_context(_acquire(FileLock(path.with_suffix(".lock"))))
            yield

    def _path(self, signature: Any, codegen: Any) -> Path:
        settings = [getattr(config, name, None) for name in _SETTINGS]
        build = _name_for(_identity(self._function), signature, codegen.magic_tuple(), settings)
        return self._folder / f"{self._function.__name__}.{_PYTHON}.{_LOADED_VERSION}.{build}.nbc"

    def _remove_stale_files(self) -> None:
        # Another Python may be using the same source with another Numba, so its files stay.
        for path in chain(
            *(self._folder.glob(f"*.{_PYTHON}.*.{kind}") for kind in ("nbc*", "lock"))
        ):
            if f".{_LOADED_VERSION}." not in path.name:
                with suppress(OSError):
                    path.unlink()


def _acquire(lock: BaseFileLock) -> AbstractContextManager[object]:
    with suppress(Timeout):
        return lock.acquire(blocking=False)
    if not _has_waited_in_vain.is_set():
        with event.trigger_event(WAITING), suppress(Timeout):
            return lock.acquire(LONGEST_WAIT)
    _has_waited_in_vain.set()
    return nullcontext()


def fingerprint(function: Callable[..., Any]) -> str:
    return _name_for(_identity(function))


def _identity(value: Any) -> object:
    """Tell apart even kernels that one function made, by the values that they closed over."""
    function = getattr(value, "py_func", value)
    if not hasattr(function, "__code__"):
        return pickle.dumps(value)
    enclosed = [_identity(cell.cell_contents) for cell in function.__closure__ or ()]
    return function.__module__, function.__qualname__, function.__code__.co_firstlineno, enclosed


def _checksum(path: Path, payload: bytes) -> bytes:
    """It covers the name, so that one kernel's file cannot pass for another's."""
    return sha256(path.name.encode() + payload).digest()


def _read(path: Path) -> bytes | None:
    try:
        content = path.read_bytes()
    except OSError:
        return None
    checksum, payload = content[:_CHECKSUM_SIZE], content[_CHECKSUM_SIZE:]
    return payload if checksum == _checksum(path, payload) else None


def _write(path: Path, payload: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.{uuid4().hex[:8]}")
    try:
        draft.write_bytes(_checksum(path, payload) + payload)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
