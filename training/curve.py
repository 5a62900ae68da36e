"""The learning curve: how each checkpoint of a run does against its last."""

import csv
from pathlib import Path

from matplotlib.figure import Figure

from sevenstud.bots.pro.network import load
from sevenstud.rules import VARIANT_NAMES, Limit
from training.duels import alone, duel
from training.games import usual_game


def draw_curve(folder: Path, *, limit: Limit, hands: int) -> None:
    """Write curve.csv and curve.png, of heads-up matches at the default stakes."""
    *earlier, last = sorted(folder.glob("step-*.npz"))
    final, figure = alone(load(last)), Figure(figsize=(6.4, 3.6), layout="constrained")
    earlier = [path for number, path in enumerate(earlier, 1) if number < 3 or number % 3 == 1]
    steps = [int(path.stem.removeprefix("step-")) for path in earlier]
    axes = figure.subplots()
    with (folder / "curve.csv").open("w", encoding="utf-8", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["variant", "step", "per_100", "margin"])
        for variant in VARIANT_NAMES:
            game = usual_game(variant, limit=limit)
            scores = [duel(alone(load(path)), final, game, hands, seed=0) for path in earlier]
            for step, score in zip(steps, scores, strict=True):
                rows.writerow([variant, step, round(score.per_100, 2), round(score.margin, 2)])
            won, margins = [each.per_100 for each in scores], [each.margin for each in scores]
            axes.errorbar(steps, won, margins, label=variant, capsize=2)
    unit = limit.bet_units.capitalize()
    axes.set(xlabel="Step", ylabel=f"{unit} per 100, against the last step")
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(folder / "curve.png", dpi=100)
