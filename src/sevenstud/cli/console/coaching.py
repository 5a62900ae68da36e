"""The coach's advice, in a terminal."""

import json
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import get_args

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from sevenstud.cli.console.terminal import draw_cards, draw_hand, safe
from sevenstud.engine.actions import Action
from sevenstud.engine.streets import STREETS
from sevenstud.engine.view import View
from sevenstud.history import Record
from sevenstud.money import Unit
from sevenstud.rules import FixedLimit, Rules
from sevenstud.study.coach.advice import Advice
from sevenstud.study.coach.clauses import Clause, Grade, Verdict
from sevenstud.study.coach.recorded import Judgement
from sevenstud.study.coach.totals import Totals

_STYLES: dict[Verdict, str] = {
    "good": "green",
    "not_blamed": "",
    "inaccuracy": "yellow",
    "mistake": "red",
    "blunder": "bold red",
}


@cache
def _catalogue() -> dict[str, str]:
    """The page's English, so that the coach says the same in both places."""
    text = (files("sevenstud.server") / "static" / "lang" / "en.json").read_text("utf-8")
    return dict(json.loads(text))


def say(key: str, **values: object) -> str:
    return _catalogue()[key].format(**values)


def why(advice: Advice, move: Action, names: Sequence[str]) -> str:
    def words(clause: Clause) -> str:
        values: dict[str, object] = {name: _percent(share) for name, share in clause.shares.items()}
        values |= clause.counts | {name: say(key) for name, key in clause.terms.items()}
        return say(clause.key, name="" if clause.player is None else names[clause.player], **values)

    sentences, facts = [words(advice.reasons[move])], list(map(words, advice.background))
    if facts and advice.background[0].player is None:  # A name keeps its own case.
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


def move_name(view: View, move: Action, unit: Unit) -> str:
    assert view.options
    kind = view.raise_kind if move.to else move.kind
    return say(f"move.{kind}", amount=unit.show(move.to or view.options.to_call))


def show_hand(
    console: Console, place: str, record: Record, judgements: Sequence[Judgement]
) -> None:
    console.print(place, style="bold underline", soft_wrap=True)
    for judgement in judgements:
        _show_judgement(console, judgement, record.players, record.unit)
    console.print("" if judgements else "There was nothing to judge.\n")


def _show_judgement(
    console: Console, judgement: Judgement, names: Sequence[str], unit: Unit
) -> None:
    view, rating = judgement.decision.view, judgement.rating
    assert view.seat is not None
    cards = draw_hand(view.seats[view.seat].cards, console)
    if view.common:
        cards += Text(", common ") + draw_cards((view.common,), console)
    verdict = say(f"grade.{rating.verdict}")
    if rating.grade != "good":
        verdict += f", costing {rating.loss:.2f} ± {rating.error:.2f} {unit_name(view.rules)}. "
        verdict += say("coach.instead", move=move_name(view, judgement.advice.instead, unit))
    street, move = f"{STREETS[view.street].title()} street", move_name(view, rating.move, unit)
    line = Text.assemble(
        (street, "bold"), "  ", cards, f"  {move}: ", (verdict, _STYLES[rating.verdict])
    )
    console.print(line, soft_wrap=True)
    show_advice(console, judgement.advice, rating.move, names, unit)


def show_advice(
    console: Console, advice: Advice, move: Action, names: Sequence[str], unit: Unit
) -> None:
    """Give the reason for one move, and the figures for all."""
    rows = Table.grid(padding=(0, 2))
    for justify in ("left", "right", "right"):
        rows.add_column(justify=justify)
    rows.add_row("Move", f"Value in {unit_name(advice.view.rules)}", "The pro", style="dim")
    for each in advice.ratings.values():
        cells = (
            move_name(advice.view, each.move, unit),
            f"{each.value:+z.2f}",
            _percent(each.chance),
        )
        rows.add_row(*cells, style="bold" if each.move == move else "")
    for part in (Text(why(advice, move, names)), rows):
        console.print(Padding(part, (0, 0, 0, 2), expand=False))


def show_totals(console: Console, totals: Totals, rules: Rules) -> None:
    hands, unit, interval = totals.loss.count, unit_name(rules), totals.loss.ci95
    limit = "fixed limit" if isinstance(rules, FixedLimit) else "no limit"
    rate = f"{100 * totals.loss.mean:z.1f} {unit}"
    lost = f"nothing lost so far, at {rate} per 100" if rate[0] == "-" else f"{rate} lost per 100"
    line = f"{hands:,} hand{'s' * (hands != 1)} of {limit}: {lost}"
    if interval:
        line += f" (95%: {100 * interval[0]:z.1f} to {100 * interval[1]:z.1f})"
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
