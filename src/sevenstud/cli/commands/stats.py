"""`sevenstud stats`."""

import csv
import json
import sys
from collections.abc import Iterable
from decimal import Decimal
from itertools import islice
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.table import Table
from rich.text import Text

from sevenstud.cli import flags
from sevenstud.cli.console.terminal import open_console, safe
from sevenstud.engine.streets import STREETS
from sevenstud.engine.variants import VARIANTS
from sevenstud.rules import VariantName
from sevenstud.spreadsheets import as_text
from sevenstud.stakes import parse_variant

Row = dict[str, Any]
MOST_LISTED = 40
_RESULTS = ("hands", "net", "big_bets_per_100")


def stats(
    paths: flags.Paths,
    player: Annotated[str | None, typer.Option(metavar="NAME", help="One player, in full.")] = None,
    variant: Annotated[
        str | None, typer.Option(metavar="high|hilo|razz", help="Only the hands of one game.")
    ] = None,
    as_json: flags.Json = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
) -> None:
    """Count how each player plays, and what he wins."""
    from sevenstud.cli.console.importing import Import
    from sevenstud.study.statistics import Statistics

    if as_json and as_csv:
        raise typer.BadParameter("Choose --json or --csv.")
    with flags.as_usage_error():
        wanted = None if variant is None else parse_variant(variant)
    hands, statistics = Import(paths), Statistics(wanted)
    for replay in hands.replays():
        statistics.add(replay)
    kind_of_hand = f"hand of {VARIANTS[wanted].title}" if wanted else "hand"
    rows: Iterable[Row] = statistics.rows()
    if player is not None:
        names = {who.name for who in statistics.profiles}
        chosen = hands.players_called(player, names, kind_of_hand)
        rows = [row for row in rows if row["name"] in chosen]

    if as_json:
        print('{"players": [', end="")
        for number, row in enumerate(rows):
            print(", " if number else "", json.dumps(row), sep="", end="")
        print("]}")
    elif as_csv:
        _write_csv(rows)
    elif player is not None:
        for row in rows:
            _show_player(open_console(), row)
    elif statistics.profiles:
        _show_everyone(open_console(), rows, len(statistics.profiles))
    notes = [f"{statistics.repeats:,} repeated, and counted once."] if statistics.repeats else []
    if statistics.left_out:
        notes.append(f"{statistics.left_out:,} left out by --variant.")
    hands.finish(*notes)


def _write_csv(rows: Iterable[Row]) -> None:
    from sevenstud.study.starting_hands import group_names
    from sevenstud.study.statistics import RATES, SPLIT_RATES

    def of_rates(rates: Iterable[str]) -> list[str]:
        return [f"{rate}_{part}" for rate in rates for part in ("count", "of", "rate")]

    def of_starts(variant: VariantName) -> list[str]:
        return [f"{kind}_{part}" for kind in group_names(variant) for part in _RESULTS]

    # Spreadsheets find a column by its place, so new ones go at the end.
    columns = ["name", "currency", "no_limit", *_RESULTS, "ci95_low", "ci95_high"]
    columns += [*of_rates(RATES), *of_starts("high"), "variant", *of_rates(SPLIT_RATES)]
    columns += [*of_starts("hilo"), *of_starts("razz")]
    writer = csv.DictWriter(
        sys.stdout, list(dict.fromkeys(columns)), extrasaction="ignore", lineterminator="\n"
    )
    writer.writeheader()
    for row in rows:
        low, high = row["ci95"] or (None, None)
        cells = row | {"name": as_text(safe(row["name"])), "ci95_low": low, "ci95_high": high}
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


def _results(row: Row, currency: str) -> list[str]:
    net = Decimal(row["net"])
    symbol = currency if len(currency) <= 3 else ""
    return [
        f"{row['hands']:,}",
        f"{'-' if net < 0 else '+' if net else ''}{symbol}{abs(net):,f}",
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


def _show_player(console: Console, row: Row) -> None:
    from sevenstud.study.statistics import SPLIT_RATES

    game, per_100 = _game(row)
    results = _table("Starting hand", "Hands", "Net", per_100, "95% interval")
    results.add_row("all", *_results(row, row["currency"]), style="bold")
    for kind, start in row["starting_hands"].items():
        results.add_row(kind.replace("_", " "), *_results(start, row["currency"]))
    rates = _table("", "Rate")
    usual = "voluntary", "completions", "steals", "defence", "showdowns", "showdowns_won"
    for rate in (*usual, *(rate for rate in SPLIT_RATES if row[rate]["of"])):
        rates.add_row(rate.replace("_", " "), _rate(row[rate]))
    streets = _table("Street", "Aggression", "Folds")
    for street in STREETS.values():
        streets.add_row(street, _rate(row[f"aggression_{street}"]), _rate(row[f"folds_{street}"]))
    console.print(Text(f"{safe(row['name'])}. {game}", "bold"))
    for table in (results, rates, streets):
        console.print(table)
        console.print()
