"""What an exact best response wins from any strategy on the late streets, heads-up.

Two pros play 60,000 hands, and the spots are drawn from those in proportion to their pots. Every
hand dealt is counted, even if it ended early. Each spot is worked out over every holding, so the
interval comes only from the choice of spots. In no limit the strategy plays sixth street in both
seats, and on seventh the response bets only the minimum, the pot or all-in.

docs/programmers/pro.md has the results, and `--help` the flags.
"""

import os
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import hypot
from multiprocessing import get_context
from random import Random
from typing import Annotated

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # before NumPy loads

import numpy as np
import typer
from late_spots import Spots, late_spots

from sevenstud import Action, Deck, Hand
from sevenstud.bots.loading import maker_of
from sevenstud.bots.pro import Pro
from sevenstud.bots.range_tracker import ANY_TWO, RangeTracker, moves_by
from sevenstud.encoding.holdings import WeightedHoldings
from sevenstud.engine.actions import drawn_move
from sevenstud.engine.faces import down_cards
from sevenstud.plumbing.intervals import Mean
from sevenstud.rules import VARIANT_NAMES, Limit, Seat
from sevenstud.solver import ALL_IN, Strategy
from sevenstud.solver.best_response import PlayedOut
from sevenstud.solver.position import Position, is_solvable
from sevenstud.solver.sizing import Sizing
from sevenstud.stakes import parse_stakes

SIZES = 1e-9, 1, ALL_IN  # the least, the pot and all
Ranges = dict[Seat, WeightedHoldings]
Figures = dict[str, float]  # as shares of the spot's pot, and the mean of the two seats

WINS = "a best response wins"
ARRIVALS = {
    "with any cards, beyond what it wins from the pro": lambda hand, seat: any_cards(hand),
    "with the cards that the pro folds, likewise": lambda hand, seat: folded_cards(hand, seat),
}


def any_cards(hand: Hand) -> WeightedHoldings:
    return ANY_TWO.fitted(hand.view(None).seen, 2)


def folded_cards(hand: Hand, seat: Seat) -> WeightedHoldings | None:
    """Weigh each holding by the chance that the pro would have folded it on the way here.

    Return None if that comes to under ten holdings. Nobody then arrives so, and nothing is won.
    """
    cards, staying = any_cards(hand).cards, 1.0
    for then, _ in moves_by(hand.view(None), seat):
        staying *= 1 - Pro().chances_by_holding(then, cards).get(
            Action.fold(), np.zeros(len(cards))
        )
    return any_cards(hand).times(1 - staying) if np.sum(1 - staying) > 10 else None


def played_to_seventh(strategy: Strategy, hand: Hand, deck: Deck, ranges: Ranges) -> Hand:
    """Let it play sixth street in both seats, and follow its `ranges`."""
    rng = Random(str(hand.view(None).seen))
    while hand.options and hand.street == 6:
        view = hand.view(seat := hand.to_act)
        holdings = np.array([down_cards(view.seats[seat].cards), *ranges[seat].cards])
        chances = strategy.chances_by_holding(view, holdings)
        move = drawn_move({move: each[0] for move, each in chances.items()}, rng)
        ranges[seat], hand = ranges[seat].times(chances[move][1:]), deck.deal(hand.act(move))
    return hand


def figures(name: str, beside_pro: bool, spot: tuple[Hand, Deck]) -> Figures:
    (hand, deck), strategy, pro = spot, maker_of(name)(), Pro()
    ranges = RangeTracker(pro, exact=True).ranges(hand.view(None), hand.live)
    found = {WINS: 0.0}
    if beside_pro:
        found |= beside_the_pro(strategy, hand, ranges)
    if hand.rules.limit.no_limit:
        hand = played_to_seventh(strategy, hand, deck, ranges)
        ranges = {seat: held.fitted(hand.view(None).seen, 3) for seat, held in ranges.items()}
    if is_solvable(view := hand.view(None)):
        position, sizing = Position.of(view), Sizing.of(view.street, SIZES, None)
        for seat, other in (view.live, view.live[::-1]):
            gain = PlayedOut(position, {other: strategy}, ranges, sizing).gain(seat, ranges)
            found[WINS] += gain / 2 - view.pot / 4
    return {figure: chips / spot[0].view(None).pot for figure, chips in found.items()}


def beside_the_pro(strategy: Strategy, hand: Hand, ranges: Ranges) -> Figures:
    """In no limit the response has the solver's usual sizes here, since it plays both streets."""
    position, pro, sizing = Position.of(hand.view(None)), Pro(), Sizing.of(6, None, None)
    found = dict.fromkeys([*ARRIVALS, "it wins from the pro"], 0.0)
    for seat, other in (position.seats, position.seats[::-1]):
        trees = [PlayedOut(position, {other: each}, ranges, sizing) for each in (strategy, pro)]
        for figure, cards_of in ARRIVALS.items():
            if held := cards_of(hand, seat):
                from_it, from_pro = (tree.gain(seat, ranges | {seat: held}) for tree in trees)
                found[figure] += (from_it - from_pro) / 2
        gain = PlayedOut(position, {seat: strategy, other: pro}, ranges).gain(seat, ranges)
        found["it wins from the pro"] += gain / 2 - position.view.pot / 4
    return found


def report(spots: Spots, measure: Callable[[tuple[Hand, Deck]], Figures], jobs: int) -> None:
    means: dict[str, Mean] = {}
    with ProcessPoolExecutor(jobs, get_context("spawn")) as pool:
        for found in pool.map(measure, spots.hands):
            for figure, share in found.items():
                means.setdefault(figure, Mean()).add(share * spots.pots)
    for figure, mean in means.items():
        margin = hypot(mean.margin, mean.mean * spots.error)
        print(f"  {figure}: {mean.mean:+.2f} ± {margin:.2f}", flush=True)


def main(
    strategy: Annotated[str, typer.Argument(help="pro, master or file.py:Class.")] = "pro",
    game: Annotated[list[str] | None, typer.Option(help="Default: all three.")] = None,
    no_limit: Annotated[bool | None, typer.Option("--no-limit/--fixed-limit")] = None,
    spots: Annotated[int, typer.Option(min=2, help="For each game and limit.")] = 100,
    beside_pro: Annotated[bool, typer.Option(help="Add its safety, and what it wins.")] = False,
    jobs: Annotated[int, typer.Option(min=1)] = os.cpu_count() or 1,
) -> None:
    """Print what an exact best response wins on the late streets, per 100 hands dealt."""
    for limit in Limit if no_limit is None else [Limit.of(no_limit=no_limit)]:
        for variant in game or VARIANT_NAMES:
            # The pro's own sixth street is played in the batch, which leaves less to luck.
            street = 7 if limit.no_limit and strategy == "pro" and not beside_pro else 6
            print(f"{variant}, in {limit.bet_units} per 100 hands, over {spots} spots", flush=True)
            some = late_spots(parse_stakes(variant=variant, limit=limit).rules, street, spots)
            report(some, partial(figures, strategy, beside_pro), jobs)


if __name__ == "__main__":
    typer.run(main)
