"""The stakes, as both a table's settings and a listed hand give them."""

from sevenstud.money import Unit
from sevenstud.rules import FixedLimit, Rules
from sevenstud.server.views import models


def stakes_model(rules: Rules, unit: Unit) -> models.Stakes:
    fixed = rules if isinstance(rules, FixedLimit) else None
    return models.Stakes(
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
        variant=rules.variant,
        muck=rules.muck,
    )
