"""Adding up the chips as a site's text states them, and noticing where it contradicts itself."""

from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from sevenstud.history.record import MOST_UNSTATED_RAKE, Contradiction
from sevenstud.history.sites.stakes import Raise

ZERO = Decimal(0)


class _Total(NamedTuple):
    line: int
    pot: Decimal  # before the rake
    parts: Sequence[Decimal]  # the main and side pots


class Ledger:
    """The text's own arithmetic. PHH keeps no amount for a call and no summary, so faults in
    those must be caught here. Whether the play was legal is for the engine to say."""

    def __init__(self) -> None:
        self.line = 0  # the one being read
        self.street = 0
        self.price = ZERO  # on this street
        self.stacks: dict[str, Decimal] = {}
        self.antes: dict[str, Decimal] = {}
        self.spent: dict[str, Decimal] = defaultdict(Decimal)
        self.won: dict[str, Decimal] = defaultdict(Decimal)
        self.awarded: dict[str, Decimal] = defaultdict(Decimal)  # where wins are told twice
        self.cashed_out: dict[str, Decimal] = defaultdict(Decimal)
        self.raises: list[Raise] = []
        self.opening = ZERO  # the most that was paid as the bring-in, or to call it
        self.rake: Decimal | None = None  # until the summary gives it
        self.contradiction: Contradiction | None = None
        self.has_all_in = False
        self._may_be_calls = False  # whether every raise so far is an all-in over an all-in
        self._bets: dict[str, Decimal] = {}  # on this street
        self._total: _Total | None = None
        self._from_side_pots = self._raised_to = self._opened_for = ZERO

    @property
    def is_unopened(self) -> bool:
        return self.street == 3 and not self._bets

    def bet_of(self, name: str) -> Decimal:
        return self._bets.get(name, ZERO)

    def contradict(self, why: str) -> None:
        place = f"line {self.line}"
        self.contradiction = self.contradiction or Contradiction(f"At {place}: {why}.", place)

    def start(self, street: int) -> None:
        self.street, self._bets = street, {}
        self.price = self._raised_to = ZERO

    def ante(self, name: str, amount: Decimal, said_all_in: bool) -> None:
        self.antes[name] = amount
        self._pay(name, amount, said_all_in)

    def check(self, name: str) -> None:
        if self.price > self.bet_of(name):
            self.contradict(f"{name} checks after a bet")

    def call(self, name: str, amount: Decimal, said_all_in: bool) -> None:
        """A call, or the bring-in."""
        total, price = self.bet_of(name) + amount, self.price
        is_opening = self.street == 3 and not self._raised_to
        # A bring-in that was posted short is called in full.
        may_be_more = self.is_unopened or (is_opening and self.has_all_in)
        if is_opening:
            self.opening = max(self.opening, total)
        elif self._may_be_calls and self.street == 3 and total > price:
            self.opening, may_be_more = total, True
        self._bet(name, total, said_all_in)
        is_under = total < price and self.spent[name] < self.stacks[name]
        if is_under or (total > price and not may_be_more):
            self.contradict(f"{name}'s call is not the amount of the bet")

    def raise_to(
        self, name: str, total: Decimal, by: Decimal | None, said_all_in: bool, *, is_unnamed: bool
    ) -> None:
        """One that `is_unnamed` is a raise only by its size, and may be a call of the bring-in."""
        # After an all-in, a raise may be measured from an earlier bet, or from a bring-in that
        # nobody paid in full.
        bases = list(self._bets.values()) if self.has_all_in else [self.price]
        if by and total - by not in bases and not (self.street == 3 and self.has_all_in):
            self.contradict("the raise does not add up to its total")
        opens = self.is_unopened
        follows_short = self._may_be_calls if self._raised_to else self.has_all_in
        self._bet(name, total, said_all_in)
        is_all_in = self.spent[name] == self.stacks[name]
        self._may_be_calls = follows_short and is_all_in and is_unnamed
        self.raises.append(Raise(self.street, total - self._raised_to, is_all_in))
        if opens:
            self._opened_for = total
        if not (opens and is_all_in):  # That may have been a short bring-in.
            self._raised_to = total

    def give_back(self, name: str, amount: Decimal) -> None:
        self.spent[name] -= amount

    def uncalled(self) -> tuple[str, Decimal]:
        """Return who has put in the most, and how much of that nobody matched."""
        if len(self.spent) < 2:
            return "", ZERO
        *_, second, most = sorted(self.spent, key=self.spent.__getitem__)
        return most, self.spent[most] - self.spent[second]

    def give_back_uncalled(self) -> None:
        """For sites that do so without a word."""
        name, amount = self.uncalled()
        if amount:
            self.give_back(name, amount)

    def win(self, name: str, amount: Decimal, is_side_pot: bool = False) -> None:
        self.won[name] += amount
        if is_side_pot:
            self._from_side_pots += amount

    def total(self, pot: Decimal, rake: Decimal, parts: Sequence[Decimal] = ()) -> None:
        """`pot` is before the rake. It is checked at the `close`, as some wins come after it."""
        self.rake, self._total = rake, _Total(self.line, pot, parts)

    def total_with_unstated_rake(self, pot: Decimal, *, is_raked: bool) -> None:
        missing = pot - sum(self.won.values())
        self.total(pot, missing if is_raked and 0 < missing <= pot * MOST_UNSTATED_RAKE else ZERO)

    def close(self) -> None:
        if not self._total or self.rake is None:
            return
        self.line, pot, parts = self._total
        won, side, rake = sum(self.won.values()), self._from_side_pots, self.rake
        if pot != won + rake:
            self.contradict("the total pot is not what was won plus the rake")
        elif parts and pot not in (sum(parts), sum(parts) + rake):  # Sites list them either way.
            self.contradict("the main and side pots do not add up to the total")
        elif self.cashed_out:
            return  # The text does not say which pots went uncollected.
        elif parts and side and not won - parts[0] <= side <= sum(parts[1:]):
            self.contradict("more was won from a pot than it held")

    def finishing_stack(self, name: str) -> Decimal:
        taken = self.cashed_out.get(name, self.won[name])
        return max(ZERO, self.stacks[name] - self.spent[name] + taken)

    def bring_in(self, small_bet: Decimal, chip: Decimal, second_stack: Decimal) -> Decimal:
        """No header gives it. If it was posted short, its callers show what it was."""
        if self._opened_for < small_bet and (paid := max(self.opening, self._opened_for)):
            return paid
        # The opener bet in full, and any bring-in that left him room to do so fits the hand.
        return max(chip, min(small_bet // (2 * chip) * chip, second_stack - chip))

    def _bet(self, name: str, total: Decimal, said_all_in: bool) -> None:
        self._pay(name, total - self.bet_of(name), said_all_in)
        self._bets[name] = total
        self.price = max(self.price, total)

    def _pay(self, name: str, amount: Decimal, said_all_in: bool) -> None:
        self.spent[name] += amount
        is_all_in = self.spent[name] == self.stacks[name]
        self.has_all_in |= is_all_in
        if said_all_in and not is_all_in:
            self.contradict(f"{name} is said to be all-in, but that is not his stack")
