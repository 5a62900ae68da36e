"""The work of `sevenstud coach`."""

import json
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from sevenstud.cli.console.advice import move_as_data, show_judgement, show_totals
from sevenstud.cli.console.chosen import choose_seats, summarise
from sevenstud.cli.console.hands import StatusSummary, open_hands
from sevenstud.cli.console.importing import place_of
from sevenstud.cli.console.progress import ProgressBar, compiling_announced
from sevenstud.cli.console.terminal import console, error_console, safe, tell, warn
from sevenstud.cli.console.workers import workers
from sevenstud.engine.actions import Action
from sevenstud.history import Record, Replay
from sevenstud.lang import say
from sevenstud.rules import Limit, Seat
from sevenstud.study.coach.advice import Judgement
from sevenstud.study.coach.recorded import decisions_of
from sevenstud.study.coach.totals import Totals
from sevenstud.study.library.contents import load
from sevenstud.study.library.filters import Filters
from sevenstud.study.library.grades import StoredAnswer
from sevenstud.study.library.judging import judged


def coach_hands(
    paths: list[Path] | None,
    data: Path | None,
    filters: Filters,
    jobs: int | None,
    dask: str | None,
    *,
    as_json: bool,
) -> None:
    summary = StatusSummary(of_files=bool(paths))
    with open_hands(paths, data, summary) as db:
        chosen = choose_seats(load(db), filters, only_own=True)
        seats = chosen.seats if paths else chosen.seats.in_order_of_play()
        pairs = list(zip(seats["id"].tolist(), seats.places.tolist(), strict=True))
        with closing(judged(db, pairs, *workers(jobs, dask))) as answers:
            totals = _report_each(answers, len(pairs), as_json=as_json)
    report = error_console if as_json else console
    for each in totals:
        show_totals(report, each)
    if totals:
        report.print(say("coach.caveats"), style="dim")
    count, whose = sum([each.hands for each in totals]), filters.player or "the owner"
    note = f"{count:,} of {whose}'s {len(seats):,} judged."
    summarise(summary, chosen, filters, note if seats or not chosen.unfiltered else "")


def _report_each(
    answers: Iterable[tuple[Replay, Seat, StoredAnswer]], count: int, *, as_json: bool
) -> list[Totals[str]]:
    totals: dict[Limit, Totals[str]] = {}
    with compiling_announced(), ProgressBar("hands") as progress:
        for done, (replay, seat, answer) in enumerate(answers, 1):
            progress(done, count)
            record, place, coaching = replay.record, place_of(replay), answer.coaching
            assert isinstance(record, Record)
            if not coaching:
                warn(f"{place}: not judged. {answer.refusal[1]}")
                continue
            views = {each.number: each.view for each in decisions_of(replay, seat)}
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
        return move_as_data(move, record.unit)

    advice, made = judgement.advice, judgement.rating
    return {
        "file": record.file,
        "hand": record.hand,
        "street": advice.street,
        "move": name(made.move),
        "best": name(advice.best),
        "solved": advice.solved,
        "exploitability": advice.exploitability,
        "values": {name(move): each.value for move, each in advice.ratings.items()},
        "mix": {name(move): each.chance for move, each in advice.ratings.items()},
        "equity": advice.equity,
        "loss": made.loss,
        "error": made.error,
        "tolerance": advice.tolerance,
        "grade": made.grade,
        "why": safe(advice.why(made.move, record.players)),
        "remark": advice.remark and say(advice.remark.key),
    }
