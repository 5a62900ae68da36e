"""From the stakes that a host types to the rules, unit and stack of a game."""

import re
from dataclasses import dataclass

from sevenstud.errors import StudError, quote
from sevenstud.money import Unit, parse_amount, unit_of
from sevenstud.rules import BoardTie, Chips, FixedLimit, NoLimit, Rules, big_bet, half_up, whole

DEFAULT_STAKES = "20/40"
DEFAULT_BIG_BETS = 25
DEFAULT_BRING_INS = 100


@dataclass(frozen=True, slots=True)
class Stakes:
    rules: Rules
    unit: Unit
    stack: Chips


def parse_stakes(
    text: str = DEFAULT_STAKES,
    *,
    no_limit: bool = False,
    ante: str | Chips | None = None,
    bring_in: str | Chips | None = None,
    stack: str | Chips | None = None,
    cap: int | None = 4,
    open_pair: bool = False,
    board_tie: BoardTie = "position",
) -> Stakes:
    """Read stakes such as `20/40` or `1,50 € / 4`. In no limit they set only the default ante.

    The other amounts are text as typed, or numbers of chips.
    """
    bets = re.split(r"[/\\\u2013]|(?<=\S)-| - ", text, maxsplit=2)
    if len(bets) != 2:
        raise StudError(
            "bad_stakes",
            f"{quote(text)} is not a pair of stakes. Write the small bet and the big bet, "
            "as in 20/40 or $0.10/$0.20.",
        )
    typed = {"small": bets[0], "big": bets[1], "ante": ante, "bring_in": bring_in, "stack": stack}
    amounts = {name: parse_amount(value) for name, value in typed.items() if isinstance(value, str)}
    unit = unit_of(list(amounts.values()))
    chips = {name: unit.chips(amount.value) for name, amount in amounts.items()}
    chips |= {name: value for name, value in typed.items() if isinstance(value, int)}

    limits = FixedLimit(
        small_bet=chips["small"],
        big_bet=chips["big"],
        ante=chips.get("ante", _default_ante(chips["small"], unit)),
        bring_in=None if no_limit else chips.get("bring_in"),
        cap=cap,
        open_pair=open_pair,
        board_tie=board_tie,
    )
    rules: Rules = limits
    if no_limit:
        if open_pair or cap not in (4, None):
            raise StudError("bad_rules", "The cap and the open-pair rule are for fixed limit only.")
        rules = NoLimit(ante=limits.ante, bring_in=chips.get("bring_in"), board_tie=board_tie)
    return Stakes(rules, unit, whole(chips.get("stack", usual_stack(rules)), "The stack", 1))


def usual_stack(rules: Rules) -> Chips:
    return big_bet(rules) * (
        DEFAULT_BIG_BETS if isinstance(rules, FixedLimit) else DEFAULT_BRING_INS
    )


def _default_ante(small_bet: Chips, unit: Unit) -> Chips:
    # Money games ante in round tens of cents once they are big enough to (R1).
    if unit.decimals and small_bet >= 40:
        return 10 * half_up(small_bet, 40)
    return half_up(small_bet, 4)
