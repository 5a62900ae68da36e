"""Moves per second of the server's own CPU time, at six-seat tables with sockets, beside the
first release."""

import argparse
import asyncio
import sys
from contextlib import ExitStack
from statistics import median

from load import LoadedTable, loaded_tables
from release import COMMIT, released_python
from rounds import machine, ratio
from servers import Server, running


async def play(table: LoadedTable, moves: int) -> None:
    for _ in range(moves):
        await table.move()


async def rate(server: Server, seeds: range, moves: int) -> float:
    """Play a round at new tables. Opening and closing them is not counted."""
    async with loaded_tables(server.port, seeds) as tables:
        before = server.cpu_seconds()
        async with asyncio.timeout(300):
            await asyncio.gather(*[play(table, moves // len(tables)) for table in tables])
        return moves // len(tables) * len(tables) / (server.cpu_seconds() - before)


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=41, help="after one to warm up")
    parser.add_argument("--moves", type=int, default=200, help="in a round")
    parser.add_argument("--tables", type=int, default=1, help="that play at once")
    parser.add_argument(
        "--alone", action="store_true", help="run only the present server, for a profiler"
    )
    return parser.parse_args()


def main() -> None:
    asked = arguments()
    pythons = {"now": [sys.executable]} | ({} if asked.alone else {COMMIT: released_python()})
    rates: dict[str, list[float]] = {name: [] for name in pythons}
    print(machine())
    with ExitStack() as stack:
        servers = {name: stack.enter_context(running(python)) for name, python in pythons.items()}
        if asked.alone:
            print(f"The server is process {servers['now'].process.pid}.", flush=True)
        for number in range(asked.rounds + 1):
            seeds = range(number * asked.tables, (number + 1) * asked.tables)
            # Neither always goes first.
            for name in sorted(servers, reverse=number % 2 == 1):
                measured = asyncio.run(rate(servers[name], seeds, asked.moves))
                if number:
                    rates[name].append(measured)
    for name, each in rates.items():
        print(f"{name}: {median(each):.0f} moves per CPU second, {1000 / median(each):.2f} ms each")
    if not asked.alone:
        ratios = [now / then for now, then in zip(*rates.values(), strict=True)]
        spread = f"rounds from {min(ratios):.2f} to {max(ratios):.2f}"
        print(f"ratio: {ratio(rates['now'], rates[COMMIT]):.2f} ({spread})")


if __name__ == "__main__":
    main()
