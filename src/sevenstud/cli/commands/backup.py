"""`sevenstud backup`."""

from pathlib import Path
from typing import Annotated

import typer

from sevenstud.cli import flags
from sevenstud.cli.console.terminal import safe


def backup(
    into: Annotated[
        Path, typer.Argument(metavar="[FOLDER]", help="Where to make the copy, in a new folder.")
    ] = Path(),
    data: flags.Data = None,
) -> None:
    """Copy all games, clubs and hand libraries, even while the server runs."""
    from sevenstud.server.storage.backup import back_up

    copy = back_up(flags.data_folder(data), into)
    print(safe(f"The backup is in {copy}"))
