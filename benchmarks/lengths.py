"""How long planned tournaments last, played by bots at the pace of people on phones.

Usage: lengths.py [RUNS [BOT]]. With `fit` for RUNS, it prints the constants of table/planning.py.
"""

import heapq
import sys
from dataclasses import replace
from math import exp, log
from random import Random
from statistics import linear_regression, mean, median, quantiles

from sevenstud import Deck, FixedLimit, NoLimit, bots
from sevenstud.rules import VARIANT_NAMES, Limit, Rules
from sevenstud.table.planning import Plan, plan
from sevenstud.table.structure import GROWTH
from sevenstud.table.table import Table
from sevenstud.table.tournament import Tournament

DECISION_SECONDS = 5
PAUSE_SECONDS = 6  # the usual five, and a share of the all-ins' streets
LENGTHS = (30, 60, 120, 240)
FIELDS = (3, 6, 10, 24, 64)
LEVEL_CLOCK = -1


def minutes_taken(planned: Plan, players: int, kinds: list[str], rng: Random) -> float:
    structure, variant = planned.structure, rng.choice(VARIANT_NAMES)
    rules: Rules = NoLimit(ante=1, variant=variant)
    if structure.levels[0].big_bet:
        rules = FixedLimit(small_bet=1, big_bet=1, variant=variant)
    game = Tournament(tables=(Table(rules=rules),), buy_in=planned.stack, structure=structure)
    for who in range(players):
        game = game.enter(str(who), rng)
    game, field = game.begin(rng), [bots.create(rng.choice(kinds)) for _ in range(players)]
    level_seconds = 60 * (structure.level_minutes or 0)
    due = [(0.0, at) for at in range(len(game.tables))] + [(level_seconds, LEVEL_CLOCK)]
    while not game.is_over:
        now, at = heapq.heappop(due)
        if at == LEVEL_CLOCK:
            game = game.time_up()
            wait = 60 * structure.break_minutes if game.on_break else level_seconds
        else:
            game = _step(game, at, field, rng)
            wait = DECISION_SECONDS if game.tables[at].playing else PAUSE_SECONDS
        heapq.heappush(due, (now + wait, at))
    return now / 60


def _step(game: Tournament, at: int, field: list[bots.Bot], rng: Random) -> Tournament:
    table = game.tables[at]
    if table.deal and (who := table.to_act) is not None:
        return game.act(field[who].act(table.deal.view(who), rng), at=at)
    if game.must_clear(at):
        game = game.clear(at, rng)
    return game.deal(Deck.shuffled(rng), at) if game.ready(at) else game


def fit(limit: Limit, kinds: list[str], rng: Random) -> str:
    lengths, bring_ins = [], []
    for _ in range(150):
        players = rng.choice(FIELDS[:-1])
        planned = plan(rng.choice(LENGTHS), players, limit=limit)
        structure = replace(planned.structure, break_every=0)
        length = structure.level_minutes or 0
        taken = minutes_taken(planned._replace(structure=structure), players, kinds, rng)
        last_bring_in = structure.levels[0].bring_in * GROWTH ** (taken / length - 1)
        lengths.append(log(length))
        bring_ins.append(log(players * planned.stack / last_bring_in))
    power, at_one_minute = linear_regression(lengths, bring_ins)
    return f"bring_ins {exp(at_one_minute):.1f}, power {power:.2f}"


def check(limit: Limit, runs: int, kinds: list[str], rng: Random) -> None:
    ratios = []
    for players in FIELDS:
        cells = []
        for minutes in LENGTHS:
            planned = plan(minutes, players, limit=limit)
            taken = [minutes_taken(planned, players, kinds, rng) for _ in range(runs)]
            cells.append(f"{minutes:3} -> {mean(taken):3.0f}")
            ratios += [each / minutes for each in taken]
        print(f"{players:2} players:", *cells, sep="   ", flush=True)
    low, *_, high = quantiles(ratios, n=10)
    print(f"taken / asked: median {median(ratios):.2f}, eight in ten {low:.2f} to {high:.2f}")


def main() -> None:
    runs, *kinds = sys.argv[1:] or ["10"]
    kinds = kinds or ["rookie", "pro"]
    for limit in Limit:
        print(limit.words.capitalize())
        if runs == "fit":
            print(fit(limit, kinds, Random("fit")))
        else:
            check(limit, int(runs), kinds, Random("check"))


if __name__ == "__main__":
    main()
