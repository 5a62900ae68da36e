"""The work of `sevenstud coach`."""

import json
from pathlib import Path

from sevenstud import history
from sevenstud.cli.console.advice import show_judgement, show_totals
from sevenstud.cli.console.chosen import choose_seats, summarise
from sevenstud.cli.console.hands import StatusSummary, open_hands
from sevenstud.cli.console.importing import place_of
from sevenstud.cli.console.progress import ProgressBar, compiling_announced
from sevenstud.cli.console.terminal import console, error_console, safe, tell, warn
from sevenstud.engine.actions import Action
from sevenstud.errors import StudError
from sevenstud.history import Record
from sevenstud.lang import say
from sevenstud.rules import Limit
from sevenstud.study.coach.advice import Judgement
from sevenstud.study.coach.recorded import decisions_of
from sevenstud.study.coach.totals import Totals
from sevenstud.study.library.contents import Selection, load
from sevenstud.study.library.database import Db
from sevenstud.study.library.filters import Filters
from sevenstud.study.library.grades import judge_once
from sevenstud.study.library.hands import records


def coach_hands(
    paths: list[Path] | None, data: Path | None, filters: Filters, *, as_json: bool
) -> None:
    summary = StatusSummary(of_files=bool(paths))
    with open_hands(paths, data, summary) as db:
        chosen = choose_seats(load(db), filters, only_own=True)
        seats = chosen.seats if paths else chosen.seats.in_order_of_play()
        totals = _judge_each(db, seats, as_json=as_json)
    report = error_console if as_json else console
    for each in totals:
        show_totals(report, each)
    if totals:
        report.print(say("coach.caveat"), style="dim")
    judged, whose = sum([each.hands for each in totals]), filters.player or "the owner"
    note = f"{judged:,} of {whose}'s {len(seats):,} judged."
    summarise(summary, chosen, filters, note if seats or not chosen.unfiltered else "")


def _judge_each(db: Db, seats: Selection, *, as_json: bool) -> list[Totals[str]]:
    totals: dict[Limit, Totals[str]] = {}
    pairs = zip(seats["id"].tolist(), seats.places.tolist(), strict=True)
    with compiling_announced(), ProgressBar("hands") as progress:
        for done, (hand, seat) in enumerate(pairs):
            progress(done, len(seats))
            if not isinstance(record := next(records(db, [hand]), None), Record):
                continue
            place = place_of(replay := history.replay(record))
            try:
                views = {each.number: each.view for each in decisions_of(replay, seat)}
                coaching = judge_once(db, hand, seat, replay)
            except StudError as error:
                warn(f"{place}: not judged. {error}")
                continue
            with progress.set_aside():
                if as_json:
                    for each in coaching.judgements:
                        print(json.dumps(_as_json(record, each)), flush=True)
                else:
                    tell(place, "bold underline")
                    for each in coaching.judgements:
                        show_judgement(views[each.number], each, record.players, record.unit)
                    console.print("" if coaching.judgements else "There was nothing to judge.\n")
            if (moves := coaching.graded()) is None:
                warn(f"{place}: {say('coach.lacks_a_board')}")
            else:
                limit = replay.hands[0].rules.limit
                totals.setdefault(limit, Totals(limit)).add(place, moves)
    return list(totals.values())


def _as_json(record: Record, judgement: Judgement) -> dict[str, object]:
    def name(move: Action) -> str:
        return f"raise to {record.unit.value(move.to):f}" if move.to else str(move)

    advice, made = judgement.advice, judgement.rating
    return {
        "file": record.file,
        "hand": record.hand,
        "street": advice.street,
        "move": name(made.move),
        "best": name(advice.best),
        "values": {name(move): each.value for move, each in advice.ratings.items()},
        "mix": {name(move): each.chance for move, each in advice.ratings.items()},
        "equity": advice.equity,
        "loss": made.loss,
        "error": made.error,
        "tolerance": advice.tolerance,
        "grade": made.grade,
        "why": safe(advice.why(made.move, record.players)),
    }
