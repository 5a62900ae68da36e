"""Stakes and house rules, as a host asks for them and as a view gives them."""

from dataclasses import dataclass
from typing import Any

from pydantic import Field

from sevenstud.money import Unit
from sevenstud.rules import (
    FIELDS,
    BoardTie,
    Limit,
    Rules,
    VariantName,
    rules_from_dict,
    rules_to_dict,
)
from sevenstud.wire.messages import StrictMessage


class HouseRuleSettings(StrictMessage):
    cap: int | None = 4
    open_pair: bool = False
    board_tie: BoardTie = "position"
    muck: bool = Field(default=False, description="Whether hands that cannot win stay hidden.")

    def house_rules(self) -> dict[str, Any]:
        return self.model_dump(include=set(HouseRuleSettings.model_fields))


@dataclass(kw_only=True)
class StakesModel:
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
    variant: VariantName
    muck: bool


def stakes_model(rules: Rules, unit: Unit) -> StakesModel:
    return StakesModel(
        no_limit=rules.limit.no_limit,
        currency=unit.symbol,
        decimals=unit.decimals,
        **rules_to_dict(rules),
    )


def rules_of(stakes: StakesModel) -> Rules:
    values = {name: getattr(stakes, name) for name in FIELDS}
    return rules_from_dict(Limit.of(no_limit=stakes.no_limit), values)
