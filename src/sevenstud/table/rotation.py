"""Which game a table deals next: always the same, each in turn, or the dealer's choice."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import NamedTuple

from sevenstud.engine.deck import Deck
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
    until: int | None = None  # its last, when games are dealt in turn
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

    def start_hand(
        self, table: Table, deck: Deck, players: Collection[PlayerId], following: VariantName
    ) -> tuple["Rotation", Table]:
        """Deal the `following` game if this one's time is up, and otherwise this one again."""
        number, last = table.hands + 1, table.rules.variant
        variant, until = last, self.until
        if self.dealers_choice or self.hands_left(table) == 0:
            variant = following
        if not self.dealers_choice and not self.hands_left(table):
            until = table.hands + len(players)
        since = self.since if variant == last else number
        table = replace(table, rules=replace(table.rules, variant=variant))
        return replace(self, since=since, until=until, choice=None), table.start_hand(deck, players)
