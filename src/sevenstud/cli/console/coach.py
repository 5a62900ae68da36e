"""The work of `sevenstud coach`."""

import json
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from sevenstud.cli.console.advice import move_as_data, show_judgement, show_next, show_totals
from sevenstud.cli.console.chosen import choose_seats, summarise
from sevenstud.cli.console.hands import StatusSummary, open_hands
from sevenstud.cli.console.importing import place_of
from sevenstud.cli.console.progress import ProgressBar, compiling_announced
from sevenstud.cli.console.terminal import console, error_console, safe, tell, warn
from sevenstud.cli.console.workers import workers
from sevenstud.engine.actions import Action
from sevenstud.history import Record, Replay
from sevenstud.history.record import made_up_suits
from sevenstud.lang import say
from sevenstud.rules import Limit, Seat
from sevenstud.study.coach.advice import Advice, Coaching, Rating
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
            totals, count = _report_each(answers, len(pairs), as_json=as_json)
    report = error_console if as_json else console
    for each in totals:
        show_totals(report, each)
    if count:
        report.print(say("coach.caveats"), style="dim")
    whose = f"{filters.player}'s" if filters.player else "your"
    note = f"{count:,} of {whose} {len(seats):,} judged."
    summarise(summary, chosen, filters, note if seats or not chosen.unfiltered else "")


def _report_each(
    answers: Iterable[tuple[Replay, Seat, StoredAnswer]], count: int, *, as_json: bool
) -> tuple[list[Totals[str]], int]:
    """Return the totals of the hands that are whole, and how many were judged even in part."""
    totals, answered = dict[Limit, Totals[str]](), 0
    with compiling_announced(), ProgressBar("hands") as progress:
        for done, (replay, seat, answer) in enumerate(answers, 1):
            progress(done, count)
            place, coaching = place_of(replay), answer.coaching
            if not coaching:
                warn(f"{place}: not judged. {answer.refusal[1]}")
                continue
            with progress.set_aside():
                (_print_json if as_json else _show)(replay, seat, coaching)
            answered += not coaching.left_out
            if (moves := coaching.graded()) is not None:
                limit = replay.hands[0].rules.limit
                totals.setdefault(limit, Totals(limit)).add(place, moves)
            elif coaching.left_out:
                warn(f"{place}: {say('coach.lacks_a_board')}")
            elif not coaching.next:
                warn(f"{place}: {replay.reason} So it is left out of the totals.")
    return list(totals.values()), answered


def _show(replay: Replay, seat: Seat, coaching: Coaching) -> None:
    record, decisions = replay.record, decisions_of(replay, seat)
    assert isinstance(record, Record)
    views = {each.number: each.view for each in decisions}
    tell(place_of(replay), "bold underline")
    if cards := made_up_suits(record):
        console.print(say("review.no_suits", cards=" ".join(cards)), style="dim")
    for each in coaching.judgements:
        show_judgement(views[each.number], each, record.players, record.unit)
    if coaching.next:
        show_next(decisions[-1].view, coaching.next, record.players, record.unit)
    console.print("" if coaching.judgements or coaching.next else "There was nothing to judge.\n")


def _print_json(replay: Replay, _: Seat, coaching: Coaching) -> None:
    assert isinstance(replay.record, Record)
    for each in coaching.judgements:
        print(json.dumps(_as_json(replay.record, each.advice, each.rating)), flush=True)
    if coaching.next:
        print(json.dumps(_as_json(replay.record, coaching.next, None)), flush=True)


def _as_json(record: Record, advice: Advice, made: Rating | None) -> dict[str, object]:
    def name(move: Action) -> str:
        return move_as_data(move, record.unit)

    return {
        "file": record.file,
        "hand": record.hand,
        "street": advice.street,
        "move": made and name(made.move),
        "best": name(advice.best),
        "solved": advice.solved,
        "exploitability": advice.exploitability,
        "values": {name(move): each.value for move, each in advice.ratings.items()},
        "mix": {name(move): each.chance for move, each in advice.ratings.items()},
        "equity": advice.equity,
        "loss": made and made.loss,
        "error": made and made.error,
        "tolerance": advice.tolerance,
        "grade": made and made.grade,
        "why": safe(advice.why(made.move if made else advice.best, record.players)),
        "remark": advice.remark and say(advice.remark.key),
    }
