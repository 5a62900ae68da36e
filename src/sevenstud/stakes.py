"""From the stakes that a host types to the rules, unit and stack of a game."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from sevenstud.errors import BadValue, StudError, blaming, quote
from sevenstud.money import Amount, Unit, parse_amount, unit_of
from sevenstud.rules import (
    HOUSE_RULES,
    Chips,
    FixedLimit,
    Limit,
    Rules,
    VariantName,
    bet_unit,
    half_up,
    rules_from_dict,
    whole,
)

DEFAULT_STAKES = "20/40"
_VARIANT_SPELLINGS: dict[str, VariantName] = {
    **dict.fromkeys(("", "high", "hi"), "high"),
    **dict.fromkeys(("hilo", "highlow", "hilow", "hl", "8", "8orbetter"), "hilo"),
    "razz": "razz",
}


class _Slot(NamedTuple):
    field: str
    what: str
    least: Chips


_AMOUNTS = {
    "small": _Slot("stakes", "The small bet", 1),
    "big": _Slot("stakes", "The big bet", 1),
    "ante": _Slot("ante", "The ante", 0),
    "bring_in": _Slot("bring_in", "The bring-in", 1),
    "stack": _Slot("stack", "The stack", 1),
}


@dataclass(frozen=True, slots=True)
class Stakes:
    rules: Rules
    unit: Unit
    stack: Chips


def parse_stakes(
    text: str = DEFAULT_STAKES,
    *,
    limit: Limit = Limit.FIXED_LIMIT,
    ante: str | Chips | None = None,
    bring_in: str | Chips | None = None,
    stack: str | Chips | None = None,
    variant: VariantName = "high",
    unit: Unit | None = None,
    **house_rules: object,
) -> Stakes:
    """Read stakes such as `20/40` or `1,50 € / 4`. In no limit they set only the default ante.

    The other amounts are text as typed, or numbers of chips. They say what a chip is worth, unless
    the game has its `unit` already.
    """
    with blaming("stakes"):
        small, big = _two_bets(text)
    typed = {"small": small, "big": big, "ante": ante, "bring_in": bring_in, "stack": stack}
    given = {name: value for name, value in typed.items() if value is not None}
    unit = unit or _unit_in(given)
    chips = {name: _as_chips(value, unit, _AMOUNTS[name]) for name, value in given.items()}

    _check_house_rules(house_rules, limit)
    with blaming("stakes"):
        bets = FixedLimit(small_bet=chips["small"], big_bet=chips["big"])
    amounts = {
        "small_bet": bets.small_bet,
        "big_bet": bets.big_bet,
        "ante": chips.get("ante", _default_ante(bets.small_bet, unit)),
        "bring_in": chips.get("bring_in"),
    }
    with blaming("bring_in" if "bring_in" in chips else "ante"):
        rules = rules_from_dict(limit, {**amounts, **house_rules, "variant": variant})
    with blaming("stack"):
        return Stakes(rules, unit, whole(chips.get("stack", usual_stack(rules)), "The stack", 1))


def parse_variant(text: str) -> VariantName:
    """Read a game's name as people type it, such as `Razz`, `hi/lo` or `stud8`."""
    plain = re.sub(r"[\W_]", "", text[:100].lower())
    name = re.sub(r"^((7|seven)card)?(stud)?", "", plain)
    if not plain or name not in _VARIANT_SPELLINGS:
        raise StudError("bad_rules", f"{quote(text)} is not a game. Choose high, hilo or razz.")
    return _VARIANT_SPELLINGS[name]


def _two_bets(text: str) -> list[str]:
    bets = re.split(r"[/\\\u2013]|(?<=\S)-| - ", text, maxsplit=2)
    if len(bets) != 2:
        raise BadValue(
            "bad_stakes",
            f"{quote(text)} is not a pair of stakes. Write the small bet and the big bet, "
            "as in 20/40 or $0.10/$0.20.",
            "not_a_pair",
        )
    return bets


def _unit_in(typed: dict[str, str | Chips]) -> Unit:
    amounts: list[Amount] = []
    unit = Unit()
    for name, value in typed.items():
        if isinstance(value, str):
            with blaming(_AMOUNTS[name].field):
                amounts.append(parse_amount(value))
                unit = unit_of(amounts)
    return unit


def _as_chips(value: str | Chips, unit: Unit, slot: _Slot) -> Chips:
    with blaming(slot.field):
        return whole(unit.parse(value) if isinstance(value, str) else value, slot.what, slot.least)


def _check_house_rules(given: dict[str, object], limit: Limit) -> None:
    with blaming("cap"):
        if given.get("cap") is not None:
            whole(given["cap"], "The cap", 1)
    for rule in HOUSE_RULES:
        is_asked_for = given.get(rule.name) not in (None, rule.usual)
        if is_asked_for and rule.is_fixed_limit_only and limit.no_limit:
            with blaming(rule.name):
                message = f"The {rule.name.replace('_', '-')} rule is for fixed limit only."
                raise BadValue("bad_rules", message, "fixed_limit_only")


def usual_stack(rules: Rules) -> Chips:
    return bet_unit(rules) * rules.limit.usual_stack


def _default_ante(small_bet: Chips, unit: Unit) -> Chips:
    # Money games ante in round tens of cents once they are big enough to (R1).
    if unit.decimals and small_bet >= 40:
        return 10 * half_up(small_bet, 40)
    return half_up(small_bet, 4)
