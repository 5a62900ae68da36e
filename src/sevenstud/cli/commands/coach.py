"""`sevenstud coach`."""

import json
from collections import defaultdict
from typing import TYPE_CHECKING, Annotated

import typer

from sevenstud.cli import flags
from sevenstud.cli.choosing import Sources, with_filters
from sevenstud.cli.console.progress import ProgressBar, compiling_announced
from sevenstud.cli.console.terminal import open_console, safe
from sevenstud.engine.actions import Action
from sevenstud.errors import StudError
from sevenstud.rules import FixedLimit, Rules

if TYPE_CHECKING:
    from sevenstud.cli.console.hands import Hands
    from sevenstud.history import Record
    from sevenstud.study.coach.recorded import Judgement
    from sevenstud.study.library.filters import Filters
    from sevenstud.study.library.selection import Selection


@with_filters
def coach(
    filters: "Filters",
    paths: Sources = None,
    player: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Whose decisions to judge. Default: the hands' owner."),
    ] = None,
    as_json: flags.Json = False,
    data: flags.Data = None,
) -> None:
    """Grade a player's decisions: what he should have done, what it cost, and why."""
    from sevenstud.cli.console.hands import Hands

    with Hands(paths, data, filters) as hands:
        chosen = hands.own_seats(player)
        if not hands.files:
            chosen = chosen.in_order_of_play()
        hands.count(chosen)
        judged = _coach(hands, chosen, as_json=as_json)
        notes = [f"{judged:,} of {safe(player or 'the owner')}'s {len(chosen):,} judged."]
        notes += [f"{hands.repeats:,} repeated, and counted once."] if hands.repeats else []
        hands.finish(*notes)


def _coach(hands: "Hands", chosen: "Selection", *, as_json: bool) -> int:
    """Return how many hands could be judged."""
    from sevenstud import history
    from sevenstud.cli.console import coaching
    from sevenstud.cli.console.importing import place_of
    from sevenstud.study.coach.advice import Coach
    from sevenstud.study.coach.recorded import decisions_of, judge
    from sevenstud.study.coach.totals import Totals
    from sevenstud.study.library.hands import records

    console, errors = open_console(), open_console(stderr=True)
    totals: dict[bool, Totals] = defaultdict(Totals)
    rules: dict[bool, Rules] = {}
    seats = zip(chosen["id"].tolist(), chosen.places.tolist(), strict=True)
    with compiling_announced(), ProgressBar("hands", errors) as progress:
        for done, (id, seat) in enumerate(seats):
            progress(done, len(chosen))
            if not isinstance(record := next(records(hands.db, [id]), None), history.Record):
                continue
            replay = history.replay(record)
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
            is_fixed = isinstance(replay.hands[0].rules, FixedLimit)
            rules[is_fixed] = replay.hands[0].rules
            totals[is_fixed].add(place_of(replay), [each.graded for each in judgements])

    report = errors if as_json else console
    for is_fixed, each in totals.items():
        coaching.show_totals(report, each, rules[is_fixed])
    if totals:
        report.print(coaching.say("coach.caveat"), style="dim")
    return sum([each.loss.count for each in totals.values()])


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
