"""`sevenstud coach`."""

import json
from collections import defaultdict
from typing import TYPE_CHECKING, Annotated

import typer

from sevenstud.cli import flags
from sevenstud.cli.choosing import Sources, with_filters
from sevenstud.cli.console.progress import ProgressBar, compiling_announced
from sevenstud.cli.console.terminal import open_console, safe
from sevenstud.errors import StudError
from sevenstud.rules import FixedLimit, Rules

if TYPE_CHECKING:
    from sevenstud.cli.console.hands import Hands
    from sevenstud.history import Record
    from sevenstud.server.study.coach_models import Decision, RatedMove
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
        note = f"{judged:,} of {safe(player or 'the owner')}'s {len(chosen):,} judged."
        left_out = hands.filters_noted(chosen, player, is_own=True)
        notes = [note] if len(chosen) or not left_out else []
        hands.finish(*notes, *hands.repeats_noted, *left_out)


def _coach(hands: "Hands", chosen: "Selection", *, as_json: bool) -> int:
    """Return how many hands could be judged."""
    from sevenstud import history
    from sevenstud.cli.console import coaching
    from sevenstud.cli.console.importing import place_of
    from sevenstud.server.study.grading import graded, judge_once
    from sevenstud.study.coach.recorded import decisions_of
    from sevenstud.study.coach.totals import Totals
    from sevenstud.study.library.hands import records

    console, errors = open_console(), open_console(stderr=True)
    totals: dict[bool, Totals] = defaultdict(Totals)
    rules: dict[bool, Rules] = {}
    seats = zip(chosen["id"].tolist(), chosen.places.tolist(), strict=True)
    with compiling_announced(), ProgressBar("hands", errors) as progress:
        for done, (hand, seat) in enumerate(seats):
            progress(done, len(chosen))
            if not isinstance(record := next(records(hands.db, [hand]), None), history.Record):
                continue
            replay = history.replay(record)
            try:
                views = {each.number: each.view for each in decisions_of(replay, seat)}
                answer = judge_once(hands.db, hand, seat, lambda: replay)  # noqa: B023
            except StudError as error:
                errors.print(f"{place_of(replay)}: not judged. {error}", soft_wrap=True)
                continue
            with progress.set_aside():
                if as_json:
                    for decision in answer.decisions:
                        print(json.dumps(_as_json(record, decision)), flush=True)
                else:
                    seen = [(views[each.number], each) for each in answer.decisions]
                    coaching.show_hand(console, place_of(replay), record, seen)
            if (moves := graded(answer)) is None:
                lack = coaching.say("coach.lacks_a_board")
                errors.print(f"{place_of(replay)}: {lack}", soft_wrap=True)
                continue
            is_fixed = isinstance(replay.hands[0].rules, FixedLimit)
            rules[is_fixed] = replay.hands[0].rules
            totals[is_fixed].add(place_of(replay), moves)

    report = errors if as_json else console
    for is_fixed, each in totals.items():
        coaching.show_totals(report, each, rules[is_fixed])
    if totals:
        report.print(coaching.say("coach.caveat"), style="dim")
    return sum([each.loss.count for each in totals.values()])


def _as_json(record: "Record", decision: "Decision") -> dict[str, object]:
    from sevenstud.cli.console.coaching import why

    def name(move: "RatedMove") -> str:
        if move.kind in ("complete", "bet", "raise"):
            return f"raise to {record.unit.value(move.amount):f}"
        return move.kind.replace("_", " ")

    advice = decision.advice
    made = advice.moves[decision.made]
    return {
        "file": record.file,
        "hand": record.hand,
        "street": advice.street,
        "move": name(made),
        "best": name(advice.moves[advice.instead]),
        "values": {name(move): move.value for move in advice.moves},
        "mix": {name(move): move.chance for move in advice.moves},
        "equity": advice.equity,
        "loss": made.loss,
        "error": made.error,
        "tolerance": advice.tolerance,
        "grade": made.grade,
        "why": why(made.why, advice.background, record.players),
    }
