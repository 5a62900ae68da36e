"""`sevenstud library`, which looks after what `import` has added."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from sevenstud.cli import flags
from sevenstud.cli.filter_flags import with_filters

if TYPE_CHECKING:
    from sevenstud.study.library.filters import Filters

Player = Annotated[str | None, typer.Option(metavar="NAME", help="Only the hands that he played.")]


@with_filters
def export(
    filters: "Filters", output: flags.Output, player: Player = None, data: flags.Data = None
) -> None:
    """Save hands as one PHH file, with their notes and marks."""
    from sevenstud.cli.console.library import export_hands

    export_hands(data, replace(filters, player=player), output)


@with_filters
def remove(
    filters: "Filters",
    player: Player = None,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    data: flags.Data = None,
) -> None:
    """Remove hands, with their notes and grades. Your files stay."""
    from sevenstud.cli.console.library import remove_hands

    remove_hands(data, replace(filters, player=player), asks_first=not yes)


def names(
    join: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[NAME]...", help="Count these, and any joined before, as one player."
        ),
    ] = None,
    part: Annotated[bool, typer.Option("--part", help="Undo all joins.")] = False,
    data: flags.Data = None,
) -> None:
    """List the names that you play under, or join them into the first."""
    from sevenstud.cli.console.library import list_names

    if join and part:
        raise typer.BadParameter("--part undoes all joins, so it takes no names.")
    list_names(data, join or [], part=part)


def reread(data: flags.Data = None) -> None:
    """Read every hand again from its own text. After an upgrade the library does so itself."""
    from sevenstud.cli.console.library import reread_hands

    reread_hands(data)
