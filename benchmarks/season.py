"""The server's memory over a long run, while games are opened, played and ended.

Usage: season.py [MINUTES [TABLES]]
"""

import asyncio
import sys
from collections import Counter
from itertools import count

from load import Line, LoadedTable
from rounds import machine
from servers import Server, running
from tables import play
from tournament import TABLES, Field

REPORT_EVERY = 5  # minutes
done: Counter[str] = Counter()


async def end(port: int, game: LoadedTable | Field) -> None:
    line = await Line.to(port)
    await line.post(f"{game.path}/commands", {"id": "end", "type": "end", "now": True}, game.host)
    line.close()
    await game.close()
    done["games"] += 1


async def cash_games(port: int, lane: int) -> None:
    for number in count():
        table = LoadedTable(port, 1000 * lane + number)
        await table.open()
        done.update(moves=len(await play(table, table.rng.randint(200, 500))))
        await end(port, table)


async def tournaments(port: int) -> None:
    while True:
        field = Field(port)
        await field.open()
        tables = await asyncio.gather(*[field.play(table + 1, 180) for table in range(TABLES)])
        done.update(moves=sum(map(len, tables)))
        await end(port, field)


async def watch(server: Server, minutes: int, tables: int) -> None:
    async with asyncio.TaskGroup() as group:
        lanes = [group.create_task(cash_games(server.port, lane)) for lane in range(tables)]
        lanes.append(group.create_task(tournaments(server.port)))
        for minute in range(REPORT_EVERY, minutes + 1, REPORT_EVERY):
            await asyncio.sleep(60 * REPORT_EVERY)
            own, total = await asyncio.to_thread(server.memory)
            print(
                f"{minute} min: {own / 1e6:.1f} MB ({total / 1e6:.0f} with children), "
                f"{done['games']} games ended, with {done['moves']} moves",
                flush=True,
            )
        for lane in lanes:
            lane.cancel()


def main() -> None:
    minutes = int(sys.argv[1]) if sys.argv[1:] else 60
    tables = int(sys.argv[2]) if sys.argv[2:] else 50
    print(machine(), flush=True)
    with running() as server:
        asyncio.run(watch(server, minutes, tables))


if __name__ == "__main__":
    main()
