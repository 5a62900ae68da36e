"""PokerKit, set up to play by our rules as far as it can."""

import warnings
from typing import Any

from pokerkit import (
    Automation,
    FixedLimitRazz,
    FixedLimitSevenCardStud,
    FixedLimitSevenCardStudHighLowSplitEightOrBetter,
    Mode,
)

from sevenstud import FixedLimit

GAMES = {
    "high": FixedLimitSevenCardStud,
    "hilo": FixedLimitSevenCardStudHighLowSplitEightOrBetter,
    "razz": FixedLimitRazz,
}
FREE_FOLD_WARNING = "There is no reason for this player to fold"
warnings.filterwarnings("ignore", FREE_FOLD_WARNING)


def pokerkit_game(rules: FixedLimit, *, deals: bool) -> Any:
    """Return a factory of PokerKit states. Unless it `deals`, the caller supplies the cards."""
    by_caller = () if deals else (Automation.HOLE_DEALING, Automation.CARD_BURNING)
    automations = tuple(step for step in Automation if step not in by_caller)
    return GAMES[rules.variant](
        automations,
        True,
        rules.ante,
        rules.bring_in,
        rules.small_bet,
        rules.big_bet,
        mode=Mode.CASH_GAME,
    )
