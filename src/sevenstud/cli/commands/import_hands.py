"""`sevenstud import`."""

from typing import Annotated

import typer

from sevenstud.cli import flags
from sevenstud.cli.console.terminal import safe


def import_hands(
    paths: flags.Paths,
    data: flags.Data = None,
    watch: Annotated[
        bool, typer.Option("--watch", help="Keep running, and add new hands as they come.")
    ] = False,
) -> None:
    """Add files, folders and zip archives of hands to your library."""
    from sevenstud.cli.console.library import import_paths

    if missing := [path for path in paths if not path.exists()]:
        raise typer.BadParameter(safe(f"There is no {missing[0]}."))
    import_paths(paths, data, watch=watch)
