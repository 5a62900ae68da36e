"""Players' statistics, for a spreadsheet."""

import csv
import sys
from collections.abc import Iterable

from sevenstud.cli.console.stats_tables import NETS, Row
from sevenstud.cli.console.terminal import safe
from sevenstud.plumbing.spreadsheets import as_text
from sevenstud.rules import VariantName
from sevenstud.study.rates import RATES, SPLIT_RATES
from sevenstud.study.starting_hands import group_names

_RESULTS = ("hands", "net", "big_bets_per_100")


def write_csv(rows: Iterable[Row], by: str | None) -> None:
    def of_rates(rates: Iterable[str]) -> list[str]:
        return [f"{rate}_{part}" for rate in rates for part in ("count", "of", "rate")]

    def of_starts(variant: VariantName) -> list[str]:
        return [f"{kind}_{part}" for kind in group_names(variant) for part in _RESULTS]

    # Spreadsheets find a column by its place, so new ones go at the end.
    columns = ["name", "currency", "no_limit", *_RESULTS, "ci95_low", "ci95_high"]
    columns += [*of_rates(RATES), *of_starts("high"), "variant", *of_rates(SPLIT_RATES)]
    columns += [*of_starts("hilo"), *of_starts("razz"), *NETS, *([by] if by else []), "player"]
    writer = csv.DictWriter(
        sys.stdout, list(dict.fromkeys(columns)), extrasaction="ignore", lineterminator="\n"
    )
    writer.writeheader()
    for row in rows:
        low, high = row["ci95"] or (None, None)
        cells = row | {"ci95_low": low, "ci95_high": high}
        cells |= {column: as_text(safe(row[column])) for column in ("name", "player")}
        if by in ("site", "stakes"):  # A spreadsheet would take 1/2 for a date.
            cells[by] = as_text(safe(row[by]))
        groups = {rate: row[rate] for rate in (*RATES, *SPLIT_RATES)} | row["starting_hands"]
        for name, group in groups.items():
            cells |= {f"{name}_{part}": value for part, value in group.items()}
        writer.writerow(cells)
