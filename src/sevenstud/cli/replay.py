"""`sevenstud replay`."""

import json
from collections import Counter
from typing import TYPE_CHECKING

import typer
from rich.console import Console
from rich.text import Text

from sevenstud.cli import flags
from sevenstud.cli.terminal import open_console, safe

if TYPE_CHECKING:
    from sevenstud.history import Replay

_STYLES = {"verified": "green", "disputed": "red", "unreadable": "red"}


def replay(paths: flags.Paths, as_json: flags.Json = False) -> None:
    """Replay recorded hands through the rules, and check their payouts."""
    from sevenstud import history
    from sevenstud.history.judge import STATUSES

    console = open_console()
    counts: Counter[str] = Counter()
    for path in paths:
        for record in history.read(path):
            verdict = history.replay(record)
            counts[verdict.status] += 1
            if as_json:
                print(json.dumps(_as_json(verdict)))
            else:
                with console:
                    _tell(console, verdict)
    summary = ", ".join(f"{counts[status]:,} {status}" for status in STATUSES if counts[status])
    open_console(stderr=as_json).print(f"{summary}.")
    if counts["disputed"] or counts["unreadable"]:
        raise typer.Exit(1)


def _as_json(verdict: "Replay") -> dict[str, object]:
    record = verdict.record
    return {
        "file": record.file,
        "line": record.line,
        "hand": record.hand,
        "status": verdict.status,
        "reason": verdict.reason,
        "players": getattr(record, "players", []),
        "net": verdict.net and [f"{amount:f}" for amount in verdict.net],
    }


def _tell(console: Console, verdict: "Replay") -> None:
    from sevenstud.cli.telling import Teller, describe_stakes
    from sevenstud.history import Record

    record = verdict.record
    number = "" if record.hand is None else f", hand {record.hand}"
    title = safe(f"{record.file}, line {record.line}{number}")
    console.print(title, style="bold underline", soft_wrap=True)
    if isinstance(record, Record) and verdict.hands:
        hand, unit = verdict.hands[-1], record.unit
        console.print(f"Seven Card Stud, {describe_stakes(hand.rules, unit)}")
        teller = Teller(console, record.players, unit)
        cards = [hand.view(seat).seats[seat].cards for seat in range(len(record.players))]
        for event in hand.events:
            teller.event(event, cards)
        if hand.result:
            for step in record.steps:
                if step.kind == "muck" and len(hand.result.pots[0].seats) > 1:
                    console.print(f"  {teller.names[step.seat]} mucks")
            teller.ending(hand.view(None))
        if record.rake:
            console.print(f"  The house rakes {unit.show(unit.chips(record.rake))}")
        if verdict.net:
            nets = zip(teller.names, verdict.net, strict=True)
            parts = [f"{name} {unit.signed(unit.chips(net))}" for name, net in nets]
            console.print(f"Net: {', '.join(parts)}", soft_wrap=True)
    status = Text(verdict.status.title() + ".", _STYLES.get(verdict.status, "yellow"))
    reason = f" {safe(verdict.reason)}" if verdict.reason else ""
    console.print(Text.assemble(status, reason), end="\n\n", soft_wrap=True)
