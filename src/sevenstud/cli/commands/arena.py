"""`sevenstud arena`."""

import json
import os
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.table import Table
from rich.text import Text

from sevenstud.bots.registry import NAMES
from sevenstud.cli import flags
from sevenstud.cli.console.narration import describe_stakes
from sevenstud.cli.console.progress import ProgressBar
from sevenstud.cli.console.terminal import complain, open_console, safe
from sevenstud.engine.variants import variant_of
from sevenstud.errors import StudError, quote
from sevenstud.rules import FixedLimit
from sevenstud.stakes import DEFAULT_STAKES, Stakes

if TYPE_CHECKING:
    from sevenstud.arena import Match

PICTURES = (".png", ".svg", ".pdf")


def arena(
    bots: Annotated[
        list[str],
        typer.Argument(
            metavar="BOT...",
            help=f"{', '.join(NAMES)}, lbr, file.py:Class or module:Class.",
        ),
    ],
    hands: Annotated[int, typer.Option(min=1, help="Rounded up to whole deals.")] = 2000,
    seed: flags.Seed = None,
    jobs: Annotated[int | None, typer.Option(min=1, help="Default: all cores.")] = None,
    dask: Annotated[str | None, typer.Option(metavar="ADDRESS", help="A Dask scheduler.")] = None,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the hands.")] = None,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Chart the winnings: .png, .svg or .pdf.")
    ] = None,
    only_hand: Annotated[
        int | None, typer.Option(min=1, help="Play just this hand, to repeat a fault.")
    ] = None,
    as_json: flags.Json = False,
    stakes: flags.StakesText = DEFAULT_STAKES,
    no_limit: flags.NoLimitFlag = False,
    ante: flags.Ante = None,
    bring_in: flags.BringIn = None,
    stack: flags.Stack = None,
    cap: flags.Cap = "4",
    open_pair: flags.OpenPair = False,
    variant: flags.Variant = "high",
) -> None:
    """Measure 2 to 8 bots against each other, on duplicate deals."""
    from sevenstud.arena.duplicate import BotFault, play_hands
    from sevenstud.arena.match import plan_match, play_match

    game = flags.stakes_from(
        stakes,
        no_limit=no_limit,
        ante=ante,
        bring_in=bring_in,
        stack=stack,
        cap=cap,
        open_pair=open_pair,
        variant=variant,
    )
    with flags.as_usage_error():
        plan = plan_match(bots, game, seed, records=save is not None)
        if plot and (plot.suffix.lower() not in PICTURES or not plot.parent.is_dir()):
            kinds = ", ".join(PICTURES)
            raise StudError("bad_path", f"--plot takes a {kinds} file in a folder that exists.")
    try:
        if only_hand:
            play_hands(plan, range(only_hand, only_hand + 1))
            print(f"Hand {only_hand} of seed {plan.seed} was played without a fault.")
            return
        with _cluster(dask) as (executor, cores), ProgressBar("hands") as progress:
            match = play_match(plan, hands, jobs or cores, executor, save, progress)
    except BotFault as fault:
        for line in fault.details.splitlines() if only_hand else ():
            open_console(stderr=True).print(safe(line), style="dim", soft_wrap=True)
        complain(fault.message)
        complain(
            f"To repeat it with its traceback, add --seed {fault.seed} --only-hand {fault.hand}"
        )
        raise typer.Exit(1) from None
    if as_json:
        fields = ("bot", "big_bets_per_100", "ci95")
        standings = [{name: getattr(each, name) for name in fields} for each in match.standings]
        totals = {"hands": match.hands, "seed": match.seed, "big_bet": match.big_bet}
        print(json.dumps(totals | {"variant": game.rules.variant, "standings": standings}))
    else:
        _show(match, game)
    if plot:
        _draw(match, game, plot)


@contextmanager
def _cluster(address: str | None) -> Iterator[tuple[Executor | None, int]]:
    """Give the executor, if it is not the usual one, and how many cores there are."""
    if address is None:
        yield None, os.cpu_count() or 1
        return
    try:
        from distributed import Client
    except ImportError:
        raise StudError("no_extra", '--dask needs the dask extra: pip install ".[dask]"') from None
    try:
        client = Client(address, timeout=5)
    except (OSError, ValueError):
        raise StudError("no_cluster", f"No Dask scheduler answers at {quote(address)}.") from None
    with client:
        yield client.get_executor(pure=False), max(1, sum(client.nthreads().values()))


def _unit_name(stakes: Stakes) -> str:
    return "Big bets" if isinstance(stakes.rules, FixedLimit) else "Bring-ins"


def _show(match: "Match", stakes: Stakes) -> None:
    console, unit = open_console(), _unit_name(stakes)
    console.print(
        f"{match.hands:,} hands of {variant_of(stakes.rules).title}, "
        f"{describe_stakes(stakes.rules, stakes.unit)}, "
        f"stacks {stakes.unit.show(stakes.stack)}, seed {match.seed}",
        soft_wrap=True,
    )
    rows = Table("Bot", box=None, header_style="dim", pad_edge=False)
    for heading in (f"{unit} ({stakes.unit.show(match.big_bet)}) per 100 hands", "95% interval"):
        rows.add_column(heading, justify="right")
    for each in sorted(match.standings, key=lambda each: -each.big_bets_per_100):
        interval = "{:+.1f} to {:+.1f}".format(*each.ci95) if each.ci95 else "too few deals"
        rows.add_row(Text(safe(each.bot)), f"{each.big_bets_per_100:+.1f}", interval)
    console.print(rows)


def _draw(match: "Match", stakes: Stakes, path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8, 4.5), layout="constrained")
    axes = figure.subplots()
    lines = [axes.plot(*zip(*each.curve, strict=True))[0] for each in match.standings]
    for label in axes.legend(lines, [safe(each.bot) for each in match.standings]).get_texts():
        label.set_parse_math(False)
    axes.set(xlabel="Hands", ylabel=f"{_unit_name(stakes)} won")
    axes.grid(alpha=0.3)
    figure.savefig(path, dpi=120)
