"""`sevenstud stats`."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from sevenstud.cli import flags
from sevenstud.cli.filter_flags import Sources, with_filters

if TYPE_CHECKING:
    from sevenstud.study.library.filters import Filters, Grouping

GROUPINGS: tuple["Grouping", ...] = "session", "month", "stakes", "variant", "site"


@with_filters
def stats(
    filters: "Filters",
    paths: Sources = None,
    player: Annotated[str | None, typer.Option(metavar="NAME", help="One player, in full.")] = None,
    by: Annotated[
        str | None,
        typer.Option(metavar="|".join(GROUPINGS), help="Split the results by this."),
    ] = None,
    as_json: flags.Json = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
    data: flags.Data = None,
) -> None:
    """Count how each player plays, and what he wins."""
    from sevenstud.cli.console.stats import print_stats

    if as_json and as_csv:
        raise typer.BadParameter("Choose --json or --csv.")
    grouping = next((each for each in GROUPINGS if each == (by or "").strip().lower()), None)
    if by is not None and not grouping:
        raise typer.BadParameter(f"--by takes one of {', '.join(GROUPINGS)}.")
    filters = replace(filters, player=player)
    print_stats(paths, data, filters, grouping, as_json=as_json, as_csv=as_csv)
