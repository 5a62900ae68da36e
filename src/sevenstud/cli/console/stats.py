"""The work of `sevenstud stats`."""

from pathlib import Path

from sevenstud.cli.console.chosen import choose_seats, summarise
from sevenstud.cli.console.hands import StatusSummary, open_hands
from sevenstud.cli.console.importing import add_luck
from sevenstud.cli.console.stats_export import write_csv, write_json
from sevenstud.cli.console.stats_screen import show_everyone, show_groups, show_player
from sevenstud.study.library import layout
from sevenstud.study.library.contents import load
from sevenstud.study.library.filters import Filters, Grouping
from sevenstud.study.library.statistics import Statistics


def print_stats(
    paths: list[Path] | None,
    data: Path | None,
    filters: Filters,
    by: Grouping | None,
    *,
    as_json: bool,
    as_csv: bool,
) -> None:
    summary = StatusSummary(of_files=bool(paths))
    with open_hands(paths, data, summary) as db:
        add_luck(db)
        contents = load(db)
        # On a screen, everyone's sessions would bury his own.
        only_own = bool(by and not (as_json or as_csv) and contents.own)
        chosen = choose_seats(contents, filters, only_own=only_own, apart=True)
    rows = Statistics(chosen.seats, by)
    if as_json or as_csv:
        (write_json if as_json else write_csv)(rows, by)
    elif by:
        show_groups(rows, by)
    elif filters.player is not None:
        for row in rows:
            show_player(row)
    elif rows:
        show_everyone(rows, [] if paths else contents.own_names)
    kinds = chosen.seats.one_a_hand()["time_kind"].tolist()
    zoneless = kinds.count(layout.TIME_KINDS.index("as_written"))
    uses_times = by in ("session", "month") or filters.since or filters.until
    note = f"{zoneless:,} with no known time zone, taken as written."
    summarise(summary, chosen, filters, note if zoneless and uses_times else "")
