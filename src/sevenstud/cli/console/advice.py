"""The coach's advice in a terminal."""

from collections.abc import Sequence
from typing import get_args

from rich.console import Console, Group
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from sevenstud.cli.console.progress import compiling_announced
from sevenstud.cli.console.terminal import (
    console,
    draw_cards,
    draw_hand,
    hands_counted,
    is_worth_showing,
    safe,
)
from sevenstud.engine.actions import Action
from sevenstud.engine.streets import STREETS
from sevenstud.engine.view import View
from sevenstud.lang import say
from sevenstud.money import Unit
from sevenstud.study import advise
from sevenstud.study.coach.advice import Advice, Grade, Judgement
from sevenstud.study.coach.clauses import percent
from sevenstud.study.coach.totals import Totals

_STYLES = {"good": "green", "inaccuracy": "yellow", "mistake": "red", "blunder": "bold red"}


def show_hint(view: View, names: Sequence[str], unit: Unit) -> None:
    with compiling_announced():
        advice = advise(view)
    suggestion = say("hint.suggestion", move=move_name(advice.best, view, unit))
    console.print(Text.assemble((suggestion, "bold"), _basis(solved=advice.solved)))
    console.print(_figures(view, advice, advice.best, names, unit))
    console.print(_caveat(advice), style="dim")


def show_next(view: View, advice: Advice, names: Sequence[str], unit: Unit) -> None:
    """Advise on a decision that is not yet made."""
    suggestion = say("hint.suggestion", move=move_name(advice.best, view, unit))
    line = _heading(view), (suggestion, "bold"), _basis(solved=advice.solved)
    console.print(Text.assemble(*line), soft_wrap=True)
    console.print(_figures(view, advice, advice.best, names, unit))


def show_judgement(view: View, judgement: Judgement, names: Sequence[str], unit: Unit) -> None:
    advice, made = judgement.advice, judgement.rating
    verdict = say(f"grade.{made.grade}")
    if made.grade != "good":
        error = f" ± {made.error:.2f}" if round(made.error, 2) else ""
        verdict += f", costing {made.loss:.2f}{error} {view.rules.limit.bet_units}. "
        verdict += say("coach.instead", move=move_name(advice.best, view, unit))
    line = _heading(view), f"{move_name(made.move, view, unit)}: ", (verdict, _STYLES[made.grade])
    console.print(Text.assemble(*line, _basis(solved=advice.solved)), soft_wrap=True)
    console.print(_figures(view, advice, made.move, names, unit))


def _heading(view: View) -> Text:
    assert view.seat is not None
    cards = draw_hand(view.seats[view.seat].cards)
    if view.common:
        cards += Text(", common ") + draw_cards((view.common,))
    return Text.assemble((f"{STREETS[view.street].title()} street", "bold"), "  ", cards, "  ")


def _figures(view: View, advice: Advice, move: Action, names: Sequence[str], unit: Unit) -> Group:
    """Give the reason for one move, and the figures for all."""
    rows = Table.grid(padding=(0, 2))
    for justify in ("left", "right", "right"):
        rows.add_column(justify=justify)
    player = say("coach.solver_mix" if advice.solved else "coach.mix")
    rows.add_row("Move", f"Value in {view.rules.limit.bet_units}", player, style="dim")
    for each in advice.ratings.values():
        cells = move_name(each.move, view, unit), f"{each.value:+z.2f}", percent(each.chance)
        rows.add_row(*cells, style="bold" if each.move == move else "")
    reason = Text(safe(advice.why(move, names)))
    notes = [say(advice.remark.key)] if advice.remark else []
    if sum([not each.loss for each in advice.ratings.values()]) > 1:
        notes.insert(0, say("coach.tolerance", within=f"{advice.tolerance:.2f}"))
    parts: list[Text | Table] = [reason, rows, *[Text(note, "dim") for note in notes]]
    return Group(*[Padding(part, (0, 0, 0, 2), expand=False) for part in parts])


def _basis(*, solved: bool) -> Text:
    return Text(f" ({say('coach.solved' if solved else 'coach.estimate').lower()})", "dim")


def _caveat(advice: Advice) -> str:
    if advice.exploitability is None:
        return say("coach.caveat")
    return say("coach.solved_note", within=f"{max(advice.exploitability, 0.001):.1%}")


def move_as_data(move: Action, unit: Unit) -> str:
    """Name a move as JSON does, with any bet or completion as a raise."""
    return f"raise to {unit.value(move.to):f}" if move.to else str(move)


def move_name(move: Action, view: View, unit: Unit) -> str:
    assert view.options
    kind = view.raise_kind if move.to else move.kind
    return say(f"move.{kind}", amount=unit.show(move.to or view.options.to_call))


def show_totals(report: Console, totals: Totals[str]) -> None:
    hands, unit, interval = hands_counted(totals.hands), totals.limit.bet_units, totals.ci95
    line = f"{hands} of {totals.limit.words}: {totals.per_100:.1f} {unit} lost per 100"
    if interval and is_worth_showing(interval, totals.hands):
        line += f" (95%: {interval[0]:.1f} to {interval[1]:.1f})"
    else:
        line += " (too few hands to tell much)"
    report.print(line, style="bold", soft_wrap=True)
    counts = [f"{say(f'grade.{grade}')}: {totals.grades[grade]:,}" for grade in get_args(Grade)]
    report.print("  " + "   ".join(counts))
    if totals.costliest:
        report.print(f"Costliest, in {unit}", style="bold")
    for place, move in totals.costliest:
        name = _kind_name(move.street, move.kind) + _basis(solved=move.solved).plain
        report.print(f"{move.loss:8.2f}  {name}: {place}", soft_wrap=True)
    if totals.leaks:
        report.print(f"Leaks, in {unit} per 100 hands", style="bold")
    for leak in totals.leaks:
        name = _kind_name(leak.street, leak.kind)
        report.print(f"{leak.per_100:8.1f}  {name} ({say('report.faults', count=leak.faults)})")


def _kind_name(street: int, kind: str) -> str:
    return f"{say(f'did.{kind}')} on {STREETS[street]} street"
