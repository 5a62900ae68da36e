"""Flags that several commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from sevenstud.cli.console.terminal import safe
from sevenstud.errors import StudError, quote
from sevenstud.stakes import Stakes, parse_stakes, parse_variant


def _stakes_flag(name: str, metavar: str | None, about: str) -> object:
    return typer.Option(name, metavar=metavar, help=about, rich_help_panel="Stakes")


StakesText = Annotated[
    str, _stakes_flag("--stakes", "SMALL/BIG", "Such as 20/40, '$0.10/$0.20' or '1,50 € / 4'.")
]
NoLimitFlag = Annotated[
    bool, _stakes_flag("--no-limit", None, "Bets of any size. --stakes then sets only the ante.")
]
Ante = Annotated[str | None, _stakes_flag("--ante", "AMOUNT", "Default: 1/4 of the small bet.")]
BringIn = Annotated[
    str | None,
    _stakes_flag("--bring-in", "AMOUNT", "Default: half the small bet; in no limit, two antes."),
]
Stack = Annotated[
    str | None,
    _stakes_flag("--stack", "AMOUNT", "Default: 25 big bets; in no limit, 100 bring-ins."),
]
Cap = Annotated[str, _stakes_flag("--cap", "N|none", "The most bets in a fixed-limit round.")]
OpenPair = Annotated[
    bool, _stakes_flag("--open-pair", None, "In high, a pair on fourth street allows the big bet.")
]
Variant = Annotated[
    str,
    typer.Option("--variant", metavar="high|hilo|razz", help="The game: stud high, hi-lo or razz."),
]
Seed = Annotated[int | None, typer.Option(metavar="N", help="The same seed gives the same result.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Paths = Annotated[
    list[Path], typer.Argument(metavar="PATH...", help="Files, folders or zip archives.")
]
Output = Annotated[
    Path,
    typer.Option(
        "--output", "-o", metavar="OUT.phhs", help="A new file, or this command's own earlier one."
    ),
]
Data = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="Where tables and hands are kept. Default: your data folder."),
]


def data_folder(chosen: Path | None) -> Path:
    from platformdirs import user_data_path

    return chosen or user_data_path("sevenstud", appauthor=False)


@contextmanager
def as_usage_error() -> Iterator[None]:
    """Report a refused flag as wrong usage, which is exit status 2."""
    try:
        yield
    except StudError as error:
        raise typer.BadParameter(safe(error.message)) from None


def stakes_from(
    text: str,
    *,
    no_limit: bool,
    ante: str | None,
    bring_in: str | None,
    stack: str | None,
    cap: str,
    open_pair: bool,
    variant: str,
) -> Stakes:
    with as_usage_error():
        cap = cap.strip().lower()
        if cap != "none" and not (cap.isdecimal() and len(cap) < 10):
            raise StudError("bad_rules", f"--cap takes a number or 'none', not {quote(cap)}.")
        return parse_stakes(
            text,
            no_limit=no_limit,
            ante=ante,
            bring_in=bring_in,
            stack=stack,
            cap=None if cap == "none" else int(cap),
            open_pair=open_pair,
            variant=parse_variant(variant),
        )
