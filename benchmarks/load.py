"""Six-seat tables that play themselves against a server on loopback."""

import asyncio
import json
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from random import Random
from typing import Any

from websockets.asyncio.client import ClientConnection, connect

SEATS = 6


class Line:
    """A plain connection. A full HTTP client would cost more than the server that it measures."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.reader, self.writer = reader, writer

    @staticmethod
    async def to(port: int) -> "Line":
        return Line(*await asyncio.open_connection("127.0.0.1", port))

    async def post(self, path: str, body: dict[str, Any], token: str = "") -> Any:
        data = json.dumps(body)
        head = f"POST /api/v1{path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}"
        self.writer.write(f"{head}\r\nContent-Length: {len(data)}\r\n\r\n{data}".encode())
        head = (await self.reader.readuntil(b"\r\n\r\n")).decode()
        answer = await self.reader.readexactly(int(re.findall(r"content-length: (\d+)", head)[0]))
        assert head.startswith("HTTP/1.1 200"), answer
        return json.loads(answer)

    def close(self) -> None:
        self.writer.close()


def move_for(view: dict[str, Any], rng: Random) -> dict[str, Any]:
    options, turn, roll = view["options"], view["turn"], rng.random()
    action = "bring_in" if options["must_open"] else "call" if options["to_call"] else "check"
    move = {"id": str(turn), "type": "act", "turn": turn, "action": action}
    if roll < 0.25 and options["raise_to"]:
        return move | {"action": "raise", "to": options["raise_to"][0]}
    return move | {"action": "fold"} if roll > 0.75 and options["may_fold"] else move


class LoadedTable:
    """Six sockets, and one line for commands."""

    def __init__(self, port: int, seed: int) -> None:
        self.port, self.rng = port, Random(seed)
        self.turns = [-1] * SEATS
        self.asked: tuple[str, dict[str, Any]] | None = None
        self.news = asyncio.Event()
        self.sockets: list[ClientConnection] = []
        self.listeners: list[asyncio.Task[None]] = []

    async def open(self) -> None:
        self.line = await Line.to(self.port)
        made = await self.line.post("/tables", {"pause": 0, "stack": 10**6, "timer": 3600})
        self.path = f"/tables/{made['table']}"
        for seat in range(SEATS):
            token = (await self.line.post(f"{self.path}/seats", {"name": f"Seat {seat}"}))["token"]
            socket = await connect(f"ws://127.0.0.1:{self.port}/api/v1{self.path}/live", proxy=None)
            await socket.send(json.dumps({"token": token}))
            self.sockets.append(socket)
            self.listeners.append(asyncio.create_task(self.listen(seat, token, socket)))
        self.host = made["host_token"]
        await self.line.post(f"{self.path}/commands", {"id": "go", "type": "start"}, self.host)

    async def close(self) -> None:
        self.line.close()
        await asyncio.gather(*[socket.close() for socket in self.sockets], *self.listeners)

    async def listen(self, seat: int, token: str, socket: ClientConnection) -> None:
        async for text in socket:
            assert isinstance(text, str)
            self.turns[seat] = int(text[len('{"turn":') : text.index(",")])
            if '"options":{' in text:
                self.asked = token, json.loads(text)
            self.news.set()

    async def move(self) -> None:
        """Make a move, and return once all six have seen it."""
        while not self.asked:
            await self.next_news()
        (token, view), self.asked = self.asked, None
        await self.line.post(f"{self.path}/commands", move_for(view, self.rng), token)
        while min(self.turns) <= view["turn"]:
            await self.next_news()

    async def next_news(self) -> None:
        self.news.clear()
        await self.news.wait()


@asynccontextmanager
async def loaded_tables(port: int, seeds: range) -> AsyncIterator[list[LoadedTable]]:
    tables = [LoadedTable(port, seed) for seed in seeds]
    for table in tables:
        await table.open()
    yield tables
    await asyncio.gather(*[table.close() for table in tables])
