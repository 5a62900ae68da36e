"""Printing replayed hands, street by street or as JSON."""

import json
from pathlib import Path

from rich.text import Text

from sevenstud.cli.console.hands import StatusSummary, replay_hands
from sevenstud.cli.console.importing import place_of
from sevenstud.cli.console.narration import Narrator, describe_stakes
from sevenstud.cli.console.terminal import console, safe, tell
from sevenstud.engine.hand import cards_of
from sevenstud.engine.variants import variant_of
from sevenstud.history import Record, Replay
from sevenstud.history.takings import as_paid
from sevenstud.history.times import played_at
from sevenstud.study.library.filters import Filters

_STYLES = {"verified": "green", "disputed": "red", "unreadable": "red"}


def print_replays(
    paths: list[Path] | None, data: Path | None, filters: Filters, *, as_json: bool
) -> None:
    summary = StatusSummary(of_files=bool(paths))
    for verdict in replay_hands(paths, data, filters, summary):
        if as_json:
            print(json.dumps(_as_json(verdict)))
        else:
            with console:
                _print_replay(verdict)
    summary.finish(stderr=as_json)


def _as_json(verdict: Replay) -> dict[str, object]:
    record = verdict.record
    return {
        "file": record.file,
        "line": record.line,
        "hand": record.hand,
        "variant": getattr(record, "variant", None),
        "status": verdict.status,
        "reason": verdict.reason,
        "players": getattr(record, "players", []),
        "net": verdict.net and [f"{amount:f}" for amount in verdict.net],
        "rake": verdict.net and f"{getattr(record, 'rake', 0):f}",
    }


def _when(record: Record) -> str:
    if not (when := played_at(record)):
        return ""
    moment, kind = when
    if kind == "day":
        return f"{moment:%Y-%m-%d}"
    zone = moment.tzname() if kind == "instant" else "as written (its time zone is not known)"
    return f"{moment:%Y-%m-%d %H:%M} {zone}"


def _print_replay(verdict: Replay) -> None:
    record = verdict.record
    tell(place_of(verdict), "bold underline")
    if isinstance(record, Record) and verdict.hands:
        hand, unit = verdict.hands[-1], record.unit
        console.print(f"{variant_of(hand.rules).title}, {describe_stakes(hand.rules, unit)}")
        if when := _when(record):
            console.print(when)
        narrator = Narrator(record.players, unit)
        for event in hand.events:
            narrator.event(event, cards_of(hand))
        if hand.result:
            for step in record.steps:
                if step.kind == "muck" and len(hand.result.pots[0].seats) > 1:
                    console.print(f"  {narrator.names[step.seat]} mucks")
            paid = as_paid(hand.view(None), verdict)
            narrator.ending(paid, odd_chips_by_the_rules=paid.result == hand.result)
        if record.rake:
            console.print(f"  The house rakes {unit.show(unit.chips(record.rake))}")
        for seat, amount, _ in record.cash_outs:
            paid_out = unit.show(unit.chips(amount))
            console.print(f"  {narrator.names[seat]} cashed out for {paid_out}, whoever won")
        if verdict.net:
            nets = zip(narrator.names, verdict.net, strict=True)
            parts = [f"{name} {unit.signed(unit.chips(net))}" for name, net in nets]
            tell(f"Net: {', '.join(parts)}")
    status = Text(verdict.status.title() + ".", _STYLES.get(verdict.status, "yellow"))
    reason = f" {safe(verdict.reason)}" if verdict.reason else ""
    console.print(Text.assemble(status, reason), end="\n\n", soft_wrap=True)
