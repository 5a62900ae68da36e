"""Flags that several commands share."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer
from platformdirs import user_data_path

from sevenstud.cli.console.terminal import safe
from sevenstud.errors import StudError, quote
from sevenstud.rules import Limit
from sevenstud.stakes import DEFAULT_STAKES, Stakes, parse_stakes, parse_variant

Variant = Annotated[
    str,
    typer.Option("--variant", metavar="high|hilo|razz", help="The game: stud high, hi-lo or razz."),
]
Seed = Annotated[int | None, typer.Option(metavar="N", help="The same seed gives the same result.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Jobs = Annotated[
    int | None,
    typer.Option(metavar="N", min=1, help="How many processes work. Default: all cores."),
]
Dask = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Use this Dask scheduler's workers.")
]
Threads = Annotated[
    int | None, typer.Option(metavar="N", min=1, help="How many to use. Default: all cores.")
]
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
    return chosen or user_data_path("sevenstud", appauthor=False)


@contextmanager
def as_usage_error() -> Iterator[None]:
    """Report a refused flag as wrong usage, which is exit status 2."""
    try:
        yield
    except StudError as error:
        raise typer.BadParameter(safe(error.message)) from None


Run = Callable[..., None]


def in_place_of(parameter: str, read: Callable[..., object]) -> Callable[[Run], Run]:
    """Give a command the flags of `read`, and pass it what `read` makes of them as `parameter`."""
    shared = inspect.signature(read).parameters

    def decorate(command: Run) -> Run:
        @wraps(command)
        def run(**values: Any) -> None:
            with as_usage_error():
                value = read(**{name: values.pop(name) for name in shared})
            command(**values, **{parameter: value})

        own = inspect.signature(command).parameters.values()
        every = [*[each for each in own if each.name != parameter], *shared.values()]
        run.__signature__ = inspect.Signature(every)  # type: ignore[attr-defined]
        run.__annotations__ = {each.name: each.annotation for each in every}
        return run

    return decorate


def _flag(name: str, metavar: str | None, about: str) -> object:
    return typer.Option(name, metavar=metavar, help=about, rich_help_panel="Stakes")


def _stakes(
    stakes: Annotated[
        str, _flag("--stakes", "SMALL/BIG", "Such as 20/40, '$0.10/$0.20' or '1,50 € / 4'.")
    ] = DEFAULT_STAKES,
    no_limit: Annotated[
        bool, _flag("--no-limit", None, "Bets of any size. --stakes then sets only the ante.")
    ] = False,
    ante: Annotated[str | None, _flag("--ante", "AMOUNT", "Default: 1/4 of the small bet.")] = None,
    bring_in: Annotated[
        str | None,
        _flag("--bring-in", "AMOUNT", "Default: half the small bet; in no limit, two antes."),
    ] = None,
    stack: Annotated[
        str | None, _flag("--stack", "AMOUNT", "Default: 25 big bets; in no limit, 100 bring-ins.")
    ] = None,
    cap: Annotated[str, _flag("--cap", "N|none", "The most bets in a fixed-limit round.")] = "4",
    open_pair: Annotated[
        bool, _flag("--open-pair", None, "In high, a pair on fourth street allows the big bet.")
    ] = False,
    variant: Variant = "high",
) -> Stakes:
    cap = cap.strip().lower()
    if cap != "none" and not (cap.isdecimal() and len(cap) < 10):
        raise StudError("bad_rules", f"--cap takes a number or 'none', not {quote(cap)}.")
    return parse_stakes(
        stakes,
        limit=Limit.of(no_limit=no_limit),
        ante=ante,
        bring_in=bring_in,
        stack=stack,
        cap=None if cap == "none" else int(cap),
        open_pair=open_pair,
        variant=parse_variant(variant),
    )


with_stakes = in_place_of("stakes", _stakes)
