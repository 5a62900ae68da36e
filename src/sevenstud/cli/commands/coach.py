"""`sevenstud coach`."""

import json
from collections import defaultdict
from typing import TYPE_CHECKING, Annotated

import typer

from sevenstud.cli import flags
from sevenstud.cli.console.progress import ProgressBar, compiling_announced
from sevenstud.cli.console.terminal import open_console, safe
from sevenstud.engine.actions import Action
from sevenstud.errors import StudError
from sevenstud.rules import FixedLimit, Rules

if TYPE_CHECKING:
    from sevenstud.history import Record
    from sevenstud.study.coach.recorded import Judgement


def coach(
    paths: flags.Paths,
    player: Annotated[str, typer.Option(metavar="NAME", help="Whose decisions to judge.")],
    as_json: flags.Json = False,
) -> None:
    """Grade a player's decisions: what he should have done, what it cost, and why."""
    from sevenstud import history
    from sevenstud.cli.console import coaching
    from sevenstud.cli.console.importing import Import, place_of
    from sevenstud.study.coach.advice import Coach
    from sevenstud.study.coach.recorded import decisions_of, judge
    from sevenstud.study.coach.totals import Totals
    from sevenstud.study.statistics import fingerprint

    hands, console, errors = Import(paths), open_console(), open_console(stderr=True)
    # Replaying again is quick, and a record is much smaller than its replay.
    records = [each.record for each in hands.replays() if isinstance(each.record, history.Record)]
    names = hands.players_called(player, {name for each in records for name in each.players})
    records = [each for each in records if not names.isdisjoint(each.players)]
    totals: dict[bool, Totals] = defaultdict(Totals)
    rules: dict[bool, Rules] = {}
    counted, repeats, judged = set(), 0, 0
    with compiling_announced(), ProgressBar("hands", errors) as progress:
        for done, record in enumerate(records):
            progress(done, len(records))
            replay = history.replay(record)
            seat = next(seat for seat, name in enumerate(record.players) if name in names)
            try:
                decisions = decisions_of(replay, seat)
                judgements = list(judge(decisions, Coach()))
            except StudError as error:
                errors.print(f"{place_of(replay)}: not judged. {error}", soft_wrap=True)
                continue
            with progress.set_aside():
                if as_json:
                    for judgement in judgements:
                        print(json.dumps(_as_json(record, judgement)), flush=True)
                else:
                    coaching.show_hand(console, place_of(replay), record, judgements)
            # Part of a hand would make the loss look small.
            if any(each.lacks_a_board for each in decisions):
                lack = coaching.say("coach.lacks_a_board")
                errors.print(f"{place_of(replay)}: {lack}", soft_wrap=True)
                continue
            judged += 1
            if (key := fingerprint(replay)) in counted:
                repeats += 1
                continue
            counted.add(key)
            is_fixed = isinstance(replay.hands[0].rules, FixedLimit)
            rules[is_fixed] = replay.hands[0].rules
            totals[is_fixed].add(place_of(replay), judgements)

    report = errors if as_json else console
    for is_fixed, each in totals.items():
        coaching.show_totals(report, each, rules[is_fixed])
    if totals:
        report.print(coaching.say("coach.caveat"), style="dim")
    notes = [f"{judged:,} of {safe(player)}'s {len(records):,} judged."]
    notes += [f"{repeats:,} repeated, and counted once."] if repeats else []
    hands.finish(*notes)


def _as_json(record: "Record", judgement: "Judgement") -> dict[str, object]:
    from sevenstud.cli.console.coaching import why

    def name(move: Action) -> str:
        return f"raise to {record.unit.value(move.to):f}" if move.to else str(move)

    advice, rating = judgement.advice, judgement.rating
    return {
        "file": record.file,
        "hand": record.hand,
        "street": advice.view.street,
        "move": name(rating.move),
        "values": {name(move): each.value for move, each in advice.ratings.items()},
        "mix": {name(move): each.chance for move, each in advice.ratings.items()},
        "equity": advice.equity,
        "loss": rating.loss,
        "error": rating.error,
        "grade": rating.grade,
        "why": why(advice, rating.move, record.players),
    }
