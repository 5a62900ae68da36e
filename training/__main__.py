"""`python -m training`: make the pro's weights, or try to exploit them."""

import os
import shutil
import sys
from dataclasses import replace
from math import inf
from pathlib import Path
from typing import Annotated

import typer

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # before NumPy loads

from sevenstud.bots.pro import FILES, WEIGHTS
from sevenstud.bots.pro.network import load
from sevenstud.errors import StudError
from sevenstud.rules import Limit, VariantName
from training import recipe
from training.curve import draw_curve
from training.exploiting import exploit as train_exploiter
from training.games import all_games
from training.run import Run

Folder = Annotated[Path, typer.Argument(help="For checkpoints. A run goes on from its last one.")]
Steps = Annotated[int | None, typer.Option(min=2, help="In each stage. Default: the recipe's.")]
Hands = Annotated[int, typer.Option(min=1, help="In each match that measures the result.")]

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


@app.command()
def train(
    folder: Folder,
    seed: Annotated[int, typer.Option(min=0)] = 1,
    steps: Steps = None,
    hands: Hands = 40_000,
    no_limit: Annotated[
        bool | None, typer.Option("--no-limit/--fixed-limit", help="Train only this network.")
    ] = None,
    finish: Annotated[
        Path | None,
        typer.Option(help="A folder of weights, from which to run only the last stage."),
    ] = None,
) -> None:
    """Make fixed-limit.npz and no-limit.npz in FOLDER."""
    if finish and finish.resolve() == folder.resolve():
        raise typer.BadParameter("The result would replace those weights. Choose another FOLDER.")
    for limit in Limit if no_limit is None else [Limit.of(no_limit=no_limit)]:
        result, stages = folder / FILES[limit], list(recipe.STAGES[limit].items())
        network = load(finish / result.name) if finish else None
        for name, usual in stages[-1:] if finish else stages:
            settings = replace(usual, seed=seed, steps=steps or usual.steps)
            games = all_games(seed, limit=limit, heads_up=settings.heads_up)
            run = Run(folder / f"{result.stem}-{name}", settings, games, start=network)
            network = run.train()
            draw_curve(run.folder, limit=limit, hands=hands)
        shutil.copyfile(max(run.folder.glob("step-*.npz")), result)


@app.command()
def exploit(
    folder: Folder,
    variant: VariantName = "high",
    victim: Annotated[Path, typer.Option(help="Fixed-limit weights.")] = WEIGHTS
    / FILES[Limit.FIXED_LIMIT],
    steps: Steps = None,
    minutes: Annotated[float, typer.Option(help="Of processor time, after which to stop.")] = inf,
    hands: Hands = 300_000,
) -> None:
    """Train an exploiter against frozen weights, and print what it wins."""
    settings = replace(recipe.EXPLOITER, steps=steps or recipe.EXPLOITER.steps)
    score, spent = train_exploiter(
        load(victim), variant, folder, settings, minutes=minutes, hands=hands
    )
    print(f"After {spent:.1f} minutes the exploiter wins {score} big bets per 100 in {variant}.")


if __name__ == "__main__":
    try:
        app(prog_name="python -m training")
    except StudError as error:
        sys.exit(error.message)
