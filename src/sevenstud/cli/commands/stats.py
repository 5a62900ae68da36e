"""`sevenstud stats`."""

import json
from typing import TYPE_CHECKING, Annotated

import typer

from sevenstud.cli import flags
from sevenstud.cli.choosing import Sources, with_filters
from sevenstud.cli.console.terminal import open_console

if TYPE_CHECKING:
    from sevenstud.study.library.filters import Filters, Grouping

GROUPINGS: tuple["Grouping", ...] = "session", "month", "stakes", "variant", "site"


@with_filters
def stats(
    filters: "Filters",
    paths: Sources = None,
    player: Annotated[str | None, typer.Option(metavar="NAME", help="One player, in full.")] = None,
    by: Annotated[
        str | None, typer.Option(metavar="|".join(GROUPINGS), help="A row for each of these.")
    ] = None,
    as_json: flags.Json = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
    data: flags.Data = None,
) -> None:
    """Count how each player plays, and what he wins."""
    from sevenstud.cli.console.hands import Hands
    from sevenstud.cli.console.importing import add_luck
    from sevenstud.cli.console.stats_csv import write_csv
    from sevenstud.cli.console.stats_tables import show_everyone, show_groups, show_player
    from sevenstud.study.library.statistics import Statistics

    if as_json and as_csv:
        raise typer.BadParameter("Choose --json or --csv.")
    grouping = next((each for each in GROUPINGS if each == (by or "").strip().lower()), None)
    if by is not None and not grouping:
        raise typer.BadParameter(f"--by takes one of {', '.join(GROUPINGS)}.")
    with Hands(paths, data, filters, needs_text=False) as hands:
        add_luck(hands.db)
        # On a screen, everyone's sessions would bury his own.
        is_his = bool(grouping and not (as_json or as_csv) and hands.contents.own_names)
        is_his &= player is None
        chosen = hands.own_seats(None) if is_his else hands.select(player, in_rows=True)
        hands.count(chosen)
        statistics, console = Statistics(chosen, grouping), open_console()
        if as_json:
            print('{"players": [', end="")
            for number, row in enumerate(statistics.rows()):
                print(", " if number else "", json.dumps(row), sep="", end="")
            print("]}")
        elif as_csv:
            write_csv(statistics.rows(), grouping)
        elif grouping:
            show_groups(console, statistics.rows(), grouping)
        elif player is not None:
            for row in statistics.rows():
                show_player(console, row)
        elif len(statistics):
            own = [] if hands.files else hands.contents.own_names
            show_everyone(console, statistics.rows(), len(statistics), own)
        notes = hands.repeats_noted + hands.filters_noted(chosen, player, is_own=is_his)
        if grouping in ("session", "month") or filters.since or filters.until:
            notes += hands.zones_noted(chosen)
        hands.finish(*notes)
