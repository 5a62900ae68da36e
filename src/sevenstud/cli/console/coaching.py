"""The coach's advice in a terminal, from the same answers as the page is given."""

import json
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import get_args

from rich.console import Console, Group
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from sevenstud.cli.console.progress import compiling_announced
from sevenstud.cli.console.terminal import (
    draw_cards,
    draw_hand,
    hands_counted,
    is_worth_showing,
    safe,
)
from sevenstud.engine.streets import STREETS
from sevenstud.engine.view import View
from sevenstud.history import Record
from sevenstud.money import Unit
from sevenstud.rules import FixedLimit, Rules
from sevenstud.server.study import coach_jobs
from sevenstud.server.study.coach_models import Advice, Decision, RatedMove
from sevenstud.study.coach.clauses import Clause, Grade
from sevenstud.study.coach.totals import Totals

_STYLES: dict[Grade, str] = {
    "good": "green",
    "inaccuracy": "yellow",
    "mistake": "red",
    "blunder": "bold red",
}


@cache
def _catalogue() -> dict[str, str]:
    """The page's English, so that the coach says the same in both places."""
    text = (files("sevenstud.lang") / "en.json").read_text("utf-8")
    return dict(json.loads(text))


def say(key: str, **values: object) -> str:
    return _catalogue()[key].format(**values)


def why(reason: Clause, background: Sequence[Clause], names: Sequence[str]) -> str:
    def words(clause: Clause) -> str:
        values: dict[str, object] = {name: _percent(share) for name, share in clause.shares.items()}
        values |= clause.counts | {name: say(key) for name, key in clause.terms.items()}
        return say(clause.key, name="" if clause.player is None else names[clause.player], **values)

    sentences, facts = [words(reason)], list(map(words, background))
    if facts and background[0].player is None:  # A name keeps its own case.
        facts[0] = facts[0][0].upper() + facts[0][1:]
    if len(facts) == 2:
        sentences.append(say("why.both", first=facts[0], second=facts[1]))
    elif facts:
        sentences.append(say("why.single", first=facts[0]))
    return safe(" ".join(sentences))


def _percent(share: float) -> str:
    return f"{int(100 * share + 0.5)}%"  # Halves go up, as on the page.


def unit_name(rules: Rules) -> str:
    return "big bets" if isinstance(rules, FixedLimit) else "bring-ins"


def _move_name(move: RatedMove, unit: Unit) -> str:
    return say(f"move.{move.kind}", amount=unit.show(move.amount))


def show_hint(console: Console, view: View, names: Sequence[str], unit: Unit) -> None:
    with compiling_announced():
        hint = coach_jobs.hint(view, range(len(names)), turn=0, show_dead=True)
    move = hint.advice.moves[hint.suggested]
    console.print(say("hint.suggestion", move=_move_name(move, unit)), style="bold")
    console.print(_figures(hint.advice, move, view.rules, names, unit))
    console.print(say("coach.caveat"), style="dim")


def show_hand(
    console: Console, place: str, record: Record, decisions: Sequence[tuple[View, Decision]]
) -> None:
    console.print(place, style="bold underline", soft_wrap=True)
    for view, decision in decisions:
        advice = decision.advice
        made = advice.moves[decision.made]
        console.print(_verdict(console, view, advice, made, record.unit), soft_wrap=True)
        console.print(_figures(advice, made, view.rules, record.players, record.unit))
    console.print("" if decisions else "There was nothing to judge.\n")


def _verdict(console: Console, view: View, advice: Advice, made: RatedMove, unit: Unit) -> Text:
    assert view.seat is not None
    cards = draw_hand(view.seats[view.seat].cards, console)
    if view.common:
        cards += Text(", common ") + draw_cards((view.common,), console)
    verdict = say(f"grade.{made.grade}")
    if made.grade != "good":
        error = f" ± {made.error:.2f}" if round(made.error, 2) else ""
        verdict += f", costing {made.loss:.2f}{error} {unit_name(view.rules)}. "
        verdict += say("coach.instead", move=_move_name(advice.moves[advice.instead], unit))
    street, move = f"{STREETS[view.street].title()} street", _move_name(made, unit)
    return Text.assemble(
        (street, "bold"), "  ", cards, f"  {move}: ", (verdict, _STYLES[made.grade])
    )


def _figures(
    advice: Advice, move: RatedMove, rules: Rules, names: Sequence[str], unit: Unit
) -> Group:
    """Give the reason for one move, and the figures for all."""
    rows = Table.grid(padding=(0, 2))
    for justify in ("left", "right", "right"):
        rows.add_column(justify=justify)
    rows.add_row("Move", f"Value in {unit_name(rules)}", "The pro", style="dim")
    for each in advice.moves:
        cells = _move_name(each, unit), f"{each.value:+z.2f}", _percent(each.chance)
        rows.add_row(*cells, style="bold" if each is move else "")
    reason = Text(why(move.why, advice.background, names))
    notes = [say(advice.remark.key)] if advice.remark else []
    if sum([not each.loss for each in advice.moves]) > 1:
        notes.insert(0, say("coach.tolerance", within=f"{advice.tolerance:.2f}"))
    parts: list[Text | Table] = [reason, rows, *[Text(note, "dim") for note in notes]]
    return Group(*[Padding(part, (0, 0, 0, 2), expand=False) for part in parts])


def show_totals(console: Console, totals: Totals, rules: Rules) -> None:
    hands, unit, interval = totals.loss.count, unit_name(rules), totals.ci95
    limit = "fixed limit" if isinstance(rules, FixedLimit) else "no limit"
    line = f"{hands_counted(hands)} of {limit}: {100 * totals.loss.mean:.1f} {unit} lost per 100"
    if interval and is_worth_showing(interval, hands):
        line += f" (95%: {100 * interval[0]:.1f} to {100 * interval[1]:.1f})"
    else:
        line += " (too few hands to tell much)"
    console.print(line, style="bold", soft_wrap=True)
    counts = [f"{say(f'grade.{grade}')}: {totals.grades[grade]:,}" for grade in get_args(Grade)]
    console.print("  " + "   ".join(counts))
    if totals.costliest:
        console.print(f"Costliest, in {unit}", style="bold")
    for place, move in totals.costliest:
        name = _kind_name(move.street, move.kind)
        console.print(f"{move.loss:8.2f}  {name}: {place}", soft_wrap=True)
    if totals.leaks:
        console.print(f"Leaks, in {unit} per 100 hands", style="bold")
    for kind, leak in totals.leaks:
        console.print(
            f"{100 * leak.loss / hands:8.1f}  {_kind_name(*kind)} (blamed: {leak.faults})"
        )


def _kind_name(street: int, kind: str) -> str:
    return f"{say(f'did.{kind}')} on {STREETS[street]} street"
