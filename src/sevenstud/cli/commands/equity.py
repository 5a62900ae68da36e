"""`sevenstud equity`."""

import json
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer
from rich.table import Table
from rich.text import Text

from sevenstud.cli import flags
from sevenstud.cli.console.progress import ProgressBar, compiling_announced
from sevenstud.cli.console.terminal import complain, console, has_unicode, safe
from sevenstud.stakes import parse_variant

if TYPE_CHECKING:
    from sevenstud.equity import Equity, PlayerEquity

_NOTES = {
    "hilo": "Hi-lo, eight or better. High and Low count a shared half as won.",
    "razz": "Razz: the best low wins.",
}


def equity(
    hands: Annotated[
        list[str],
        typer.Argument(metavar="HAND...", help="Cards like AsAhKd, or ranges like '**Ks'."),
    ],
    variant: flags.Variant = "high",
    dead: Annotated[
        list[str] | None, typer.Option(metavar="CARDS", help="Folded cards; ?? for unseen ones.")
    ] = None,
    common: Annotated[str, typer.Option(metavar="CARD", help="The common card, if dealt.")] = "",
    trials: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Sample this many deals.")
    ] = None,
    seed: flags.Seed = None,
    threads: flags.Threads = None,
    as_json: flags.Json = False,
) -> None:
    """Work out the odds of 2 to 8 hands or ranges."""
    from sevenstud.equity import calculate
    from sevenstud.equity.range_syntax import RangeError

    try:
        with compiling_announced(), ProgressBar("deals") as progress:
            result = calculate(
                hands,
                variant=parse_variant(variant),
                dead=" ".join(dead or ()),
                common=common,
                trials=trials,
                seed=seed,
                threads=threads,
                progress=progress,
            )
    except RangeError as error:
        start = max(0, error.place - 40)
        complain(error.message)
        complain(error.text[start : start + 70])
        complain("^".rjust(error.place - start + 1))
        raise typer.Exit(1) from None
    if as_json:
        print(json.dumps(asdict(result)))
    else:
        _show(result)


def _outcomes(player: "PlayerEquity", deals: int) -> dict[str, float]:
    """The chances that stand beside his equity, by their headings."""
    if player.scoops is None or player.wins_high is None or player.wins_low is None:
        return {"Wins": player.wins / deals, "Ties": player.ties / deals}
    return {"Scoops": player.scoops, "High": player.wins_high, "Low": player.wins_low}


def _percent_or_dash(share: float | None) -> str:
    return f"{100 * share:.2f}" if share else "-"


def _show(result: "Equity") -> None:
    block = "█" if has_unicode() else "#"
    odds = Table(box=None, header_style="dim", pad_edge=False)
    odds.add_column("Hand", overflow="fold", max_width=24)
    has_ranges = any(player.holdings > 1 for player in result.players)
    if has_ranges:
        odds.add_column("Holdings", justify="right", no_wrap=True)
    for heading in (*_outcomes(result.players[0], result.deals), "Equity"):
        odds.add_column(heading, justify="right", no_wrap=True)
    odds.add_column(no_wrap=True, overflow="crop", style="green")
    kinds = Table(box=None, header_style="dim", pad_edge=False)
    kinds.add_column("Ends with (%)", no_wrap=True)
    for number, player in enumerate(result.players, 1):
        error = "" if result.exact else f" +/-{100 * player.error:.2f}"
        holdings = [f"{player.holdings:,}"] if has_ranges else []
        odds.add_row(
            Text(f"{number} {safe(player.hand)}"),
            *holdings,
            *[f"{chance:.2%}" for chance in _outcomes(player, result.deals).values()],
            Text(f"{player.equity:.2%}", "bold") + error,
            block * round(20 * player.equity),
        )
        kinds.add_column(str(number), justify="right")
    for kind in reversed(result.players[0].categories):
        shares = [player.categories[kind] for player in result.players]
        kinds.add_row(kind.replace("_", " "), *map(_percent_or_dash, shares))
    if result.players[0].makes_low is not None:
        made = [player.makes_low for player in result.players]
        kinds.add_row("a qualifying low", *map(_percent_or_dash, made))
    console.print(odds, "", kinds, "")
    if note := _NOTES.get(result.variant):
        console.print(note)
    if result.common_card:
        console.print("Everyone's last card is a common card.")
    if result.exact:
        console.print(f"Exact, over all {result.deals:,} deals.")
    else:
        console.print(f"Sampled from {result.deals:,} deals; +/- is one standard error.")
