"""A tournament of 64 on loopback, with a move a second at each table, beside a bare SQLite commit.

Usage: tournament.py [SECONDS]
"""

import asyncio
import json
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from random import Random
from time import perf_counter
from typing import Any

from load import Line, move_for
from msgspec.json import decode
from rounds import machine
from servers import Server, running
from tables import bare_commits, spread
from websockets.asyncio.client import ClientConnection, connect

PLAYERS, TABLES = 64, 8
CHAT_A_SECOND = 1
# Short stacks, so that players go out, and tables are balanced and broken, while it is timed.
SETTINGS = {"pause": 0, "stack": 300, "timer": 3600, "tournament": {"level_minutes": 0.5}}


class Field:
    """Every player has a socket, those who are out too."""

    def __init__(self, port: int) -> None:
        self.port, self.rng = port, Random(1)
        self.tokens: list[str] = []
        self.sockets: list[ClientConnection] = []
        self.listeners: list[asyncio.Task[None]] = []
        self.views: dict[int, dict[str, Any]] = {}
        self.news = asyncio.Event()

    async def open(self) -> None:
        line = await Line.to(self.port)
        made = await line.post("/tables", SETTINGS)
        self.path, self.host = f"/tables/{made['table']}", made["host_token"]
        for who in range(PLAYERS):
            self.tokens.append(
                (await line.post(f"{self.path}/seats", {"name": f"P{who}"}))["token"]
            )
        await line.post(f"{self.path}/commands", {"id": "go", "type": "start"}, self.host)
        for who, token in enumerate(self.tokens):
            socket = await connect(f"ws://127.0.0.1:{self.port}/api/v1{self.path}/live", proxy=None)
            await socket.send(json.dumps({"token": token}))
            self.sockets.append(socket)
            self.listeners.append(asyncio.create_task(self.listen(who, socket)))
        line.close()
        await self.until(lambda: len(self.views) == PLAYERS)

    async def close(self) -> None:
        await asyncio.gather(*[socket.close() for socket in self.sockets], *self.listeners)

    async def listen(self, who: int, socket: ClientConnection) -> None:
        async for text in socket:
            self.views[who] = decode(text)
            self.news.set()

    async def until(self, is_so: Callable[[], bool]) -> None:
        while not is_so():
            self.news.clear()
            await self.news.wait()

    async def move(self, line: Line, table: int) -> bool:
        """Make a move if one is due there, and return once all in the hand have seen it."""
        here = [view for view in self.views.values() if view["tournament"]["table"] == table]
        if not (view := next((each for each in here if each["options"]), None)):
            return False
        turns = {seat["player"]: self.views[seat["player"]]["turn"] for seat in view["seats"]}
        token = self.tokens[view["you"]]
        await line.post(f"{self.path}/commands", move_for(view, self.rng), token)
        await self.until(lambda: all(self.views[who]["turn"] > was for who, was in turns.items()))
        return True

    async def play(self, table: int, seconds: int) -> list[float]:
        # Delays count from when a move was due, so a server that falls behind cannot hide it.
        line, start, delays = await Line.to(self.port), perf_counter() + self.rng.random(), []
        for second in range(seconds):
            await asyncio.sleep(start + second - perf_counter())
            if await self.move(line, table):
                delays.append(perf_counter() - start - second)
            if self.rng.random() < CHAT_A_SECOND / TABLES:
                said = {"id": f"{table} {second}", "type": "chat", "text": "Nice hand, again"}
                await line.post(f"{self.path}/commands", said, self.rng.choice(self.tokens))
        line.close()
        return delays


async def load(server: Server, seconds: int) -> str:
    field = Field(server.port)
    await field.open()
    start, cpu = perf_counter(), server.cpu_seconds()
    tables = await asyncio.gather(*[field.play(table + 1, seconds) for table in range(TABLES)])
    busy = (server.cpu_seconds() - cpu) / (perf_counter() - start)
    delays = [delay for each in tables for delay in each]
    left = field.views[0]["tournament"]["players_left"]
    await field.close()
    return f"{spread(delays)}, {len(delays)} moves, {left} players left, {busy:.0%} of a core"


def main() -> None:
    seconds = int(sys.argv[1]) if sys.argv[1:] else 120
    print(machine())
    # Not the system's temporary folder, which is often in memory.
    with tempfile.TemporaryDirectory(dir=".") as folder:
        print(f"bare commit: {spread(bare_commits(Path(folder)))}")
    with running() as server:
        print(f"tournament: {asyncio.run(load(server, seconds))}")


if __name__ == "__main__":
    main()
