"""Turning a function into a kernel."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.core.compiler_lock import global_compiler_lock
from numba.extending import register_jitable

from sevenstud.kernels.cache import WAITING, KernelCache, fingerprint

F = TypeVar("F", bound=Callable[..., Any])
_AS_A_PART = {"error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: F) -> F:
    """Compile on first use, for any number of threads."""
    return _compiled(function)


def lean_kernel(function: F) -> F:
    """A kernel that makes no array, and so need not count references inside its loops."""
    return _compiled(function, _nrt=False)


def _compiled(function: F, **options: bool) -> F:
    if function.__closure__:
        # Numba names machine code by this and a count, which each process starts afresh.
        function.__qualname__ += f"_{fingerprint(function)}"
    compiled = numba.njit(nogil=True, error_model="numpy", **options)(function)
    with suppress(RuntimeError):  # Neither the install nor the user's cache folder can be written.
        # This is where `cache=True` puts Numba's own. Its hooks choose only a folder and a stamp.
        compiled._cache = KernelCache(function)
        compiled.compile = partial(_in_turn, compiled, compiled.compile)
    return cast(F, compiled)


def _in_turn(kernel: Any, compile: Callable[[Any], Any], signature: Any) -> Any:
    # Numba's own lock comes first, as it does for a callee, or two threads could each hold one.
    with global_compiler_lock, kernel._cache.own_turn(signature, kernel.targetctx.codegen()):
        return compile(signature)


def part(function: F) -> F:
    """Compile as a part of the kernels that call it, which is quicker than making it one."""
    return cast(F, register_jitable(fastmath=False, **_AS_A_PART)(function))


def summing_part(function: F) -> F:
    """A part that may add floats in any order, which lets it add many at once."""
    return cast(F, register_jitable(fastmath={"reassoc", "contract"}, **_AS_A_PART)(function))


def inline(function: F) -> F:
    return cast(F, numba.njit(inline="always")(function))


@contextmanager
def when_compiling(report: Callable[[bool], object]) -> Iterator[None]:
    """Report True as this process begins to compile, or to wait for another, and False as it ends.

    If all kernels are in the cache, nothing is reported.
    """

    class Listener(event.Listener):  # type: ignore[misc]
        depth = 0  # A kernel's callees are compiled within it.

        def on_start(self, _: object) -> None:
            self.depth += 1
            if self.depth == 1:
                report(True)

        def on_end(self, _: object) -> None:
            self.depth -= 1
            if self.depth == 0:
                report(False)

    listener = Listener()
    with (
        event.install_listener("numba:compile", listener),
        event.install_listener(WAITING, listener),
    ):
        yield
