"""Players' statistics, for a screen."""

from collections.abc import Collection, Iterable
from decimal import Decimal
from itertools import groupby, islice
from typing import Any

from rich.console import Console
from rich.table import Table
from rich.text import Text

from sevenstud.cli.console.terminal import is_worth_showing, safe
from sevenstud.engine.streets import STREETS
from sevenstud.engine.variants import VARIANTS
from sevenstud.study.rates import SPLIT_RATES

Row = dict[str, Any]
MOST_LISTED = 40
NETS = {
    "net_adjusted": "without all-in luck",
    "net_showdown": "at showdowns",
    "net_no_showdown": "without a showdown",
}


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
    has_interval = is_worth_showing(row["ci95"], row["hands"])
    return [
        f"{row['hands']:,}",
        _money(row["net"], currency),
        f"{row['big_bets_per_100']:+.0f}",
        "{:+.0f} to {:+.0f}".format(*row["ci95"]) if has_interval else "too few hands",
    ]


def _game(row: Row) -> tuple[str, str]:
    """Name a row's kind of game, and the heading of its win rate."""
    is_fixed = not row["no_limit"]
    title = VARIANTS[row["variant"]].title
    game = f"{title}, {'fixed' if is_fixed else 'no'} limit, in {row['currency']}"
    return game, "Big bets/100" if is_fixed else "Bring-ins/100"


def show_everyone(console: Console, rows: Iterable[Row], count: int, own: Collection[str]) -> None:
    """`own` are the names of the library's owner."""
    tables: dict[str, Table] = {}
    for row in islice(rows, MOST_LISTED):
        game, per_100 = _game(row)
        if game not in tables:
            tables[game] = _table("Player", "Hands", "Net", per_100, "95% interval", "Voluntary")
        cells = *_results(row, row["currency"]), _rate(row["voluntary"])
        mark, style = (" (you)", "bold") if row["player"] in own else ("", "")
        tables[game].add_row(Text(safe(row["player"]) + mark), *cells, style=style)
    for game, table in tables.items():
        console.print(Text(game, "bold"), table, "", sep="\n")
    if count > MOST_LISTED:
        console.print(
            f"These are the {MOST_LISTED} most frequent of {count:,}. --csv has them all."
        )
    if len(own) > 1:
        console.print(f"You play under {len(own):,} names. `sevenstud library names` joins them.")
    console.print("--player NAME shows one player in full.")


def show_groups(console: Console, rows: Iterable[Row], by: str) -> None:
    for (name, game, per_100), own in groupby(rows, lambda row: (row["player"], *_game(row))):
        table = _table(by.title(), "Hands", "Net", per_100, "95% interval", "Without luck")
        for row in own:
            adjusted = _money(row["net_adjusted"], row["currency"])
            table.add_row(Text(safe(row[by])), *_results(row, row["currency"]), adjusted)
        console.print(Text(f"{safe(name)}. {game}", "bold"), table, "", sep="\n")


def show_player(console: Console, row: Row) -> None:
    game, per_100 = _game(row)
    results = _table("Starting hand", "Hands", "Net", per_100, "95% interval")
    results.add_row("all", *_results(row, row["currency"]), style="bold")
    for kind, start in row["starting_hands"].items():
        results.add_row(kind.replace("_", " "), *_results(start, row["currency"]))
    nets = _table("", "Net")
    for name, words in NETS.items():
        nets.add_row(words, _money(row[name], row["currency"]))
    rates = _table("", "Rate")
    usual = "voluntary", "completions", "steals", "defence", "showdowns", "showdowns_won"
    for rate in (*usual, *(rate for rate in SPLIT_RATES if row[rate]["of"])):
        rates.add_row(rate.replace("_", " "), _rate(row[rate]))
    streets = _table("Street", "Aggression", "Folds")
    for street in STREETS.values():
        streets.add_row(street, _rate(row[f"aggression_{street}"]), _rate(row[f"folds_{street}"]))
    console.print(Text(f"{safe(row['player'])}. {game}", "bold"))
    for table in (results, nets, rates, streets):
        console.print(table)
        console.print()
