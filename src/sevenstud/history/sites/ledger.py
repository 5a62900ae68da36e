"""Adding up the chips as a site's text states them, and noticing where it contradicts itself."""

from collections import defaultdict
from decimal import Decimal

ZERO = Decimal(0)


class Ledger:
    """The text's own arithmetic. PHH keeps no amount for a call and no summary, so faults in
    those must be caught here. Whether the play was legal is for the engine to say."""

    def __init__(self, small_bet: Decimal) -> None:
        self.small_bet = small_bet
        self.line = 0  # the one being read
        self.street = 0
        self.stacks: dict[str, Decimal] = {}
        self.antes: dict[str, Decimal] = {}
        self.bets: dict[str, Decimal] = {}  # on this street
        self.spent: dict[str, Decimal] = defaultdict(Decimal)
        self.won: dict[str, Decimal] = defaultdict(Decimal)
        self.rake: Decimal | None = None  # until the summary gives it
        self.contradiction: str | None = None
        self._from_side_pots = ZERO
        self._opening: list[Decimal] = []  # the bring-in and the calls of it
        self._is_raised = self._has_all_in = False

    @property
    def is_unopened(self) -> bool:
        return self.street == 3 and not self.bets

    def contradict(self, why: str) -> None:
        self.contradiction = self.contradiction or f"At line {self.line}: {why}."

    def start(self, street: int) -> None:
        self.street, self.bets = street, {}

    def ante(self, name: str, amount: Decimal, said_all_in: bool) -> None:
        self.antes[name] = amount
        self._pay(name, amount, said_all_in)

    def check(self, name: str) -> None:
        if self._price > self.bets.get(name, 0):
            self.contradict(f"{name} checks after a bet")

    def call(self, name: str, amount: Decimal, said_all_in: bool) -> None:
        """A call, or the bring-in."""
        total, price = self.bets.get(name, ZERO) + amount, self._price
        is_opening = self.street == 3 and not self._is_raised
        # A bring-in that was posted short is called in full.
        may_be_more = self.is_unopened or (is_opening and self._has_all_in)
        if is_opening:
            self._opening.append(total)
        self._bet(name, total, said_all_in)
        is_under = total < price and self.spent[name] < self.stacks[name]
        if is_under or (total > price and not may_be_more):
            self.contradict(f"{name}'s call is not the amount of the bet")

    def raise_to(self, name: str, total: Decimal, by: Decimal | None, said_all_in: bool) -> None:
        # After an all-in, a raise may be measured from an earlier bet, or from a bring-in that
        # nobody paid in full.
        bases = list(self.bets.values()) if self._has_all_in else [self._price]
        if by and total - by not in bases and not (self.street == 3 and self._has_all_in):
            self.contradict("the raise does not add up to its total")
        if self.is_unopened and total < self.small_bet:
            self._opening.append(total)
        else:
            self._is_raised = True
        self._bet(name, total, said_all_in)

    def win(self, name: str, amount: Decimal, is_side_pot: bool) -> None:
        self.won[name] += amount
        if is_side_pot:
            self._from_side_pots += amount

    def close(self, total: Decimal, pots: list[Decimal], rake: Decimal) -> None:
        self.rake = rake
        won, side = sum(self.won.values()), self._from_side_pots
        if total != won + rake:
            self.contradict("the total pot is not what was won plus the rake")
        elif pots and total not in (sum(pots), sum(pots) + rake):  # Sites list them either way.
            self.contradict("the main and side pots do not add up to the total")
        elif pots and side and not won - pots[0] <= side <= sum(pots[1:]):
            self.contradict("more was won from a pot than it held")

    def finishing_stack(self, name: str) -> Decimal:
        return max(ZERO, self.stacks[name] - self.spent[name] + self.won[name])

    def bring_in(self, chip: Decimal, second_stack: Decimal) -> Decimal:
        """No header gives it. If it was posted short, its callers show what it was."""
        if self._opening:
            return max(self._opening)
        # The opener bet in full, and any bring-in that left him room to do so fits the hand.
        return max(chip, min(self.small_bet // (2 * chip) * chip, second_stack - chip))

    @property
    def _price(self) -> Decimal:
        return max(self.bets.values(), default=ZERO)

    def _bet(self, name: str, total: Decimal, said_all_in: bool) -> None:
        self._pay(name, total - self.bets.get(name, ZERO), said_all_in)
        self.bets[name] = total

    def _pay(self, name: str, amount: Decimal, said_all_in: bool) -> None:
        self.spent[name] += amount
        is_all_in = self.spent[name] == self.stacks[name]
        self._has_all_in |= is_all_in
        if said_all_in and not is_all_in:
            self.contradict(f"{name} is said to be all-in, but that is not his stack")
