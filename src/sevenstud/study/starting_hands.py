"""The groups that the players of each game sort their first three cards into.

*Low* cards are of different ranks, eight or lower, with the ace low.
"""

from collections.abc import Callable

from sevenstud.cards import Cards, known
from sevenstud.engine.variants import Hold
from sevenstud.lows import EIGHT, FIVE, LOW_ACE, NINE, SEVEN, low_rank
from sevenstud.ranking import TEN, Category, strength
from sevenstud.rules import VariantName

Test = Callable[[Hold], bool]


def _is_trips(three: Hold) -> bool:
    return strength(three)[0] is Category.THREE_OF_A_KIND


def _is_pair(three: Hold) -> bool:
    return strength(three)[0] is Category.PAIR


def _is_suited(three: Hold) -> bool:
    return len({card.suit for card in three}) == 1


def _is_run(ranks: list[int]) -> bool:
    return len(set(ranks)) == 3 and max(ranks) - min(ranks) == 2


def _lows(three: Hold, top: int = EIGHT) -> list[int]:
    """Return the different low ranks up to `top`."""
    return [rank for rank in set(map(low_rank, three)) if rank <= top]


def _three_to(top: int) -> Test:
    return lambda three: len(_lows(three, top)) == 3


def _middle_low_rank(three: Hold) -> int:
    """The middle card of three is always one of a pair."""
    return sorted(map(low_rank, three))[1]


_is_three_low = _three_to(EIGHT)

# A hand is in the first group that fits. A name means the same in every game that has it.
GROUPS: dict[VariantName, dict[str, Test]] = {
    "high": {
        "trips": _is_trips,
        "big_pair": lambda three: _is_pair(three) and strength(three)[1][0] >= TEN,
        "small_pair": _is_pair,
        "three_flush": _is_suited,
        "three_straight": lambda three: _is_run([card.rank for card in three]),
        "high_cards": lambda three: all(card.rank >= TEN for card in three),
    },
    "hilo": {
        "trips": _is_trips,
        "suited_low": lambda three: _is_three_low(three) and _is_suited(three),
        "connected_low": lambda three: _is_run(_lows(three)),
        "ace_low": lambda three: _is_three_low(three) and LOW_ACE in _lows(three),
        "three_low": _is_three_low,
        "aces": lambda three: _is_pair(three) and _middle_low_rank(three) == LOW_ACE,
        "low_pair": lambda three: _is_pair(three) and _middle_low_rank(three) <= EIGHT,
        "high_pair": _is_pair,
        "suited_high": _is_suited,
    },
    "razz": {
        "three_to_five": _three_to(FIVE),
        "three_to_seven": _three_to(SEVEN),
        "three_to_eight": _three_to(EIGHT),
        "three_to_nine": _three_to(NINE),
        "two_low": lambda three: len(_lows(three)) == 2,
    },
}


def group_names(variant: VariantName) -> tuple[str, ...]:
    return (*GROUPS[variant], "other")


def starting_hand(cards: Cards, variant: VariantName) -> str | None:
    """Name the group of a player's first three cards, if all are known."""
    if len(three := known(cards)) != 3:
        return None
    return next((name for name, fits in GROUPS[variant].items() if fits(three)), "other")
