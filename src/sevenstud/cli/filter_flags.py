"""The flags that choose among hands, which several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from sevenstud.cli import flags

if TYPE_CHECKING:
    from sevenstud.study.library.filters import Filters

Sources = Annotated[
    list[Path] | None,
    typer.Argument(
        metavar="[PATH]...", help="Files, folders or zip archives. Default: the library."
    ),
]


def _flag(metavar: str | None, about: str, *names: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=about, rich_help_panel="Filters")


def _filters(
    since: Annotated[str | None, _flag("DAY", "From this day on, such as 2026-03-31.")] = None,
    until: Annotated[str | None, _flag("DAY", "Up to the end of this day.")] = None,
    variant: Annotated[str | None, _flag("high|hilo|razz", "Stud high, hi-lo or razz.")] = None,
    limit: Annotated[str | None, _flag("fixed|no", "Fixed limit, or no limit.")] = None,
    stakes: Annotated[str | None, _flag("SMALL/BIG", "In no limit, ANTE/BRING-IN.")] = None,
    site: Annotated[str | None, _flag("NAME", "Such as PokerStars.")] = None,
    tournament: Annotated[bool | None, _flag(None, "Only tournaments.", "--tournament")] = None,
    cash: Annotated[bool | None, _flag(None, "Only cash games.", "--cash")] = None,
    players: Annotated[str | None, _flag("N|N-M", "How many were dealt in.")] = None,
    opponent: Annotated[str | None, _flag("NAME", "Hands with this player at the table.")] = None,
    start: Annotated[str | None, _flag("HAND", "Ranks such as AA, or a group: big_pair.")] = None,
    street: Annotated[str | None, _flag("3-7|showdown", "Played at least as far as this.")] = None,
    min_pot: Annotated[str | None, _flag("BIG_BETS", "The smallest pot.")] = None,
    max_pot: Annotated[str | None, _flag("BIG_BETS", "The largest pot.")] = None,
    marked: Annotated[bool, _flag(None, "Hands that you marked in Review.", "--marked")] = False,
) -> "Filters":
    typed = dict(locals())  # every flag, by its name
    from sevenstud.study.library.filters import parse_filters

    if tournament and cash:
        raise typer.BadParameter("Choose --tournament or --cash. With neither you get both.")
    typed["tournament"] = "true" if tournament else "false" if cash else None
    chosen = parse_filters(**typed, show="marked" if marked else None)
    if chosen.since and chosen.until and chosen.since > chosen.until:
        raise typer.BadParameter("--since is after --until.")
    return chosen


with_filters = flags.in_place_of("filters", _filters)
