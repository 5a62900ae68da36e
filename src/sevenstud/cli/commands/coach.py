"""`sevenstud coach`."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from sevenstud.cli import flags
from sevenstud.cli.filter_flags import Sources, with_filters

if TYPE_CHECKING:
    from sevenstud.study.library.filters import Filters


@with_filters
def coach(
    filters: "Filters",
    paths: Sources = None,
    player: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Whose decisions to judge. Default: your own."),
    ] = None,
    jobs: flags.Jobs = None,
    dask: flags.Dask = None,
    as_json: flags.Json = False,
    data: flags.Data = None,
) -> None:
    """Grade a player's decisions: what he should have done, what it cost, and why."""
    from sevenstud.cli.console.coach import coach_hands

    coach_hands(paths, data, replace(filters, player=player), jobs, dask, as_json=as_json)
