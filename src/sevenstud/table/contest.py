"""What a cash game and a tournament share: players at numbered tables, and their hands."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from random import Random
from typing import Generic, Self, TypeVar

from sevenstud.engine.actions import Action
from sevenstud.engine.betting import replaced
from sevenstud.engine.deck import Deck
from sevenstud.errors import StudError
from sevenstud.rules import Chips, Rules, VariantName
from sevenstud.table.players import Notice, NoticeKind, Player
from sevenstud.table.rotation import Rotation
from sevenstud.table.table import PlayerId, Reason, Table

P = TypeVar("P", bound=Player)


@dataclass(frozen=True, kw_only=True)
class Contest(ABC, Generic[P]):
    """`at` is always a table's place in `tables`."""

    tables: tuple[Table, ...]
    buy_in: Chips
    rotations: tuple[Rotation, ...] = ()  # one for each table, where more than one game is dealt
    players: tuple[P, ...] = ()  # by id; those who are gone stay, so the nets sum to zero
    dealt_in: frozenset[PlayerId] = frozenset()  # those who have been in a hand that was finished

    @property
    @abstractmethod
    def present(self) -> list[PlayerId]:
        """Those who are in the game now. Nobody else may take their names."""

    @property
    @abstractmethod
    def has_players(self) -> bool:
        """Whether there are enough to play."""

    @abstractmethod
    def ready(self, at: int = 0) -> list[PlayerId]:
        """Those who would be dealt in, or nobody if the table must wait."""

    @abstractmethod
    def absence_of(self, who: PlayerId) -> Reason | None:
        """Return why his turns are played for him at once, if they are."""

    @abstractmethod
    def leave(self, who: PlayerId, *, is_on_show: bool = False) -> Self:
        """`is_on_show` says that his last hand is still being shown, a street at a time."""

    @abstractmethod
    def expect(self, name: str) -> Self:
        """Add a player who has not sat down, and may `come_back`. His id is the last."""

    @abstractmethod
    def must_clear(self, at: int = 0) -> bool:
        """Whether someone must get up from this table once its last hand has been shown."""

    @abstractmethod
    def clear(self, at: int, rng: Random) -> Self: ...

    @abstractmethod
    def deal(self, deck: Deck, at: int = 0) -> Self: ...

    @abstractmethod
    def _after_hand(self, at: int) -> Self: ...

    @property
    def people(self) -> list[PlayerId]:
        """Those present who are not built-in bots."""
        return [who for who in self.present if not self.players[who].bot]

    @property
    def playing(self) -> bool:
        return any(table.playing for table in self.tables)

    @property
    def stacks(self) -> dict[PlayerId, Chips]:
        """Of all who are seated, as of each one's last finished hand."""
        return {each.player: each.stack for table in self.tables for each in table.occupants}

    @property
    def last_dealt(self) -> int:
        """The number of the latest hand. The tables share one numbering."""
        return max([t.deal.number if t.deal else t.called_off or t.hands for t in self.tables])

    def table_of(self, who: PlayerId | None) -> int | None:
        for at, table in enumerate(self.tables):
            for each in table.occupants:
                if each.player == who:
                    return at
        return None

    def turn_of(self, who: PlayerId | None, at: int) -> int:
        """The turn that he is told, while he looks at this table."""
        return self.tables[at].turn

    def is_in_hand(self, who: PlayerId) -> bool:
        return any(table.is_in_hand(who) for table in self.tables)

    def chooser(self, at: int = 0) -> PlayerId | None:
        """The person with the next button, for as long as the deal waits for his choice of game."""
        table = self.tables[at]
        if not self.rotations or table.playing or not (ready := self.ready(at)):
            return None
        return None if self.next_variant(at) else table.next_dealer(ready).player

    def next_variant(self, at: int = 0) -> VariantName | None:
        """The game that follows this one, as far as that is settled."""
        if not self.rotations:
            return None
        rotation, table = self.rotations[at], self.tables[at]
        variant = table.rules.variant
        if not rotation.dealers_choice:
            return rotation.after(variant)
        if table.playing or not (ready := self.ready(at)):
            return None
        dealer = table.next_dealer(ready).player
        if self.players[dealer].bot or self.absence_of(dealer):  # The games then go in turn.
            return rotation.after(variant) if table.hands else variant
        return rotation.chosen_by(dealer)

    def choose_game(self, who: PlayerId, variant: VariantName) -> Self:
        at = self.table_of(who)
        if at is None or who != self.chooser(at):
            raise StudError("not_your_turn", "It is not your turn to choose the game.")
        rotation = self.rotations[at].choose(who, variant)
        return replace(self, rotations=replaced(self.rotations, at, rotation))

    def keep_game(self, who: PlayerId, at: int = 0) -> Self:
        """Choose for a dealer whose time has run out."""
        return self.choose_game(who, self.tables[at].rules.variant)._tell(who, "timed_out")

    def sit_out(self, who: PlayerId) -> Self:
        return self._with_player(who, replace(self.players[who], sitting_out=True))

    def sit_in(self, who: PlayerId) -> Self:
        return self._with_player(who, self.players[who].back())

    def remove(self, who: PlayerId, *, is_on_show: bool = False) -> Self:
        gone = self.leave(who, is_on_show=is_on_show) if who in self.present else self
        gone = gone._tell(who, "removed")
        return gone._with_player(who, replace(gone.players[who], was_removed=True))

    def let_back(self, who: PlayerId) -> Self:
        """Undo his removal. It is for him to sit down again."""
        player = self.players[who]
        if not player.was_removed:
            return self
        return self._with_player(who, replace(player, was_removed=False, notice=None))

    def show(self, who: PlayerId, at: int = 0) -> Self:
        return self._with_table(at, self.tables[at].show(who))

    def act(self, action: Action, reason: Reason | None = None, at: int = 0) -> Self:
        """Make the move of the player in turn. With a `reason`, it is made for him."""
        who, table = self.tables[at].to_act, self.tables[at].act(action, reason)
        assert who is not None and table.deal
        player = self.players[who].after_move(table.deal.number, action.kind, reason)
        return self._with_table(at, table)._with_player(who, player)._if_over(at)

    def stop_selling(self) -> Self:
        """No other hand will be dealt, so nobody goes on waiting for a seat or for chips."""
        return self

    def finish(self) -> Self:
        """Settle what the end settles. No hand may be in play."""
        return self

    def call_off(self) -> Self:
        return replace(self, tables=tuple([table.call_off() for table in self.tables]))

    def _start_hand(self, deck: Deck, at: int, rules: Rules) -> Self:
        """Deal at these stakes, whichever game they name."""
        table, ready, number = self.tables[at], self.ready(at), self.last_dealt + 1
        rotations, variant = self.rotations, table.rules.variant
        if following := self.next_variant(at):
            rotation, variant = rotations[at].on_dealing(
                table, number=number, players=len(ready), following=following
            )
            rotations = replaced(rotations, at, rotation)
        if rules.variant != variant:
            rules = replace(rules, variant=variant)
        table = replace(table, rules=rules).start_hand(deck, ready, number)
        return replace(self, tables=replaced(self.tables, at, table), rotations=rotations)

    def _if_over(self, at: int) -> Self:
        """Any move may end a hand, and so may its deal, if the antes put players all-in."""
        deal = self.tables[at].deal
        if deal is None or self.tables[at].playing:
            return self
        return replace(self, dealt_in=self.dealt_in.union(deal.players))._after_hand(at)

    def _tell(self, who: PlayerId, kind: NoticeKind) -> Self:
        notice = Notice(kind, self.last_dealt)
        return self._with_player(who, replace(self.players[who], notice=notice))

    def _with_player(self, who: PlayerId, player: P) -> Self:
        if player is self.players[who]:
            return self
        return replace(self, players=replaced(self.players, who, player))

    def _with_table(self, at: int, table: Table) -> Self:
        return replace(self, tables=replaced(self.tables, at, table))
