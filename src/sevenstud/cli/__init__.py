"""The `sevenstud` command. Each command imports what is heavy only when it runs."""

import atexit
import gc
import io
import os
import signal
import sys


class _Terminated(BaseException):
    """SIGTERM came. Unwinding ends our processes and removes any half-written file."""


def main() -> None:
    try:
        signal.signal(signal.SIGTERM, _terminate)
        _prepare_process()
        from sevenstud.cli.application import run  # Here, so that Ctrl-C is caught as it loads.

        run(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    except _Terminated:
        sys.exit(128 + signal.SIGTERM)


def _terminate(*_: object) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # A second one waits for nothing.
    raise _Terminated


def _prepare_process() -> None:
    # Looking for garbage while libraries load, and again on the way out, costs a third of a second.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy's threads would only sit idle.
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Files and pipes are UTF-8 everywhere, whatever the locale.
            is_ours = not stream.isatty() and "PYTHONIOENCODING" not in os.environ
            stream.reconfigure(encoding="utf-8" if is_ours else None, errors="replace")
