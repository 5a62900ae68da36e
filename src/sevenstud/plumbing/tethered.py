"""Running another program so that it never outlives this one, even if this one is killed.

A small process stands between the two. Its input is a pipe from this one, which the system closes
however this one ends, and it then kills the program.
"""

import ctypes
import os
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from subprocess import DEVNULL, PIPE, STDOUT, Popen
from threading import Thread

_LONGEST_LINE = 2000  # bytes; a longer one is cut into several
_PR_SET_PDEATHSIG = 1


class Tethered:
    def __init__(self, command: Sequence[str]) -> None:
        # In a group of its own it does not hear Ctrl-C, which is the caller's to deal with.
        self._keeper = Popen(
            [sys.executable, "-P", "-m", __name__, *command],
            stdin=PIPE,
            stdout=PIPE,
            stderr=STDOUT,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )

    def __enter__(self) -> "Tethered":
        return self

    def __exit__(self, *_: object) -> None:
        with self._keeper:
            self.stop()

    def lines(self) -> Iterator[str]:
        """Yield what it prints, on either stream, until it ends."""
        assert self._keeper.stdout
        while line := self._keeper.stdout.readline(_LONGEST_LINE):
            yield line.decode(errors="replace")

    def stop(self) -> None:
        """Any thread may call this."""
        assert self._keeper.stdin
        self._keeper.stdin.close()


def _keep(command: Sequence[str]) -> None:
    try:
        program = Popen(
            command,
            stdin=DEVNULL,
            start_new_session=True,
            preexec_fn=None if sys.platform == "win32" else _die_with_parent,
        )
    except OSError as error:
        sys.exit(f"Cannot run {command[0]}: {error.strerror}.")
    signal.signal(signal.SIGTERM, lambda *_: _kill(program))
    Thread(target=_kill_when_input_ends, args=[program], daemon=True).start()
    program.wait()
    if sys.platform != "win32":
        _kill(program)  # What it has left running would hold the output open.


def _die_with_parent() -> None:
    """Linux can end the program even if the process in between is killed too."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


def _kill_when_input_ends(program: Popen[bytes]) -> None:
    os.read(sys.stdin.fileno(), 1)
    _kill(program)


def _kill(program: Popen[bytes]) -> None:
    """Its children go too, since what is on the PATH may only be a launcher."""
    with suppress(OSError):
        if sys.platform == "win32":
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(program.pid)], capture_output=True)
        else:
            os.killpg(program.pid, signal.SIGKILL)
    program.kill()


if __name__ == "__main__":
    _keep(sys.argv[1:])
