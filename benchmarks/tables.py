"""Six-seat tables on loopback, each making one move a second, beside a bare SQLite commit.

A delay runs from when a move is due until all six sockets have it. The load is made on the same
computer, so it shares the server's cores.

Usage: tables.py [SECONDS [TABLES...]]
"""

import asyncio
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

from load import LoadedTable, loaded_tables
from rounds import machine
from servers import Server, running


async def play(table: LoadedTable, seconds: int) -> list[float]:
    # Delays count from when a move was due, so a server that falls behind cannot hide it.
    start, delays = perf_counter() + table.rng.random(), []
    for second in range(seconds):
        await asyncio.sleep(start + second - perf_counter())
        await table.move()
        delays.append(perf_counter() - start - second)
    return delays


async def load(server: Server, count: int, seconds: int) -> str:
    async with loaded_tables(server.port, range(count)) as tables:
        start, cpu = perf_counter(), server.cpu_seconds()
        playing = asyncio.gather(*[play(table, seconds) for table in tables])
        sizes = []
        while not playing.done():
            # Finding the children reads every process, which would show as a delay.
            sizes.append(await asyncio.to_thread(server.memory))
            await asyncio.wait([playing], timeout=1)
        busy = (server.cpu_seconds() - cpu) / (perf_counter() - start)
        delays = [delay for each in playing.result() for delay in each]
    own, total = (max(each) / 1e6 for each in zip(*sizes, strict=True))
    return f"{spread(delays)}, {own:.0f} MB ({total:.0f} MB with children), {busy:.0%} of a core"


def bare_commits(folder: Path) -> list[float]:
    times = []
    with closing(sqlite3.connect(folder / "bare.sqlite3")) as db:
        db.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE t (x)")
        for _ in range(1000):
            start = perf_counter()
            with db:
                db.execute("INSERT INTO t VALUES (?)", ["x" * 2000])
            times.append(perf_counter() - start)
    return times


def spread(seconds: list[float]) -> str:
    slowest = quantiles(seconds, n=100)[-1]
    return f"median {1000 * median(seconds):.2f} ms, 99th percentile {1000 * slowest:.2f} ms"


def main() -> None:
    seconds, *counts = [int(word) for word in sys.argv[1:]] or [60]
    print(machine())
    for count in counts or [100]:
        # Not the system's temporary folder, which is often in memory.
        with tempfile.TemporaryDirectory(dir=".") as folder:
            print(f"bare commit: {spread(bare_commits(Path(folder)))}")
        with running() as server:
            print(f"{count} tables: {asyncio.run(load(server, count, seconds))}")


if __name__ == "__main__":
    main()
