"""Keeping a tunnel open: running its program, following what it prints, and starting it again."""

import re
import time
from collections import deque
from collections.abc import Sequence
from threading import Event, Lock, Thread, Timer
from typing import Protocol

from sevenstud.plumbing.tethered import Tethered
from sevenstud.plumbing.tunnel_programs import TunnelProgram

WAITS = (1.0, 2.0, 4.0, 8.0, 15.0, 30.0, 60.0)  # seconds before each new start; the last repeats
STEADY_AFTER = 60.0  # seconds of running with an address, after which the waits begin afresh
PATIENCE = 15.0  # seconds, after which the host hears that there is no address yet
REFUSALS = 3  # in a row. A new tunnel may be refused once or twice, and then work.
LAST_WORDS = 3  # lines that are kept while it is up, to explain a drop
STOP_WITHIN = 5.0  # seconds

_COLOURS = re.compile(r"\x1b\[[\d;]*m")


class TunnelListener(Protocol):
    """It is called from the tunnel's own threads."""

    def is_up(self, url: str) -> None: ...

    def has_dropped(self) -> None: ...

    def has_said(self, line: str) -> None:
        """The program's own words, while it has no connection."""

    def is_slow(self) -> None: ...

    def has_ended(self, wait: float) -> None:
        """The program will be started again in so many seconds."""


class Tunnel:
    """It is kept open for the length of a `with` block."""

    def __init__(
        self, program: TunnelProgram, path: str, target: str, listener: TunnelListener
    ) -> None:
        self._program, self._listener = program, listener
        self._command: Sequence[str] = [path, *program.arguments, target]
        self._closed, self._starting = Event(), Lock()
        self._process: Tethered | None = None
        self._thread = Thread(target=self._keep_open, name="tunnel", daemon=True)

    def __enter__(self) -> "Tunnel":
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        with self._starting:
            self._closed.set()
            if self._process:
                self._process.stop()
        self._thread.join(STOP_WITHIN)

    def _keep_open(self) -> None:
        failures = 0
        while True:
            run, began = _Run(self._program, self._listener), time.monotonic()
            try:
                self._follow(run)
            except OSError as error:
                self._listener.has_said(f"It could not be started: {error.strerror}.")
            if self._closed.is_set():
                return
            run.drop()
            if run.url and time.monotonic() - began >= STEADY_AFTER:
                failures = 0
            wait = WAITS[min(failures, len(WAITS) - 1)]
            failures += 1
            self._listener.has_ended(wait)
            self._closed.wait(wait)

    def _follow(self, run: "_Run") -> None:
        with self._starting:
            if self._closed.is_set():
                return
            self._process = process = Tethered(self._command)
        reminder = Timer(PATIENCE, run.remind)
        reminder.start()
        with process:
            try:
                for line in process.lines():
                    run.read(_COLOURS.sub("", line).strip())
                    if run.refusals >= REFUSALS:  # It would go on trying for ever.
                        return
            finally:
                reminder.cancel()


class _Run:
    """What one run of the program has printed so far."""

    def __init__(self, program: TunnelProgram, listener: TunnelListener) -> None:
        self._program, self._listener = program, listener
        self._is_up = False
        self._last_words: deque[str] = deque(maxlen=LAST_WORDS)
        self.url: str | None = None
        self.refusals = 0

    def read(self, line: str) -> None:
        program = self._program
        self.refusals += bool(program.disowned.search(line))
        if self.url is None and (address := program.address.search(line)):
            self.url = address[0].lower()
            self._come_up()
        elif program.regained.search(line):
            self._come_up()
        elif program.lost.search(line):
            self.drop()
        elif line and not program.routine.search(line):
            (self._last_words.append if self._is_up else self._listener.has_said)(line)

    def drop(self) -> None:
        if self._is_up:
            self._is_up = False
            self._listener.has_dropped()
            for line in self._last_words:
                self._listener.has_said(line)

    def remind(self) -> None:
        if self.url is None:
            self._listener.is_slow()

    def _come_up(self) -> None:
        self.refusals = 0
        self._last_words.clear()
        if self.url and not self._is_up:
            self._is_up = True
            self._listener.is_up(self.url)
