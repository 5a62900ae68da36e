"""Writing records in the Poker Hand History format."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Any

import tomli_w

from sevenstud.cards import spell
from sevenstud.history.phh.codes import STUD_CODES
from sevenstud.history.record import Record, Step, limit_of
from sevenstud.money import SYMBOLS, Unit

_CODES = {symbol: code for code, symbol in SYMBOLS.items()}
_MOVES = {"bring_in": "pb", "stay": "cc", "fold": "f", "muck": "sm"}


def phh_text(record: Record) -> str:
    """Return one hand as a `.phh` document."""
    return tomli_w.dumps(_fields(record))


def phhs_entry(number: int, record: Record) -> str:
    """Return one hand under its header, for a `.phhs` file."""
    fields = _fields(record)
    if "hand" not in fields:  # It must not pass for another hand, now that it has a number.
        fields["_unnumbered"] = True
    return tomli_w.dumps({str(number): fields}) + "\n"


def _fields(record: Record) -> dict[str, Any]:
    unit = record.unit

    def each(amounts: Iterable[Decimal]) -> list[int | Decimal]:
        return [_number(amount, unit) for amount in amounts]

    fields: dict[str, Any] = {
        "variant": STUD_CODES[record.variant, limit_of(record)],
        "ante_trimming_status": not record.short_ante_wins_all,
        "antes": each(record.antes),
        "bring_in": _number(record.bring_in, unit),
        **dict(zip(("small_bet", "big_bet"), each(record.limits or ()), strict=False)),
        "starting_stacks": each(record.starting_stacks),
        "actions": _actions(record),
        "players": list(record.players),
    }
    if record.hand is not None and record.is_numbered:
        fields["hand"] = record.hand
    if record.finishing_stacks:
        fields["finishing_stacks"] = each(record.finishing_stacks)
    if record.winnings:
        fields["winnings"] = each(record.winnings)
    if record.cash_outs:
        fields["_cash_outs"] = [[seat + 1, *each(amounts)] for seat, *amounts in record.cash_outs]
    if unit.symbol in _CODES:
        fields["currency"] = _CODES[unit.symbol]
    elif len(unit.symbol) == 1:
        fields["currency_symbol"] = unit.symbol
    elif unit.symbol:
        fields["currency"] = unit.symbol.strip()
    if record.rake or (record.is_rake_known and "venue" in record.details):
        fields["_rake"] = _number(record.rake, unit)
    # Other readers would refuse a show from a player who has mucked.
    if peeks := [_action(step, unit) for step in record.steps if step.kind == "peek"]:
        fields["_revealed"] = peeks
    if record.is_cut_off:
        fields["_cut_off"] = True
    if record.contradiction:
        fields["_contradiction"] = record.contradiction.reason
    if unit.decimals:
        fields["_chip"] = unit.value(1)
    fields |= {"_" + rule: value for rule, value in record.house_rules.items()}
    # Where another program has used one of our names, its value is the one that is kept.
    return fields | {k: v for k, v in record.details.items() if k not in fields or k[:1] == "_"}


def _actions(record: Record) -> list[str]:
    actions, still_in = [], set(range(len(record.players)))
    for step in record.steps:
        # In PHH a muck gives up the pot, so the last player left must not make one.
        is_silent = step.kind in ("peek", "note") or (step.kind == "muck" and len(still_in) == 1)
        if step.kind in ("fold", "muck") and not is_silent:
            still_in.discard(step.seat)
        words = [] if is_silent else [_action(step, record.unit)]
        if step.comment is not None:
            words.append(f"#{step.comment}")
        if words:
            actions.append(" ".join(words))
    return actions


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
