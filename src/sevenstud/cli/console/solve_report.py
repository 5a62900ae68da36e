"""A solution in a terminal, and as JSON."""

from dataclasses import dataclass

from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from sevenstud.cards import spell
from sevenstud.cli.console.advice import move_as_data, move_name
from sevenstud.cli.console.narration import describe_stakes
from sevenstud.cli.console.terminal import console, draw_cards, safe, tell
from sevenstud.engine.actions import Action
from sevenstud.engine.streets import STREETS
from sevenstud.engine.variants import variant_of
from sevenstud.history import Record
from sevenstud.money import Unit
from sevenstud.rules import Seat, bet_unit
from sevenstud.solver import Solution, SolvedDecision
from sevenstud.study.solved_hand import ClassPlay, OwnPlay

SELDOM = 0.01  # of the play. Where less comes, a solution is rough.


@dataclass(frozen=True, slots=True)
class Turn:
    decision: SolvedDecision
    classes: list[ClassPlay]
    own: OwnPlay | None
    made: Action | None
    is_real: bool  # or else the reader chose the move


@dataclass(frozen=True, slots=True)
class Report:
    place: str
    record: Record
    solution: Solution
    given_ranges: dict[Seat, str]
    most_bets: int | None
    target: float
    turns: list[Turn]


def show(report: Report) -> None:
    solution, record = report.solution, report.record
    view, rules = solution.view, solution.view.rules
    tell(report.place, "bold underline")
    tell(f"{variant_of(rules).title}, {describe_stakes(rules, record.unit)}")
    players = Table("", "Up cards", "Range", box=None, header_style="dim", pad_edge=False)
    players.add_column(f"Value in {rules.limit.bet_units}", justify="right")
    for seat, value in solution.values.items():
        players.add_row(
            Text(safe(record.players[seat])),
            draw_cards(view.seats[seat].board),
            Text(safe(report.given_ranges.get(seat, "the pro's reading"))),
            f"{value / bet_unit(rules):+z.2f}",
        )
    console.print(players)
    for words, cards in (("Common card: ", view.common and (view.common,)), ("Dead: ", view.dead)):
        if cards:
            console.print(Text(words) + draw_cards(cards))
    for turn in report.turns:
        _show_turn(turn, record)
    console.print()
    _show_accuracy(report)


def _show_turn(turn: Turn, record: Record) -> None:
    decision, unit = turn.decision, record.unit
    view, name = decision.view, safe(record.players[decision.seat])
    console.print()
    tell(f"{STREETS[view.street].title()} street, pot {unit.show(view.pot)}: {name} to act", "bold")
    console.print(_play_table(turn, unit))
    notes = []
    if turn.own and not turn.own.values:
        notes.append("The other range needs the cards that were really held, so they are left out.")
    if decision.reach < SELDOM:
        notes.append("The solution comes here under once in 100 times, so these figures are rough.")
    for note in notes:
        console.print(Padding(Text(note, "yellow"), (0, 0, 0, 2), expand=False))
    if turn.made:
        lead = f"{name} chose" if turn.is_real else f"If {name} chooses"
        tell(f"  {lead}: {move_name(turn.made, view, unit)}")


def _play_table(turn: Turn, unit: Unit) -> Table:
    view, own = turn.decision.view, turn.own
    rows = Table(box=None, header_style="dim", padding=(0, 0, 0, 2))
    rows.add_column("Hand", min_width=len("Really held: Jc 9d 7c"))
    moves = [move_name(move, view, unit).replace(" ", "\n") for move in turn.decision.moves]
    for heading in ("Share", "Equity", *[move.replace("\nto", " to") for move in moves]):
        rows.add_column(heading, justify="right")
    for each in turn.classes:
        cells = _percent(each.share), f"{each.equity:.0%}", *map(_percent, each.mix.values())
        rows.add_row(each.name, *cells, style="bold" if each is turn.classes[-1] else "")
    if own and own.values:
        held, mix = Text("Really held: ") + draw_cards(own.cards), map(_percent, own.mix.values())
        rows.add_row(held, "", f"{own.equity:.0%}", *mix, style="cyan")
        values = [f"{value / bet_unit(view.rules):+z.2f}" for value in own.values.values()]
        rows.add_row(f"  value in {view.rules.limit.bet_units}", "", "", *values, style="cyan")
    return rows


def _show_accuracy(report: Report) -> None:
    solution = report.solution
    line = f"Exploitability: {solution.exploitability:.2%} of the pot"
    line += f", after {solution.iterations:,} iterations."
    tell(line + " That is short of the target." * (solution.exploitability > report.target), "bold")
    notes = ["The play is right for these ranges. Against other hands it may not be."]
    if solution.view.rules.limit.no_limit and len(report.given_ranges) < 2:
        notes.append("In no limit the pro's reading can be far off; --range gives your own.")
    if report.most_bets is not None:
        notes.append(f"A street has at most {report.most_bets} bets here; --bets changes that.")
    console.print(" ".join(notes), style="dim", end="\n\n")


def _percent(share: float) -> str:
    if share < 0.0005:
        return "-"
    return f"{share:.1%}" if share < 0.0095 else f"{share:.0%}"


def as_object(report: Report) -> dict[str, object]:
    solution, record = report.solution, report.record
    view = solution.view
    return {
        "file": record.file,
        "hand": record.hand,
        "street": view.street,
        "pot": float(record.unit.value(view.pot)),
        "players": [
            {
                "seat": seat,
                "name": record.players[seat],
                "range": report.given_ranges.get(seat),
                "value": value / bet_unit(view.rules),
            }
            for seat, value in solution.values.items()
        ],
        "exploitability": solution.exploitability,
        "iterations": solution.iterations,
        "most_bets": report.most_bets,
        "decisions": [_turn_as_object(turn, record.unit) for turn in report.turns],
    }


def _turn_as_object(turn: Turn, unit: Unit) -> dict[str, object]:
    decision, own = turn.decision, turn.own

    def named(figures: dict[Action, float], per: int = 1) -> dict[str, float]:
        return {move_as_data(move, unit): figure / per for move, figure in figures.items()}

    return {
        "street": decision.view.street,
        "seat": decision.seat,
        "reach": decision.reach,
        "mix": named(decision.frequencies),
        "classes": [
            {"name": each.name, "share": each.share, "equity": each.equity, "mix": named(each.mix)}
            for each in turn.classes[:-1]
        ],
        "own": own
        and {
            "cards": spell(own.cards),
            "equity": own.equity,
            "mix": named(own.mix),
            "values": own.values and named(own.values, bet_unit(decision.view.rules)),
        },
        "move": turn.made and move_as_data(turn.made, unit),
    }
