"""All that differs between stud high, hi-lo and razz."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from sevenstud.cards import Card
from sevenstud.lows import Low, any_low, eight_or_better, low_order
from sevenstud.ranking import strength
from sevenstud.rules import FixedLimit, Rules, Seat, VariantName

Half = Literal["high", "low", "both"]
Hold = tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Way:
    """A way to win. In each of its orders, greater comes first."""

    half: Half
    worth: Callable[[Hold], Any]  # of a hand or a board; None if it cannot win this way
    card_order: Callable[[Card], int]

    def winners(self, hands: Mapping[Seat, Hold]) -> list[Seat]:
        worths = {seat: worth for seat, hand in hands.items() if (worth := self.worth(hand))}
        best = max(worths.values(), default=None)
        return [seat for seat, worth in worths.items() if worth == best]


@dataclass(frozen=True, slots=True)
class Variant:
    name: VariantName
    title: str
    ways: tuple[Way, ...]  # each pot is divided among those that someone can win
    low: Callable[[Hold], Low] | None = None  # how a player's low is read, if lows count
    has_open_pair: bool = False

    @property
    def counts_high(self) -> bool:
        return self.ways[0].half == "high"

    @property
    def has_halves(self) -> bool:
        return len(self.ways) > 1

    @property
    def whole_pot(self) -> Half:
        """What a pot that nobody contests is won by."""
        return "both" if self.has_halves else self.ways[0].half

    def bring_in(self, boards: Sequence[Hold]) -> int:
        """Return the place of the door card that must open: the worst one (R5, R18, R21)."""
        order = self.ways[0].card_order
        doors = [order(door) for (door,) in boards]
        return doors.index(min(doors))

    def board_worth(self, board: Hold) -> Any:
        """The best board opens (R14, R19, R21)."""
        return self.ways[0].worth(board)

    def board_suit(self, board: Hold) -> int:
        """Between equal boards, by the suit of the highest card: high in high, and low in razz."""
        return max(board) if self.counts_high else -max(map(low_order, board))


def _qualifying_low(cards: Hold) -> Low | None:
    low = eight_or_better(cards)
    return low if low.is_made else None


def _lowest_first(card: Card) -> int:
    return -low_order(card)


_HIGH = Way("high", strength, int)

VARIANTS: dict[VariantName, Variant] = {
    "high": Variant("high", "Stud high", (_HIGH,), has_open_pair=True),
    "hilo": Variant(
        "hilo",
        "Stud hi-lo",
        (_HIGH, Way("low", _qualifying_low, _lowest_first)),
        eight_or_better,
    ),
    "razz": Variant("razz", "Razz", (Way("low", any_low, _lowest_first),), any_low),
}


def variant_of(rules: Rules) -> Variant:
    return VARIANTS[rules.variant]


def allows_open_pair(rules: Rules) -> bool:
    """Whether a pair that shows on fourth street allows the big bet (R21)."""
    return isinstance(rules, FixedLimit) and rules.open_pair and variant_of(rules).has_open_pair
