"""Writing records in the Poker Hand History format."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Any

import tomli_w

from sevenstud.cards import spell
from sevenstud.history.phh.codes import STUD_CODES, Game
from sevenstud.history.record import Record, Step
from sevenstud.money import SYMBOLS, Unit

_CODES = {symbol: code for code, symbol in SYMBOLS.items()}
_MOVES = {"bring_in": "pb", "stay": "cc", "fold": "f", "muck": "sm"}


def phh_text(record: Record) -> str:
    """Return one hand as a `.phh` document."""
    unit = record.unit

    def each(amounts: Iterable[Decimal]) -> list[int | Decimal]:
        return [_number(amount, unit) for amount in amounts]

    fields: dict[str, Any] = {
        "variant": STUD_CODES[Game(record.variant, bool(record.limits))],
        "ante_trimming_status": not record.short_ante_wins_all,
        "antes": each(record.antes),
        "bring_in": _number(record.bring_in, unit),
        **dict(zip(("small_bet", "big_bet"), each(record.limits or ()), strict=False)),
        "starting_stacks": each(record.starting_stacks),
        "actions": [_action(step, unit) for step in record.steps if step.kind != "peek"],
        "players": list(record.players),
    }
    if record.hand is not None:
        fields["hand"] = record.hand
    if record.finishing_stacks:
        fields["finishing_stacks"] = each(record.finishing_stacks)
    if record.winnings:
        fields["winnings"] = each(record.winnings)
    if unit.symbol in _CODES:
        fields["currency"] = _CODES[unit.symbol]
    elif len(unit.symbol) == 1:
        fields["currency_symbol"] = unit.symbol
    if record.rake:
        fields["_rake"] = _number(record.rake, unit)
    # Other readers would refuse a show from a player who has mucked.
    if peeks := [_action(step, unit) for step in record.steps if step.kind == "peek"]:
        fields["_revealed"] = peeks
    if record.is_cut_off:
        fields["_cut_off"] = True
    if record.contradiction:
        fields["_contradiction"] = record.contradiction
    if unit.decimals:
        fields["_chip"] = unit.value(1)
    fields |= {"_" + rule: value for rule, value in record.house_rules.items()}
    return tomli_w.dumps(fields | {k: v for k, v in record.details.items() if k not in fields})


def phhs_table(number: int, text: str) -> str:
    """Return a `.phh` document as one table of a `.phhs` file."""
    return f"[{number}]\n{text}\n"


def _number(amount: Decimal, unit: Unit) -> int | Decimal:
    # Other readers split a pot of integers in whole chips, so cents are always written as floats.
    if amount.is_infinite() or amount != round(amount, unit.decimals):
        return amount
    return round(amount, unit.decimals) if unit.decimals else int(amount)


def _action(step: Step, unit: Unit) -> str:
    player, cards = f"p{step.seat + 1}", spell(step.cards, "")
    if step.kind == "deal":
        return f"d dh {player} {cards}"
    if step.kind == "common":
        return f"d db {cards}"
    if step.kind in ("show", "peek"):
        return f"{player} sm {cards or '-'}"
    if step.to is not None:
        return f"{player} cbr {_number(step.to, unit)}"
    return f"{player} {_MOVES[step.kind]}"
