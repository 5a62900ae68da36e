"""Six-seat tables on loopback, each making one move a second, beside a bare SQLite commit.

Usage: tables.py [SECONDS [TABLES...]]
"""

import asyncio
import json
import re
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median, quantiles
from time import perf_counter
from typing import Any

import psutil
from rounds import machine
from websockets.asyncio.client import connect

SEATS = 6


class LoadedTable:
    """Six sockets, and one plain connection for commands. A full HTTP client would cost more
    than the server that it is measuring."""

    def __init__(self, port: int, seed: int) -> None:
        self.port, self.rng = port, Random(seed)
        self.turns = [-1] * SEATS
        self.asked: tuple[str, dict[str, Any]] | None = None
        self.news = asyncio.Event()
        self.listeners: list[asyncio.Task[None]] = []

    async def post(self, path: str, body: dict[str, Any], token: str = "") -> Any:
        data = json.dumps(body)
        head = f"POST /api/v1{path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}"
        self.writer.write(f"{head}\r\nContent-Length: {len(data)}\r\n\r\n{data}".encode())
        head = (await self.reader.readuntil(b"\r\n\r\n")).decode()
        answer = await self.reader.readexactly(int(re.findall(r"content-length: (\d+)", head)[0]))
        assert head.startswith("HTTP/1.1 200"), answer
        return json.loads(answer)

    async def open(self) -> None:
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
        made = await self.post("/tables", {"pause": 0, "stack": 10**6, "timer": 3600})
        self.path = f"/tables/{made['table']}"
        for seat in range(SEATS):
            token = (await self.post(f"{self.path}/seats", {"name": f"Seat {seat}"}))["token"]
            socket = await connect(f"ws://127.0.0.1:{self.port}/api/v1{self.path}/live", proxy=None)
            await socket.send(json.dumps({"token": token}))
            self.listeners.append(asyncio.create_task(self.listen(seat, token, socket)))
        await self.post(f"{self.path}/commands", {"id": "go", "type": "start"}, made["host_token"])

    async def listen(self, seat: int, token: str, socket: Any) -> None:
        async for text in socket:
            self.turns[seat] = int(text[len('{"turn":') : text.index(",")])
            if '"options":{' in text:
                self.asked = token, json.loads(text)
            self.news.set()

    async def move(self) -> None:
        """Make a move, and return once all six have seen it."""
        while not self.asked:
            await self.next_news()
        (token, view), self.asked = self.asked, None
        options, turn, roll = view["options"], view["turn"], self.rng.random()
        action = "bring_in" if options["must_open"] else "call" if options["to_call"] else "check"
        move = {"id": str(turn), "type": "act", "turn": turn, "action": action}
        if roll < 0.25 and options["raise_to"]:
            move |= {"action": "raise", "to": options["raise_to"][0]}
        elif roll > 0.75 and options["may_fold"]:
            move |= {"action": "fold"}
        await self.post(f"{self.path}/commands", move, token)
        while min(self.turns) <= turn:
            await self.next_news()

    async def next_news(self) -> None:
        self.news.clear()
        await self.news.wait()

    async def play(self, seconds: int) -> list[float]:
        # Delays count from when a move was due, so a server that falls behind cannot hide it.
        start, delays = perf_counter() + self.rng.random(), []
        for second in range(seconds):
            await asyncio.sleep(start + second - perf_counter())
            await self.move()
            delays.append(perf_counter() - start - second)
        return delays


async def load(server: psutil.Process, port: int, count: int, seconds: int) -> str:
    tables = [LoadedTable(port, seed) for seed in range(count)]
    for table in tables:
        await table.open()
    server.cpu_percent()
    playing = asyncio.gather(*[table.play(seconds) for table in tables])
    memory = 0
    while not playing.done():
        memory = max(memory, server.memory_info().rss)
        await asyncio.wait([playing], timeout=1)
    delays = [delay for each in playing.result() for delay in each]
    for table in tables:
        for listener in table.listeners:
            listener.cancel()
    return f"{spread(delays)}, {memory / 1e6:.0f} MB, {server.cpu_percent():.0f}% of a core"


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
            flags = ["serve", "--no-browser", "--port=0", f"--data={folder}"]
            command = [sys.executable, "-um", "sevenstud", *flags]
            with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
                try:
                    assert server.stdout
                    port = int(server.stdout.readline().rpartition(b":")[2])
                    watched = psutil.Process(server.pid)
                    print(f"{count} tables: {asyncio.run(load(watched, port, count, seconds))}")
                finally:
                    server.kill()


if __name__ == "__main__":
    main()
