"""Players' statistics, for a screen."""

from collections.abc import Collection
from decimal import Decimal
from itertools import groupby, islice

from rich.table import Table
from rich.text import Text

from sevenstud.cli.console.terminal import console, is_worth_showing, safe
from sevenstud.engine.streets import STREETS
from sevenstud.engine.variants import VARIANTS
from sevenstud.study.library.layout import GameKind
from sevenstud.study.library.statistics import Earnings, PlayerStats, Statistics
from sevenstud.study.rates import SPLIT_RATES, Rate

MOST_LISTED = 40


def show_everyone(rows: Statistics, own: Collection[str]) -> None:
    """`own` are the names of the library's owner."""
    grids: dict[str, Table] = {}
    for row in islice(rows, MOST_LISTED):
        grid = grids.setdefault(_title(row.game), _results_grid("Player", row.game, "Voluntary"))
        cells = *_results(row.earnings, row.game), _rate(row.rates["voluntary"])
        mark, style = (" (you)", "bold") if row.player in own else ("", "")
        grid.add_row(Text(safe(row.player) + mark), *cells, style=style)
    for title, grid in grids.items():
        console.print(Text(title, "bold"), grid, "", sep="\n")
    if (count := len(rows)) > MOST_LISTED:
        console.print(
            f"These are the {MOST_LISTED} most frequent of {count:,}. --csv has them all."
        )
    if len(own) > 1:
        console.print(f"You play under {len(own):,} names. `sevenstud library names` joins them.")
    console.print("--player NAME shows one player in full.")


def show_groups(rows: Statistics, by: str) -> None:
    for heading, grouped in groupby(rows, lambda row: (row.player, _title(row.game))):
        own = list(grouped)
        grid = _results_grid(by.title(), own[0].game, "Without luck")
        for row in own:
            adjusted = _money(row.earnings.adjusted, row.game)
            grid.add_row(Text(safe(row.group)), *_results(row.earnings, row.game), adjusted)
        console.print(Text(safe(". ".join(heading)), "bold"), grid, "", sep="\n")


def show_player(row: PlayerStats) -> None:
    game, earnings = row.game, row.earnings
    results = _results_grid("Starting hand", game)
    results.add_row("all", *_results(earnings, game), style="bold")
    for kind, start in row.starting_hands.items():
        results.add_row(kind.replace("_", " "), *_results(start, game))
    nets = _grid("", "Net")
    nets.add_row("without all-in luck", _money(earnings.adjusted, game))
    nets.add_row("at showdowns", _money(earnings.showdown, game))
    nets.add_row("without a showdown", _money(earnings.no_showdown, game))
    rates = _grid("", "Rate")
    usual = "voluntary", "completions", "steals", "defence", "showdowns", "showdowns_won"
    for name in (*usual, *[name for name in SPLIT_RATES if row.rates[name].of]):
        rates.add_row(name.replace("_", " "), _rate(row.rates[name]))
    streets = _grid("Street", "Aggression", "Folds")
    for street in STREETS.values():
        aggression, folds = row.rates[f"aggression_{street}"], row.rates[f"folds_{street}"]
        streets.add_row(street, _rate(aggression), _rate(folds))
    console.print(Text(f"{safe(row.player)}. {_title(game)}", "bold"))
    for grid in (results, nets, rates, streets):
        console.print(grid)
        console.print()


def _title(game: GameKind) -> str:
    return f"{VARIANTS[game.variant].title}, {game.limit.words}, in {game.currency}"


def _grid(*headings: str) -> Table:
    grid = Table(box=None, header_style="dim", pad_edge=False)
    for number, heading in enumerate(headings):
        grid.add_column(heading, justify="right" if number else "left", overflow="fold")
    return grid


def _results_grid(first: str, game: GameKind, *more: str) -> Table:
    per_100 = f"{game.limit.bet_units.capitalize()}/100"
    return _grid(first, "Hands", "Net", per_100, "95% interval", *more)


def _results(each: Earnings, game: GameKind) -> list[str]:
    interval = "too few hands"
    if each.ci95 and is_worth_showing(each.ci95, each.hands):
        interval = "{:+.0f} to {:+.0f}".format(*each.ci95)
    return [f"{each.hands:,}", _money(each.net, game), f"{each.per_100:+.0f}", interval]


def _money(net: Decimal, game: GameKind) -> str:
    symbol = game.currency if len(game.currency) <= 3 else ""
    return f"{'-' if net < 0 else '+' if net else ''}{symbol}{abs(net):,f}"


def _rate(rate: Rate) -> str:
    return f"{rate.count / rate.of:.0%} of {rate.of:,}" if rate.of else "-"
