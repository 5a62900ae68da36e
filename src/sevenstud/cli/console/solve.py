"""The work of `sevenstud solve`."""

import json
from itertools import zip_longest
from pathlib import Path

import typer

from sevenstud import history
from sevenstud.bots import likely_hands
from sevenstud.cli.console.importing import place_of
from sevenstud.cli.console.progress import ProgressBar, compiling_announced
from sevenstud.cli.console.solve_flags import SolveFlags
from sevenstud.cli.console.solve_report import Report, Turn, as_object, show
from sevenstud.cli.console.terminal import complain, warn
from sevenstud.engine.actions import Action
from sevenstud.errors import StudError, quote
from sevenstud.history import Record, Replay
from sevenstud.solver import Solution, solve
from sevenstud.solver.ranges import GivenRange
from sevenstud.solver.sizing import most_bets
from sevenstud.study.solved_hand import own_play, play_by_class, start_of


def solve_file(file: Path, flags: SolveFlags, *, as_json: bool) -> None:
    """Solve each hand that can be, and say why not of the others."""
    found = solved = 0
    for record in history.read(file):
        if flags.hand is not None and str(record.hand) != flags.hand:
            continue
        found += 1
        replay = history.replay(record)
        try:
            report = _solved(replay, flags)
        except StudError as error:
            complain(f"{place_of(replay)}: {error}")
            continue
        solved += 1
        if as_json:
            print(json.dumps(as_object(report)), flush=True)
        else:
            show(report)
    if not found:
        which = "hands" if flags.hand is None else f"hand with the number {quote(flags.hand)}"
        raise StudError("no_hands", f"{file} has no {which}.")
    if not solved:
        raise typer.Exit(1)


def _solved(replay: Replay, flags: SolveFlags) -> Report:
    start, played = start_of(replay, flags.street)
    record, view = replay.record, start.view(None)
    assert isinstance(record, Record)
    if flags.sizes and not view.rules.limit.no_limit:
        warn(f"{place_of(replay)}: --sizes is ignored in fixed limit.")
    given = flags.ranges_by_seat(record, start)
    line = played if flags.then is None else flags.moves_from(start, record)
    bets = most_bets(view.rules) if flags.bets is None else flags.bets
    with compiling_announced(), ProgressBar("iterations") as progress:
        ranges: dict[int, GivenRange] = {**likely_hands(view)} if len(given) < 2 else {}
        solution = solve(
            view,
            ranges=ranges | given,
            sizes=flags.sizes,
            target=flags.target,
            played=line,
            most_bets=bets,
            threads=flags.threads,
            progress=progress,
        )
    turns = _turns(solution, line, replay, are_real=flags.then is None)
    return Report(place_of(replay), record, solution, given, bets, flags.target, turns)


def _turns(solution: Solution, line: list[Action], replay: Replay, *, are_real: bool) -> list[Turn]:
    """Return each decision along the line, with the move that was made there."""
    return [
        Turn(decision, play_by_class(decision), own_play(decision, replay), made, are_real)
        for decision, made in zip_longest(solution.along(line), line)
    ]
