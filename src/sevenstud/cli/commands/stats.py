"""`sevenstud stats`."""

import csv
import difflib
import json
import re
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
from sevenstud.cli.console.terminal import complain, open_console, safe
from sevenstud.engine.streets import STREETS

Row = dict[str, Any]
MOST_LISTED = 40
_RESULTS = ("hands", "net", "big_bets_per_100")


def stats(
    paths: flags.Paths,
    player: Annotated[str | None, typer.Option(metavar="NAME", help="One player, in full.")] = None,
    as_json: flags.Json = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
) -> None:
    """Count how each player plays, and what he wins."""
    from sevenstud.cli.console.importing import Import
    from sevenstud.study.statistics import Statistics

    if as_json and as_csv:
        raise typer.BadParameter("Choose --json or --csv.")
    hands, statistics = Import(paths), Statistics()
    for replay in hands.replays():
        statistics.add(replay)
    rows: Iterable[Row] = statistics.rows()
    if player is not None:
        names = {who.name for who in statistics.profiles}
        chosen = {player} & names or {n for n in names if n.casefold() == player.strip().casefold()}
        if not chosen:
            near = difflib.get_close_matches(player[:100], names)
            hint = f" Did you mean {' or '.join(near)}?" if near else ""
            complain(f"No verified hand has a player called {player[:100]}.{hint}")
            hands.finish()
            raise typer.Exit(1)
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
    repeats = [f"{statistics.repeats:,} repeated, and counted once."] if statistics.repeats else []
    hands.finish(*repeats)


def _write_csv(rows: Iterable[Row]) -> None:
    from sevenstud.study.statistics import RATES, STARTS

    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(
        ["name", "currency", "no_limit", *_RESULTS, "ci95_low", "ci95_high"]
        + [f"{rate}_{part}" for rate in RATES for part in ("count", "of", "rate")]
        + [f"{kind}_{part}" for kind in STARTS for part in _RESULTS]
    )
    for row in rows:
        starts = [row["starting_hands"].get(kind, {}) for kind in STARTS]
        writer.writerow(
            [
                _as_text(row["name"]),
                row["currency"],
                row["no_limit"],
                *(row[part] for part in _RESULTS),
            ]
            + list(row["ci95"] or (None, None))
            + [value for rate in RATES for value in row[rate].values()]
            + [start.get(part) for start in starts for part in _RESULTS]
        )


def _as_text(name: str) -> str:
    """A leading apostrophe stops a spreadsheet from taking a name for a formula or a number."""
    name = safe(name)
    is_value = re.fullmatch(r"\s*[=+\-@].*|[\d\s.,:/%$eE]*\d[\s%]*|true|false", name, re.IGNORECASE)
    return "'" + name if is_value else name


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
    game = f"{'Fixed' if is_fixed else 'No'} limit, in {row['currency']}"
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
    game, per_100 = _game(row)
    results = _table("Starting hand", "Hands", "Net", per_100, "95% interval")
    results.add_row("all", *_results(row, row["currency"]), style="bold")
    for kind, start in row["starting_hands"].items():
        results.add_row(kind.replace("_", " "), *_results(start, row["currency"]))
    rates = _table("", "Rate")
    for rate in ("voluntary", "completions", "steals", "defence", "showdowns", "showdowns_won"):
        rates.add_row(rate.replace("_", " "), _rate(row[rate]))
    streets = _table("Street", "Aggression", "Folds")
    for street in STREETS.values():
        streets.add_row(street, _rate(row[f"aggression_{street}"]), _rate(row[f"folds_{street}"]))
    console.print(Text(f"{safe(row['name'])}. {game}", "bold"))
    for table in (results, rates, streets):
        console.print(table)
        console.print()
