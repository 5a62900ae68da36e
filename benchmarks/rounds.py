"""Time contenders in turn, so that a busy moment slows them all alike."""

import os
import platform
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from statistics import median
from time import perf_counter, sleep

import psutil


def interleave(
    jobs: dict[str, Callable[[], int]], rounds: int = 21, clock: Callable[[], float] = perf_counter
) -> dict[str, list[float]]:
    """Return each job's rate in every round, after a warm-up. A job returns how much it did."""
    rates: dict[str, list[float]] = {name: [] for name in jobs}
    for _ in range(rounds + 1):
        for name, job in jobs.items():
            start = clock()
            done = job()
            rates[name].append(done / (clock() - start))
    return {name: measured[1:] for name, measured in rates.items()}


def ratio(ours: list[float], theirs: list[float]) -> float:
    """The median of the rounds' ratios."""
    return median(a / b for a, b in zip(ours, theirs, strict=True))


def machine() -> str:
    return f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores"


def time_and_memory(*arguments: str) -> tuple[float, int]:
    """Run a sevenstud command, and return its seconds and its processes' peak bytes of memory."""
    start, memory = perf_counter(), 0
    command = [sys.executable, "-m", "sevenstud", *arguments]
    with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children()]
                memory = max(memory, sum([each.memory_info().rss for each in family]))
            sleep(0.02 if perf_counter() - start < 3 else 0.25)  # Looking takes time too.
    assert process.returncode == 0
    return perf_counter() - start, memory
