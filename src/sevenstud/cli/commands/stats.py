"""`sevenstud stats`."""

import csv
import json
import sys
from collections.abc import Iterable
from decimal import Decimal
from itertools import groupby, islice
from typing import TYPE_CHECKING, Annotated, Any

import typer
from rich.console import Console
from rich.table import Table
from rich.text import Text

from sevenstud.cli import flags
from sevenstud.cli.choosing import Sources, with_filters
from sevenstud.cli.console.terminal import open_console, safe
from sevenstud.engine.streets import STREETS
from sevenstud.engine.variants import VARIANTS
from sevenstud.rules import VariantName
from sevenstud.spreadsheets import as_text

if TYPE_CHECKING:
    from sevenstud.study.library.filters import Filters, Grouping

Row = dict[str, Any]
MOST_LISTED = 40
GROUPINGS: tuple["Grouping", ...] = "session", "month", "stakes", "variant", "site"
_RESULTS = ("hands", "net", "big_bets_per_100")
_NETS = {
    "net_adjusted": "without all-in luck",
    "net_showdown": "at showdowns",
    "net_no_showdown": "without a showdown",
}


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
    from sevenstud.study.library.hands import count
    from sevenstud.study.library.statistics import Statistics

    if as_json and as_csv:
        raise typer.BadParameter("Choose --json or --csv.")
    grouping = next((each for each in GROUPINGS if each == (by or "").strip().lower()), None)
    if by is not None and not grouping:
        raise typer.BadParameter(f"--by takes one of {', '.join(GROUPINGS)}.")
    with Hands(paths, data, filters, needs_text=False) as hands:
        add_luck(hands.db)
        # On a screen, everyone's sessions would bury his own.
        is_his = grouping and not (as_json or as_csv) and hands.contents.own_names
        chosen = hands.own_seats(player) if is_his else hands.select(player)
        hands.count(chosen)
        statistics, console = Statistics(chosen, grouping), open_console()
        if as_json:
            print('{"players": [', end="")
            for number, row in enumerate(statistics.rows()):
                print(", " if number else "", json.dumps(row), sep="", end="")
            print("]}")
        elif as_csv:
            _write_csv(statistics.rows(), grouping)
        elif grouping:
            _show_groups(console, statistics.rows(), grouping)
        elif player is not None:
            for row in statistics.rows():
                _show_player(console, row)
        elif len(statistics):
            _show_everyone(console, statistics.rows(), len(statistics))
        notes = [f"{hands.repeats:,} repeated, and counted once."] if hands.repeats else []
        if left_out := count(hands.db, "verified") - len(hands.select().verified().one_a_hand()):
            is_one = filters == type(filters)(variant=filters.variant)
            notes.append(f"{left_out:,} left out by {'--variant' if is_one else 'the filters'}.")
        hands.finish(*notes)


def _write_csv(rows: Iterable[Row], by: str | None) -> None:
    from sevenstud.study.rates import RATES, SPLIT_RATES
    from sevenstud.study.starting_hands import group_names

    def of_rates(rates: Iterable[str]) -> list[str]:
        return [f"{rate}_{part}" for rate in rates for part in ("count", "of", "rate")]

    def of_starts(variant: VariantName) -> list[str]:
        return [f"{kind}_{part}" for kind in group_names(variant) for part in _RESULTS]

    # Spreadsheets find a column by its place, so new ones go at the end.
    columns = ["name", "currency", "no_limit", *_RESULTS, "ci95_low", "ci95_high"]
    columns += [*of_rates(RATES), *of_starts("high"), "variant", *of_rates(SPLIT_RATES)]
    columns += [*of_starts("hilo"), *of_starts("razz"), *_NETS, *([by] if by else [])]
    writer = csv.DictWriter(
        sys.stdout, list(dict.fromkeys(columns)), extrasaction="ignore", lineterminator="\n"
    )
    writer.writeheader()
    for row in rows:
        low, high = row["ci95"] or (None, None)
        cells = row | {"name": as_text(safe(row["name"])), "ci95_low": low, "ci95_high": high}
        if by in ("site", "stakes"):  # A spreadsheet would take 1/2 for a date.
            cells[by] = as_text(safe(row[by]))
        groups = {rate: row[rate] for rate in (*RATES, *SPLIT_RATES)} | row["starting_hands"]
        for name, group in groups.items():
            cells |= {f"{name}_{part}": value for part, value in group.items()}
        writer.writerow(cells)


