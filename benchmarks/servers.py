"""A real server, and what it and its child processes use."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from time import sleep

import psutil


@dataclass(frozen=True)
class Server:
    process: psutil.Process
    port: int

    def family(self) -> list[psutil.Process]:
        return [self.process, *self.process.children(recursive=True)]

    def cpu_seconds(self) -> float:
        """Of every thread and child process, those that have ended included."""
        total = 0.0
        for process in self.family():
            with suppress(psutil.NoSuchProcess):
                used = process.cpu_times()
                total += used.user + used.system + used.children_user + used.children_system
        return total

    def memory(self) -> tuple[int, int]:
        """The resident bytes of the server alone, and with its children."""
        sizes = []
        for process in self.family():
            with suppress(psutil.NoSuchProcess):
                sizes.append(process.memory_info().rss)
        return sizes[0], sum(sizes)

    def wait_until_idle(self) -> None:
        """Warming up is no part of what a move costs. It may have to compile, which is slow."""
        for _ in range(300):
            before = self.cpu_seconds()
            sleep(1)
            if self.cpu_seconds() - before < 0.025:
                return
        raise TimeoutError("The server never came to rest.")


@contextmanager
def running() -> Iterator[Server]:
    """Start `sevenstud serve`, and let it warm up."""
    # Not the system's temporary folder, which is often in memory.
    with tempfile.TemporaryDirectory(dir=".") as folder:
        flags = ["serve", "--no-browser", "--port=0", f"--data={folder}"]
        command = [sys.executable, "-u", "-m", "sevenstud", *flags]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
            try:
                assert process.stdout
                port = int(process.stdout.readline().rpartition(b":")[2])
                server = Server(psutil.Process(process.pid), port)
                server.wait_until_idle()
                yield server
            finally:
                _stop(process)


def _stop(server: subprocess.Popen[bytes]) -> None:
    """Killing the server alone would leave its workers behind."""
    with suppress(psutil.NoSuchProcess):
        children = psutil.Process(server.pid).children(recursive=True)
        server.kill()
        for child in children:
            with suppress(psutil.NoSuchProcess):
                child.kill()
