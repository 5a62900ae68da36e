"""The stakes, as both a table's settings and a listed hand give them."""

from typing import TypedDict

from sevenstud.money import Unit
from sevenstud.rules import BoardTie, FixedLimit, Rules


class StakesFields(TypedDict):
    no_limit: bool
    ante: int
    bring_in: int
    board_tie: BoardTie
    small_bet: int | None
    big_bet: int | None
    cap: int | None
    open_pair: bool | None
    currency: str
    decimals: int


def stakes_fields(rules: Rules, unit: Unit) -> StakesFields:
    fixed = rules if isinstance(rules, FixedLimit) else None
    return StakesFields(
        no_limit=fixed is None,
        ante=rules.ante,
        bring_in=rules.bring_in,
        board_tie=rules.board_tie,
        small_bet=fixed.small_bet if fixed else None,
        big_bet=fixed.big_bet if fixed else None,
        cap=fixed.cap if fixed else None,
        open_pair=fixed.open_pair if fixed else None,
        currency=unit.symbol,
        decimals=unit.decimals,
    )