def _table(*headings: str) -> Table:
    table = Table(box=None, header_style="dim", pad_edge=False)
    for number, heading in enumerate(headings):
        table.add_column(heading, justify="right" if number else "left", overflow="fold")
    return table


def _rate(rate: Row) -> str:
    return f"{rate['rate']:.0%} of {rate['of']:,}" if rate["of"] else "-"


def _money(text: str, currency: str) -> str:
    net, symbol = Decimal(text), currency if len(currency) <= 3 else ""
    return f"{'-' if net < 0 else '+' if net else ''}{symbol}{abs(net):,f}"


def _results(row: Row, currency: str) -> list[str]:
    return [
        f"{row['hands']:,}",
        _money(row["net"], currency),
        f"{row['big_bets_per_100']:+.0f}",
        "{:+.0f} to {:+.0f}".format(*row["ci95"]) if row["ci95"] else "-",
    ]


def _game(row: Row) -> tuple[str, str]:
    """Name a row's kind of game, and the heading of its win rate."""
    is_fixed = not row["no_limit"]
    title = VARIANTS[row["variant"]].title
    game = f"{title}, {'fixed' if is_fixed else 'no'} limit, in {row['currency']}"
    return game, "Big bets/100" if is_fixed else "Bring-ins/100"


def _show_everyone(console: Console, rows: Iterable[Row], count: int) -> None:
    tables: dict[str, Table] = {}
    for row in islice(rows, MOST_LISTED):
        game, per_100 = _game(row)
        if game not in tables:
            tables[game] = _table("Player", "Hands", "Net", per_100, "95% interval", "Voluntary")
        cells = *_results(row, row["currency"]), _rate(row["voluntary"])
        tables[game].add_row(Text(safe(row["name"])), *cells)
    for game, table in tables.items():
        console.print(Text(game, "bold"), table, "", sep="\n")
    if count > MOST_LISTED:
        console.print(
            f"These are the {MOST_LISTED} most frequent of {count:,}. --csv has them all."
        )
    console.print("--player NAME shows one player in full.")


def _show_groups(console: Console, rows: Iterable[Row], by: str) -> None:
    for (name, game, per_100), own in groupby(rows, lambda row: (row["name"], *_game(row))):
        table = _table(by.title(), "Hands", "Net", per_100, "95% interval", "Without luck")
        for row in own:
            adjusted = _money(row["net_adjusted"], row["currency"])
            table.add_row(Text(safe(row[by])), *_results(row, row["currency"]), adjusted)
        console.print(Text(f"{safe(name)}. {game}", "bold"), table, "", sep="\n")


def _show_player(console: Console, row: Row) -> None:
    from sevenstud.study.rates import SPLIT_RATES

    game, per_100 = _game(row)
    results = _table("Starting hand", "Hands", "Net", per_100, "95% interval")
    results.add_row("all", *_results(row, row["currency"]), style="bold")
    for kind, start in row["starting_hands"].items():
        results.add_row(kind.replace("_", " "), *_results(start, row["currency"]))
    nets = _table("", "Net")
    for name, words in _NETS.items():
        nets.add_row(words, _money(row[name], row["currency"]))
    rates = _table("", "Rate")
    usual = "voluntary", "completions", "steals", "defence", "showdowns", "showdowns_won"
    for rate in (*usual, *(rate for rate in SPLIT_RATES if row[rate]["of"])):
        rates.add_row(rate.replace("_", " "), _rate(row[rate]))
    streets = _table("Street", "Aggression", "Folds")
    for street in STREETS.values():
        streets.add_row(street, _rate(row[f"aggression_{street}"]), _rate(row[f"folds_{street}"]))
    console.print(Text(f"{safe(row['name'])}. {game}", "bold"))
    for table in (results, nets, rates, streets):
        console.print(table)
        console.print()
