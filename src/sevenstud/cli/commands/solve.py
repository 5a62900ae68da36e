"""`sevenstud solve`."""

from pathlib import Path
from typing import Annotated

import typer

from sevenstud.cli import flags


def solve(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A hand history.")],
    street: Annotated[
        str | None,
        typer.Option(
            metavar="6|7", help="Solve from this street. Default: from where the record stops."
        ),
    ] = None,
    hand: Annotated[
        str | None, typer.Option(metavar="NUMBER", help="Solve only this one of the file's hands.")
    ] = None,
    ranges: Annotated[
        list[str] | None,
        typer.Option(
            "--range",
            metavar="NAME=RANGE",
            help="What a player may hold, such as 'Ann=AA,KK'. Default: the pro's reading.",
        ),
    ] = None,
    then: Annotated[
        str | None,
        typer.Option(
            metavar="MOVES", help="Moves from where it solves, such as 'check, bet 40, raise'."
        ),
    ] = None,
    sizes: Annotated[
        str | None,
        typer.Option(
            metavar="SHARES", help="No limit's bets, as shares of the pot: '0.5, 1, all-in'."
        ),
    ] = None,
    bets: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=1, help="The most bets on a street. Default: the cap, or 4 if none."
        ),
    ] = None,
    target: Annotated[
        str, typer.Option(metavar="SHARE", help="Stop at this exploitability, of the pot.")
    ] = "0.3%",
    threads: flags.Threads = None,
    as_json: flags.Json = False,
) -> None:
    """Solve sixth and seventh street of a hand that has two players left."""
    from sevenstud.cli.console.solve import solve_file
    from sevenstud.cli.console.solve_flags import SolveFlags

    with flags.as_usage_error():
        chosen = SolveFlags.read(street, hand, ranges or [], then, sizes, bets, target, threads)
    solve_file(file, chosen, as_json=as_json)
