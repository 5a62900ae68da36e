"""`sevenstud play`."""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from sevenstud.bots.registry import KINDS, NAMES, kind_of
from sevenstud.cli import flags
from sevenstud.cli.console.progress import compiling_announced
from sevenstud.rules import MAX_PLAYERS, MIN_PLAYERS
from sevenstud.stakes import Stakes


@flags.with_stakes
def play(
    stakes: Stakes,
    players: Annotated[
        int,
        typer.Option(
            metavar="N",
            min=MIN_PLAYERS,
            max=MAX_PLAYERS,
            help=f"You and the bots: {MIN_PLAYERS} to {MAX_PLAYERS}.",
        ),
    ] = 6,
    bots: Annotated[
        str,
        typer.Option(metavar="KIND,...", help=f"From easy to hard: {', '.join(NAMES)}."),
    ] = "rookie,shark,caller,rookie,shark",
    hands: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Stop after this many hands.")
    ] = None,
    seed: flags.Seed = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Add each hand to this .phhs file.")
    ] = None,
) -> None:
    """Play against bots in the terminal."""
    from sevenstud.cli.console.game import TerminalGame
    from sevenstud.history.writing import appending, check_holds_many

    kinds = bots.replace(",", " ").split() or [bots]
    with flags.as_usage_error():
        game = TerminalGame(stakes, players, kinds, seed)
        if save and hands != 1:
            check_holds_many(save)
    if save:
        game.hands_before, game.save = appending(save)
    playing = {kind_of(kind) for kind in kinds[: players - 1]} - game.stood_in_for
    with compiling_announced() if any(KINDS[kind].compiles for kind in playing) else nullcontext():
        game.run(hands)
