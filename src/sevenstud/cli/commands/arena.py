"""`sevenstud arena`."""

import json
import os
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer
from rich.table import Table
from rich.text import Text

from sevenstud.arena.duplicate import BotFault, repeat_hand
from sevenstud.arena.match import MAKER, Match, play_match
from sevenstud.arena.plan import MatchPlan
from sevenstud.arena.scores import SESSION
from sevenstud.bots.registry import NAMES
from sevenstud.cli import flags
from sevenstud.cli.console.narration import describe_stakes
from sevenstud.cli.console.progress import ProgressBar
from sevenstud.cli.console.terminal import complain, console, print_traceback, safe, tell
from sevenstud.cli.console.workers import workers
from sevenstud.cli.paths import bot_named
from sevenstud.engine.variants import variant_of
from sevenstud.errors import StudError
from sevenstud.plumbing.outputs import check_replaceable, replacing
from sevenstud.stakes import Stakes

PICTURES = (".png", ".svg", ".pdf")


@flags.with_stakes
def arena(
    stakes: Stakes,
    bots: Annotated[
        list[str],
        typer.Argument(
            metavar="BOT...",
            help=f"{', '.join(NAMES)}, lbr, file.py:Class or module:Class.",
        ),
    ],
    hands: Annotated[
        int,
        typer.Option(metavar="N", min=1, help="How many hands to play, rounded up to whole deals."),
    ] = 2000,
    seed: flags.Seed = None,
    session: Annotated[
        int,
        typer.Option(
            metavar="DEALS",
            min=1,
            help="How many deals a bot plays before a new instance replaces it.",
        ),
    ] = SESSION,
    jobs: flags.Jobs = None,
    dask: flags.Dask = None,
    save: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Save the hands as PHH. Only a file that the arena wrote is replaced.",
        ),
    ] = None,
    plot: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Chart the winnings as .png, .svg or .pdf. This needs Matplotlib.",
        ),
    ] = None,
    only_hand: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Play just this hand, to repeat a fault.")
    ] = None,
    as_json: flags.Json = False,
) -> None:
    """Measure 2 to 8 bots against each other, on duplicate deals."""
    with flags.as_usage_error():
        named = [bot_named(bot) for bot in bots]
        plan = MatchPlan(named, stakes.rules, stakes.unit, stakes.stack, seed, session)
        if plot and (plot.suffix.lower() not in PICTURES or not plot.parent.is_dir()):
            kinds = ", ".join(PICTURES)
            raise StudError("bad_path", f"--plot takes a {kinds} file in a folder that exists.")
        if plot and save and os.path.realpath(plot) == os.path.realpath(save):
            raise StudError("bad_path", "--save and --plot need a file each.")
    if plot and not find_spec("matplotlib"):
        raise StudError("no_extra", "--plot needs Matplotlib: pip install matplotlib")
    for output in filter(None, (save, plot)):
        check_replaceable(output, MAKER)
    try:
        if only_hand:
            repeat_hand(plan, only_hand)
            print(f"Hand {only_hand} of seed {plan.seed} was played without a fault.")
            return
        jobs, cluster = workers(jobs, dask)
        with ProgressBar("hands") as progress:
            match = play_match(plan, hands, jobs=jobs, on=cluster, save=save, progress=progress)
    except BotFault as fault:
        if only_hand:
            print_traceback(fault.details)
        complain(fault.message)
        if not only_hand:
            complain(
                f"To repeat it with its traceback, add --seed {fault.seed} --only-hand {fault.hand}"
            )
        raise typer.Exit(1) from None
    if as_json:
        fields = ("bot", "big_bets_per_100", "ci95", "too_few_hands")
        standings = [{name: getattr(each, name) for name in fields} for each in match.standings]
        totals = {"hands": match.hands, "seed": match.seed, "big_bet": match.big_bet}
        print(json.dumps(totals | {"variant": stakes.rules.variant, "standings": standings}))
    else:
        _show(match, stakes, session)
    if plot:
        _draw(match, stakes, plot)


def _show(match: Match, stakes: Stakes, session: int) -> None:
    unit = stakes.rules.limit.bet_units.capitalize()
    tell(
        f"{match.hands:,} hands of {variant_of(stakes.rules).title}, "
        f"{describe_stakes(stakes.rules, stakes.unit)}, "
        f"stacks {stakes.unit.show(stakes.stack)}, seed {match.seed}"
    )
    rows = Table("Bot", box=None, header_style="dim", pad_edge=False)
    for heading in (f"{unit} ({stakes.unit.show(match.big_bet)}) per 100 hands", "95% interval"):
        rows.add_column(heading, justify="right")
    for each in sorted(match.standings, key=lambda each: -each.big_bets_per_100):
        interval = "{:+.1f} to {:+.1f}".format(*each.ci95) if each.ci95 else "too few deals"
        rows.add_row(Text(safe(each.bot)), f"{each.big_bets_per_100:+.1f}", interval)
    console.print(rows)
    if session > SESSION and match.standings[0].ci95 is None:
        least = 2 * session * len(match.standings)
        tell(f"An interval takes two sessions: {least:,} hands or more.")
    elif any(each.too_few_hands for each in match.standings):
        tell(
            "Too few hands for these stakes and stacks: a big pot that did not come up could "
            "change the result. The intervals allow for that."
        )


def _draw(match: Match, stakes: Stakes, path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8, 4.5), layout="constrained")
    axes = figure.subplots()
    lines = [axes.plot(*zip(*each.curve, strict=True))[0] for each in match.standings]
    for label in axes.legend(lines, [safe(each.bot) for each in match.standings]).get_texts():
        label.set_parse_math(False)
    axes.set(xlabel="Hands", ylabel=f"{stakes.rules.limit.bet_units.capitalize()} won")
    axes.grid(alpha=0.3)
    with replacing(path, MAKER) as stream:
        figure.savefig(stream, format=path.suffix[1:].lower(), dpi=120)
