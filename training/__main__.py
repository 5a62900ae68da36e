"""`python -m training`: make the pro's weights, or try to beat them."""

import os
import sys
from dataclasses import replace
from itertools import product
from math import inf
from pathlib import Path
from typing import Annotated

import typer

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # before NumPy loads

from sevenstud.bots.pro.network import Network, load
from sevenstud.bots.pro.networks import FILES, LATE_FILES, WEIGHTS, networks_in
from sevenstud.encoding.states import setup_of
from sevenstud.errors import StudError
from sevenstud.rules import VARIANT_NAMES, Limit, VariantName
from training import recipe
from training.curve import draw_curve
from training.duels import duel, player_of
from training.exploiting import exploit as train_exploiter
from training.games import all_games, usual_game, usual_rules
from training.late_run import train_late
from training.released import released_pro
from training.run import Run
from training.saving import replacing
from training.searching import STARTS, best_rule_bot

Folder = Annotated[Path, typer.Argument(help="For checkpoints. A run goes on from its last one.")]
Weights = Annotated[
    Path, typer.Option(help="A folder of weights. Default: the pro's own.", show_default=False)
]
Steps = Annotated[
    int | None, typer.Option(min=2, help="Steps in each stage. Default: the recipe's.")
]
Hands = Annotated[int, typer.Option(min=1, help="Hands in each match that measures the result.")]
OneLimit = Annotated[bool | None, typer.Option("--no-limit/--fixed-limit", help="Default: both.")]
Games = Annotated[list[str] | None, typer.Option("--variant", help="Default: all three.")]

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


@app.command()
def train(
    folder: Folder,
    seed: Annotated[int, typer.Option(min=0)] = 1,
    steps: Steps = None,
    spots: Annotated[
        int | None, typer.Option(min=5, help="Spots to solve. Default: the recipe's.")
    ] = None,
    hands: Hands = 40_000,
    no_limit: OneLimit = None,
    start: Annotated[Path | None, typer.Option(help="A folder of weights to go on from.")] = None,
    skip: Annotated[list[str] | None, typer.Option(help="A stage to leave out.")] = None,
    jobs: Annotated[int, typer.Option(min=1, help="Processes that solve spots.")] = 1,
) -> None:
    """Make the pro's four files of weights in FOLDER."""
    if start and start.resolve() == folder.resolve():
        raise typer.BadParameter("The result would replace those weights. Choose another FOLDER.")
    if skip and not set(skip) <= {name for stages in recipe.STAGES.values() for name in stages}:
        raise typer.BadParameter(
            "The stages to skip are learning, hardening, finishing and sparring."
        )
    for limit in _limits(no_limit):
        stem, network = Path(FILES[limit]).stem, load(start / FILES[limit]) if start else None
        learner = None
        for name, usual in recipe.STAGES[limit].items():
            if name not in (skip or ()):
                settings = replace(usual, seed=seed, steps=steps or usual.steps)
                games = all_games(seed, limit=limit, heads_up=settings.heads_up)
                run = Run(
                    folder / f"{stem}-{name}", settings, games, start=network, critic_of=learner
                )
                network, learner = run.train(), run.learner
                draw_curve(run.folder, limit=limit, hands=hands)
        if not network:
            raise typer.BadParameter("With every stage left out, give the weights to --start from.")
        _save(network, folder / FILES[limit])
        late = [
            replace(each, seed=seed, steps=steps or each.steps, spots=spots or each.spots)
            for each in recipe.LATE[limit]
        ]
        late_network = train_late(folder / f"{stem}-late", late, limit, network, jobs)
        _save(late_network, folder / LATE_FILES[limit])


@app.command()
def exploit(
    folder: Folder,
    variant: VariantName = "high",
    no_limit: Annotated[bool, typer.Option("--no-limit")] = False,
    victim: Weights = WEIGHTS,
    steps: Steps = None,
    minutes: Annotated[float, typer.Option(help="Stop after this much processor time.")] = inf,
    hands: Hands = 300_000,
) -> None:
    """Train an exploiter against frozen weights, and print what it wins."""
    settings = replace(recipe.EXPLOITER, steps=steps or recipe.EXPLOITER.steps)
    limit = Limit.of(no_limit=no_limit)
    networks, game = networks_in(victim, limit), usual_game(variant, limit=limit)
    score, spent = train_exploiter(networks, game, folder, settings, minutes=minutes, hands=hands)
    print(f"After {spent:.1f} minutes it wins {score} {limit.bet_units} per 100 in {variant}.")


@app.command()
def search(
    variants: Games = None,
    stack: Annotated[
        list[int] | None,
        typer.Option(min=2, help="In bring-ins. Default: 20, 100, 1000 and 10000."),
    ] = None,
    victim: Weights = WEIGHTS,
    hands: Annotated[int, typer.Option(min=100, help="Hands in each search.")] = 240_000,
    seed: Annotated[int, typer.Option(min=0)] = 1,
    released: Annotated[bool, typer.Option(help="Search against the pro of release 0.2.")] = False,
) -> None:
    """Search a family of rule-based bots for those that win most from the pro in no limit."""
    limit = Limit.NO_LIMIT
    pro = released_pro(limit) if released else player_of(networks_in(victim, limit).chances)
    for variant, depth in product(_variants(variants), stack or (20, 100, 1000, 10_000)):
        rules, _ = usual_rules(variant, limit)
        game = setup_of(rules, [depth * rules.bring_in] * 2)
        for name, start in STARTS.items():
            bot, score = best_rule_bot(pro, game, start, hands, seed)
            print(f"{variant}, {depth:,} bring-ins, from {name}: {score}\n  {bot}", flush=True)


@app.command()
def compare(
    variants: Games = None,
    no_limit: OneLimit = None,
    weights: Weights = WEIGHTS,
    hands: Hands = 300_000,
) -> None:
    """Print what the pro wins from that of release 0.2. This needs git, and the history."""
    for limit, variant, players in product(_limits(no_limit), _variants(variants), (2, 6)):
        pro = player_of(networks_in(weights, limit).chances)
        game = usual_game(variant, limit=limit, players=players)
        score = duel(pro, released_pro(limit), game, hands, seed=1)
        print(f"{variant}, {players} players: {score} {limit.bet_units} per 100", flush=True)


def _limits(no_limit: bool | None) -> list[Limit]:
    return list(Limit) if no_limit is None else [Limit.of(no_limit=no_limit)]


def _variants(given: list[str] | None) -> list[VariantName]:
    if unknown := set(given or ()) - set(VARIANT_NAMES):
        raise typer.BadParameter(f"{unknown.pop()} is not one of {', '.join(VARIANT_NAMES)}.")
    return [name for name in VARIANT_NAMES if not given or name in given]


def _save(network: Network, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as file:
        network.save(file)


if __name__ == "__main__":
    try:
        app(prog_name="python -m training")
    except StudError as error:
        sys.exit(error.message)
