"""Which game a table deals next: always the same, each in turn, or the dealer's choice."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from sevenstud.errors import StudError
from sevenstud.rules import VariantName
from sevenstud.table.table import PlayerId, Table


class Choice(NamedTuple):
    player: PlayerId
    variant: VariantName


@dataclass(frozen=True, slots=True, kw_only=True)
class Rotation:
    """The game being dealt is the one in the table's rules."""

    variants: tuple[VariantName, ...]
    dealers_choice: bool = False
    since: int = 0  # the hand with which the game last changed
    until: int | None = None  # the table's count of hands at its end, when games go in turn
    choice: Choice | None = None  # for the next hand

    def after(self, variant: VariantName) -> VariantName:
        return self.variants[(self.variants.index(variant) + 1) % len(self.variants)]

    def hands_left(self, table: Table) -> int | None:
        """Return how many more will be dealt of this game, if that is known."""
        return None if self.until is None else self.until - table.hands - table.playing

    def chosen_by(self, dealer: PlayerId) -> VariantName | None:
        """A choice lapses if the button goes to someone else after all."""
        return self.choice.variant if self.choice and self.choice.player == dealer else None

    def choose(self, dealer: PlayerId, variant: VariantName) -> "Rotation":
        if variant not in self.variants:
            raise StudError("no_such_game", f"This table deals {', '.join(self.variants)}.")
        return replace(self, choice=Choice(dealer, variant))

    def on_dealing(
        self, table: Table, *, number: int, players: int, following: VariantName
    ) -> tuple["Rotation", VariantName]:
        """Turn to the `following` game if this one's time is up, and otherwise keep this one."""
        last = table.rules.variant
        variant, until = last, self.until
        if self.dealers_choice or self.hands_left(table) == 0:
            variant = following
        if not self.dealers_choice and not self.hands_left(table):
            until = table.hands + players
        since = self.since if variant == last else number
        return replace(self, since=since, until=until, choice=None), variant
