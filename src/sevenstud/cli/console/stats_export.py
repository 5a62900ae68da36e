"""Players' statistics, for a program or a spreadsheet. The names here are promised.

`name` is as the site writes it, and `player` tells two of one name apart. `--by` adds a field of
its own name. Each rate has `count`, `of` and `rate`. `ci95` is given from two hands up.
"""

import csv
import json
import sys
from collections.abc import Iterable

from sevenstud.cli.console.terminal import safe
from sevenstud.plumbing.spreadsheets import as_text
from sevenstud.rules import VariantName
from sevenstud.study.library.layout import COUNTED
from sevenstud.study.library.statistics import Earnings, PlayerStats
from sevenstud.study.rates import SPLIT_RATES
from sevenstud.study.starting_hands import group_names

Fields = dict[str, object]
_RESULTS = "hands", "net", "big_bets_per_100"
_NETS = "net_adjusted", "net_showdown", "net_no_showdown"


def write_json(rows: Iterable[PlayerStats], by: str | None) -> None:
    print('{"players": [', end="")
    for number, row in enumerate(rows):
        print(", " if number else "", json.dumps(as_json(row, by)), sep="", end="")
    print("]}")


def as_json(row: PlayerStats, by: str | None) -> Fields:
    return _head(row, by) | _rates(row) | {"starting_hands": _starts(row)}


def write_csv(rows: Iterable[PlayerStats], by: str | None) -> None:
    def of_rates(rates: Iterable[str]) -> list[str]:
        return [f"{rate}_{part}" for rate in rates for part in ("count", "of", "rate")]

    def of_starts(variant: VariantName) -> list[str]:
        return [f"{kind}_{part}" for kind in group_names(variant) for part in _RESULTS]

    rates = [rate for rate in COUNTED if rate not in SPLIT_RATES]
    # Spreadsheets find a column by its place, so new ones go at the end.
    columns = ["name", "currency", "no_limit", *_RESULTS, "ci95_low", "ci95_high"]
    columns += [*of_rates(rates), *of_starts("high"), "variant", *of_rates(SPLIT_RATES)]
    columns += [*of_starts("hilo"), *of_starts("razz"), *_NETS, *([by] if by else []), "player"]
    writer = csv.DictWriter(
        sys.stdout, list(dict.fromkeys(columns)), extrasaction="ignore", lineterminator="\n"
    )
    writer.writeheader()
    for row in rows:
        low, high = row.earnings.ci95 or (None, None)
        cells = _head(row, by) | {"ci95_low": low, "ci95_high": high}
        cells |= {"name": as_text(safe(row.name)), "player": as_text(safe(row.player))}
        if by in ("site", "stakes"):  # A spreadsheet would take 1/2 for a date.
            cells[by] = as_text(safe(row.group))
        for name, group in (_rates(row) | _starts(row)).items():
            cells |= {f"{name}_{part}": value for part, value in group.items()}
        writer.writerow(cells)


def _head(row: PlayerStats, by: str | None) -> Fields:
    game, each = row.game, row.earnings
    head: Fields = {"name": row.name, "player": row.player, "currency": game.currency}
    head |= {"no_limit": game.limit.no_limit, "variant": game.variant}
    head |= {by: row.group} if by else {}
    nets = [f"{net:f}" for net in (each.adjusted, each.showdown, each.no_showdown)]
    return head | _results(each) | dict(zip(_NETS, nets, strict=True))


def _results(each: Earnings) -> Fields:
    values = each.hands, f"{each.net:f}", each.per_100, each.ci95
    return dict(zip((*_RESULTS, "ci95"), values, strict=True))


def _starts(row: PlayerStats) -> dict[str, Fields]:
    return {name: _results(each) for name, each in row.starting_hands.items()}


def _rates(row: PlayerStats) -> dict[str, Fields]:
    return {
        name: {"count": r.count, "of": r.of, "rate": r.count / r.of if r.of else None}
        for name, r in row.rates.items()
    }
