"""The flags that choose among hands, which several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from sevenstud.cli import flags
from sevenstud.errors import StudError, quote
from sevenstud.stakes import parse_variant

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
    variant: Annotated[str | None, _flag("high|hilo|razz", "One game.")] = None,
    limit: Annotated[str | None, _flag("fixed|no", "Fixed limit, or no limit.")] = None,
    stakes: Annotated[str | None, _flag("SMALL/BIG", "In no limit, ANTE/BRING-IN.")] = None,
    site: Annotated[str | None, _flag("NAME", "Such as PokerStars.")] = None,
    tournament: Annotated[bool | None, _flag(None, "Only tournaments.", "--tournament")] = None,
    cash: Annotated[bool | None, _flag(None, "Only cash games.", "--cash")] = None,
    players: Annotated[str | None, _flag("N|N-M", "How many were dealt in.")] = None,
    opponent: Annotated[str | None, _flag("NAME", "With him at the table.")] = None,
    start: Annotated[str | None, _flag("HAND", "Ranks such as AA, or a group: big_pair.")] = None,
    street: Annotated[str | None, _flag("3-7|showdown", "He got at least so far.")] = None,
    min_pot: Annotated[str | None, _flag("BIG_BETS", "The smallest pot.")] = None,
    max_pot: Annotated[str | None, _flag("BIG_BETS", "The largest pot.")] = None,
    marked: Annotated[bool, _flag(None, "Those that you marked in Review.", "--marked")] = False,
) -> "Filters":
    from sevenstud.study.library import filters

    def read(text: str | None, parse: Callable[[str], Any]) -> Any:
        return None if text is None else parse(text)

    if tournament and cash:
        raise typer.BadParameter("Choose --tournament or --cash. With neither you get both.")
    with flags.as_usage_error():
        chosen = filters.Filters(
            since=read(since, filters.parse_day),
            until=read(until, filters.parse_day),
            variant=read(variant, parse_variant),
            no_limit=read(limit, _is_no_limit),
            stakes=read(stakes, filters.parse_stakes),
            site=site,
            tournament=False if cash else tournament or None,
            players=read(players, filters.parse_players),
            opponent=opponent,
            start=read(start, filters.parse_start),
            street=read(street, filters.parse_street),
            min_pot=read(min_pot, filters.parse_pot),
            max_pot=read(max_pot, filters.parse_pot),
            marked=marked,
        )
    if chosen.since and chosen.until and chosen.since > chosen.until:
        raise typer.BadParameter("--since is after --until.")
    return chosen


def _is_no_limit(text: str) -> bool:
    word = text.lower().replace("limit", "").strip(" -_")
    if word not in ("fixed", "fl", "no", "nl"):
        raise StudError("bad_filter", f"--limit takes fixed or no, not {quote(text)}.")
    return word.startswith("n")


with_filters = flags.in_place_of("filters", _filters)
