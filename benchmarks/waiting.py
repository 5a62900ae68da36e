"""What others' work costs a player: his move beside tables of bots, and a hint beside uploads."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import httpx
from load import Line, loaded_tables
from servers import Server, running
from websockets.asyncio.client import ClientConnection, connect

from sevenstud import arena

BOT_TABLES, MOVES = 10, 150
UPLOADS, HINTS = 4, 8


@asynccontextmanager
async def table_of_pros(port: int, pause: float) -> AsyncIterator[list[int]]:
    """Its one person leaves, and a spectator keeps it going. Yield a count of the views he gets."""
    line, views = await Line.to(port), [0]
    tournament = {"fill_to": 7, "bot": "pro", "level_hands": 10_000}
    settings = {"pause": pause, "stack": 10**7, "name": "Ada", "tournament": tournament}
    made = await line.post("/tables", settings)
    path = f"/tables/{made['table']}"

    async def watch(socket: ClientConnection) -> None:
        async for _ in socket:
            views[0] += 1

    async with connect(f"ws://127.0.0.1:{port}/api/v1{path}/live", proxy=None) as socket:
        await socket.send("{}")
        watching = asyncio.create_task(watch(socket))
        await line.post(f"{path}/commands", {"id": "1", "type": "start"}, made["host_token"])
        await line.post(f"{path}/commands", {"id": "2", "type": "leave"}, made["token"])
        yield views
        await line.post(f"{path}/commands", {"id": "3", "type": "pause"}, made["host_token"])
    await watching
    line.close()


async def a_persons_move(port: int, bot_tables: int, pause: float) -> tuple[float, float]:
    """Return the median seconds until all six have seen it, and the bots' moves a second."""
    async with AsyncExitStack() as stack:
        seen = [
            await stack.enter_async_context(table_of_pros(port, pause)) for _ in range(bot_tables)
        ]
        (table,) = await stack.enter_async_context(loaded_tables(port, range(1)))
        times, began, before = [], perf_counter(), sum([views for (views,) in seen])
        for _ in range(MOVES):
            await asyncio.sleep(0.03)
            start = perf_counter()
            await table.move()
            times.append(perf_counter() - start)
        return median(times), (sum([views for (views,) in seen]) - before) / (
            perf_counter() - began
        )


async def a_hint(server: Server, upload: bytes, uploads: int) -> tuple[float, float]:
    """Return the mean seconds until it is answered, and the server's CPU seconds until then."""
    url, waited, used = f"http://127.0.0.1:{server.port}/api/v1", 0.0, 0.0
    async with httpx.AsyncClient(base_url=url, timeout=200, trust_env=False) as site:

        async def keep_uploading() -> None:
            while True:
                (await site.post("/histories", content=upload)).raise_for_status()

        # Each is the same decision but for its cards: the first of a hand among six.
        async with loaded_tables(server.port, range(HINTS)) as tables:
            others = [asyncio.create_task(keep_uploading()) for _ in range(uploads)]
            for table in tables:
                hints_on = {"id": "hints", "type": "hints_on"}
                await table.line.post(f"{table.path}/commands", hints_on, table.host)
                await asyncio.sleep(0.3)
                assert table.asked
                headers = {"Authorization": f"Bearer {table.asked[0]}"}
                start, cpu = perf_counter(), server.cpu_seconds()
                (await site.get(f"{table.path}/hint", headers=headers)).raise_for_status()
                waited, used = waited + perf_counter() - start, used + server.cpu_seconds() - cpu
            for task in others:
                task.cancel()
                with suppress(asyncio.CancelledError):
                    await task
    return waited / HINTS, used / HINTS


async def measure(server: Server, upload: bytes) -> None:
    alone, _ = await a_persons_move(server.port, 0, 0)
    print(f"A person's move, alone: {1000 * alone:.1f} ms")
    for pause, pace in [(5, "at the usual pace"), (0, "with no pause")]:
        seconds, rate = await a_persons_move(server.port, BOT_TABLES, pause)
        print(
            f"  beside {BOT_TABLES} tables of pros {pace} ({rate:.0f} moves a second): "
            f"{1000 * seconds:.1f} ms, {seconds / alone:.1f} times"
        )
    wait_alone, cpu_alone = await a_hint(server, upload, 0)
    wait, cpu = await a_hint(server, upload, UPLOADS)
    print(f"A hint, alone: {wait_alone:.2f} s, and {cpu_alone:.2f} s of CPU")
    print(
        f"  beside {UPLOADS} uploads: {wait:.2f} s, {wait / wait_alone:.1f} times; "
        f"{cpu:.2f} s of CPU, {cpu / cpu_alone:.1f} times"
    )


def main() -> None:
    with TemporaryDirectory() as folder:
        path = Path(folder, "hands.phhs")
        arena.run(["rookie"] * 6, hands=3000, seed=1, save=path)
        upload = path.read_bytes()
    with running() as server:
        asyncio.run(measure(server, upload))


if __name__ == "__main__":
    main()
