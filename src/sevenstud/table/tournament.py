"""A tournament, by rules T1 to T8. It holds no clock: the caller says when a level's time is up.

A hand's end only records who is out. They get up, and others are moved, when the table is cleared,
so that everyone can first see how the hand ended.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Literal, Self

from sevenstud.engine.deck import Deck
from sevenstud.engine.hand import starting_stacks_of
from sevenstud.errors import StudError
from sevenstud.rules import MIN_PLAYERS, Chips, Rules
from sevenstud.table import balancing
from sevenstud.table.contest import Contest
from sevenstud.table.places import Exit, places_of, prizes_of
from sevenstud.table.players import Player
from sevenstud.table.structure import MAX_ENTRANTS, Structure
from sevenstud.table.table import PlayerId, Reason, Table

TableMove = Literal["balanced", "broken"]
Wait = Literal["break", "balance", "hand_for_hand"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Entrant(Player):
    entries: int = 1  # 0 if he withdrew before the start, or is only expected
    exit: Exit | None = None
    has_left: bool = False  # He is absent by his own word, so nobody waits for him.
    moves: int = 0
    moved: TableMove | None = None  # why, until he has played a hand at his new table
    last_table: int = 0
    # His turn is his table's plus this, so that it never goes back. With no table it is just this.
    turns: int = 0

    def back(self) -> Self:
        return replace(Player.back(self), has_left=False)


@dataclass(frozen=True, kw_only=True)
class Tournament(Contest[Entrant]):
    """A table that is broken stays in `tables`, empty."""

    structure: Structure
    has_begun: bool = False
    level: int = 1  # during a break, the one that follows it
    on_break: bool = False
    level_began: tuple[int, ...] = ()  # each table's count of hands then
    order: int = 0  # of the next `Exit`
    round: frozenset[int] | None = None  # hand for hand: the tables still to be dealt in this one

    @cached_property
    def present(self) -> list[PlayerId]:
        return [who for who, entrant in enumerate(self.players) if entrant.entries]

    @cached_property
    def left(self) -> list[PlayerId]:
        return [who for who in self.present if not self.players[who].exit]

    @property
    def has_players(self) -> bool:
        return bool(self.people) and max(len(self.left), self._bots_fill_to) >= MIN_PLAYERS

    @property
    def is_over(self) -> bool:
        return self.has_begun and not self.left

    @property
    def entries(self) -> int:
        return sum([entrant.entries for entrant in self.players])

    @property
    def takes_entries(self) -> bool:
        is_in_time = self.level - self.on_break <= self.structure.late_levels
        return not self.has_begun or (is_in_time and not self.is_over)

    @property
    def points(self) -> list[int]:
        """The prize for each paid place, if nobody else enters."""
        bots = max(0, self._bots_fill_to - len(self.present))
        return self.structure.points(len(self.present) + bots, self.entries + bots)

    @cached_property
    def is_hand_for_hand(self) -> bool:
        is_bubble = self.tables[0].chairs < len(self.left) == len(self.points) + 1
        return self.round is not None or (self.has_begun and is_bubble)

    @cached_property
    def places(self) -> dict[PlayerId, int]:
        """One who is out has none until his round of hand for hand is over."""
        exits = {who: each.exit for who, each in enumerate(self.players) if each.exit}
        places = places_of(exits, len(self.left))
        return {who: place for who, place in places.items() if exits[who].order < self.order}

    @property
    def prizes(self) -> dict[PlayerId, int]:
        return prizes_of(self.places, self.points)

    def turn_of(self, who: PlayerId | None, at: int) -> int:
        if who is None:
            return self.tables[at].turn
        is_seated = who in self.tables[at].stacks
        return self.players[who].turns + (self.tables[at].turn if is_seated else 0)

    def absence_of(self, who: PlayerId) -> Reason | None:
        return "away" if self.players[who].sitting_out else None

    def may_re_enter(self, who: PlayerId) -> bool:
        entrant = self.players[who]
        has_one_left = entrant.entries <= self.structure.re_entries and not entrant.was_removed
        return bool(entrant.exit) and has_one_left and self.takes_entries

    def wait_at(self, at: int) -> Wait | None:
        """Return why a table deals no next hand yet."""
        if self.on_break:
            return "break"
        if self.round is not None:
            return None if at in self.round else "hand_for_hand"
        if balancing.is_short(self._sizes, at) or self._must_move_from(at):
            return "balance"
        if self.is_hand_for_hand and any(map(self._must_move_from, self._sizes)):
            return "balance"
        return "balance" if any(map(self._is_spare, self._sizes)) else None

    def ready(self, at: int = 0) -> list[PlayerId]:
        if not self.has_begun or self.is_over or self.wait_at(at):
            return []
        return [who for who, _, stack in self.tables[at].occupants if stack]

    def enter(self, name: str, rng: Random, bot: str | None = None) -> "Tournament":
        """Seat a new player, whose id is the last in `players`."""
        self._check_has_room()
        entered = replace(self, players=(*self.players, Entrant(name=name, bot=bot)))
        return entered._admit(len(self.players), rng)

    def come_back(self, who: PlayerId, name: str, rng: Random) -> "Tournament":
        """Enter one who withdrew before the start."""
        self._check_has_room()
        return self._with_player(who, Entrant(name=name))._admit(who, rng)

    def expect(self, name: str) -> "Tournament":
        return replace(self, players=(*self.players, Entrant(name=name, entries=0)))

    def re_enter(self, who: PlayerId, rng: Random) -> "Tournament":
        if not self.players[who].exit:
            raise StudError("still_in", "You can enter again only once you are out.")
        if not self.may_re_enter(who):
            raise StudError("entries_closed", "You cannot enter this tournament again.")
        unseated = self._unseat(who)
        entrant = unseated.players[who].back()
        entrant = replace(entrant, entries=entrant.entries + 1, exit=None, moved=None)
        return unseated._with_player(who, entrant)._admit(who, rng)

    def leave(self, who: PlayerId, *, is_on_show: bool = False) -> "Tournament":
        """Once it has begun he stays in, absent, so that no chip leaves play (T8)."""
        if self.has_begun:
            gone = replace(self.players[who], sitting_out=True, has_left=True)
            return self._with_player(who, gone)
        return self._unseat(who)._with_player(who, replace(self.players[who], entries=0))

    def restructure(self, structure: Structure, rules: Rules, stack: Chips) -> "Tournament":
        if self.has_begun:
            raise StudError("has_begun", "A tournament's stakes are settled once it has begun.")
        tables = []
        for table in self.tables:
            occupants = tuple([each._replace(stack=stack) for each in table.occupants])
            tables.append(replace(table, rules=rules, occupants=occupants))
        return replace(self, tables=tuple(tables), buy_in=stack, structure=structure)

    def begin(self, rng: Random) -> "Tournament":
        """Draw for tables and seats (T1)."""
        empty = replace(self.tables[0], occupants=())
        tables = [empty] * balancing.tables_needed(len(self.left), empty.chairs)
        for place, who in enumerate(rng.sample(self.left, len(self.left))):
            at = place % len(tables)
            tables[at] = tables[at].seat(who, self.buy_in, rng)
        tables += [empty] * (len(self.tables) - len(tables))
        return replace(self, tables=tuple(tables), has_begun=True)

    def deal(self, deck: Deck, at: int = 0) -> "Tournament":
        due = self.round
        if due is None and self.is_hand_for_hand:
            due = frozenset([each for each in self._sizes if self.ready(each)])
        rules = self.structure.level(self.level).applied_to(self.tables[at].rules)
        dealt = self._without_losers(at)._start_hand(deck, at, rules)
        return replace(dealt, round=due and due - {at})._if_over(at)

    def must_clear(self, at: int = 0) -> bool:
        if not self.has_begun or self.is_over or self.tables[at].playing:
            return False
        return self._has_losers(at) or self._may_move_from(at)

    def clear(self, at: int, rng: Random) -> "Tournament":
        """Those who are out get up. Then the table is broken, or gives up players, if it must."""
        after = self._without_losers(at)
        if not after._may_move_from(at):
            return after
        if after._is_spare(at):
            players = list(after.tables[at].stacks)
            for who in rng.sample(players, len(players)):
                after = after._move(who, at, "broken", rng)
        while balancing.must_give(after._sizes, at):
            moves = {who: after.players[who].moves for who in after.tables[at].stacks}
            least_moved = [who for who in moves if moves[who] == min(moves.values())]
            after = after._move(rng.choice(least_moved), at, "balanced", rng)
        return after

    def time_up(self) -> "Tournament":
        """End the break, or else the level. Each table takes the new one up at its next hand."""
        if self.on_break:
            return replace(self, on_break=False)
        began = tuple([table.hands + table.playing for table in self.tables])
        on_break = self.structure.has_break_after(self.level)
        return replace(self, level=self.level + 1, level_began=began, on_break=on_break)

    def hands_left(self) -> int | None:
        """Return how many more must end at the quickest table before the level does."""
        if self.structure.level_hands is None:
            return None
        began = dict(enumerate(self.level_began))
        played = [table.hands - began.get(at, 0) for at, table in enumerate(self.tables)]
        return self.structure.level_hands - max(0, *played)

    def finish(self) -> "Tournament":
        """Place those who are left by their stacks (T8)."""
        after, stacks, order = self, self.stacks, self.order + 1
        for who in self.left if self.has_begun else ():
            after = after._with_exit(who, Exit(order, stacks[who]))
        return replace(after, order=order + 1, round=None, on_break=False)

    @property
    def _bots_fill_to(self) -> int:
        return 0 if self.has_begun else self.structure.fill_to

    @cached_property
    def _sizes(self) -> dict[int, int]:
        sizes = [sum([each.stack > 0 for each in table.occupants]) for table in self.tables]
        return {at: size for at, size in enumerate(sizes) if size}

    def _check_has_room(self) -> None:
        if not self.takes_entries:
            raise StudError("entries_closed", "This tournament takes no more entries.")
        if len(self.present) >= MAX_ENTRANTS:
            raise StudError("table_full", f"A tournament takes at most {MAX_ENTRANTS} players.")

    def _has_losers(self, at: int) -> bool:
        return len(self.tables[at].occupants) > self._sizes.get(at, 0)

    def _is_spare(self, at: int) -> bool:
        return balancing.may_be_broken(self._sizes, at, self.tables[at].chairs)

    def _must_move_from(self, at: int) -> bool:
        if balancing.has_a_table_too_many(self._sizes, self.tables[at].chairs):
            return self._is_spare(at)
        return balancing.must_give(self._sizes, at)

    def _may_move_from(self, at: int) -> bool:
        """Nobody moves within a round, or while a loser's chair may be needed for him."""
        if self.round is not None or any(map(self._has_losers, self._sizes)):
            return False
        return self._must_move_from(at)

    def _after_hand(self, at: int) -> "Tournament":
        after, deal = self, self.tables[at].deal
        assert deal
        began_with = starting_stacks_of(deal.hand)
        for who, began, stack in zip(deal.players, began_with, deal.hand.stacks, strict=True):
            entrant = self.players[who]
            if entrant.moved and not entrant.sitting_out:
                after = after._with_player(who, replace(entrant, moved=None))
            if not stack:
                after = after._with_exit(who, Exit(self.order, began))
        if len(after.left) == 1:
            return after.finish()
        after = after.time_up() if after.hands_left() == 0 else after
        return after._close_round()

    def _close_round(self) -> "Tournament":
        if self.round or (self.round is not None and self.playing):
            return self
        return replace(self, round=None, order=self.order + 1)._notice_the_bubble()

    def _notice_the_bubble(self) -> "Tournament":
        """Hands that are in play as hand for hand begins make up its first round (T7)."""
        begins = self.round is None and self.is_hand_for_hand and self.playing
        return replace(self, round=frozenset()) if begins else self

    def _admit(self, who: PlayerId, rng: Random) -> "Tournament":
        """Give him a full stack at a shortest table, or at a new one if all are full."""
        after, sizes, first = self, self._sizes, self.tables[0]
        if sizes and min(sizes.values()) < first.chairs:
            at = balancing.shortest(sizes, rng)
        else:
            at = min(set(range(len(self.tables) + 1)) - set(sizes))
        if at == len(self.tables):
            after = after._with_new_table()
        if not after.tables[at].free_chairs:
            after = after._without_losers(at)
        return after._seat(who, self.buy_in, at, rng)._notice_the_bubble()

    def _with_new_table(self) -> "Tournament":
        first = self.tables[0]
        fresh = [replace(each, since=0, until=None, choice=None) for each in self.rotations[:1]]
        tables = (*self.tables, Table(rules=first.rules, chairs=first.chairs))
        return replace(self, tables=tables, rotations=(*self.rotations, *fresh))

    def _move(self, who: PlayerId, at: int, why: TableMove, rng: Random) -> "Tournament":
        others = {each: size for each, size in self._sizes.items() if each != at}
        entrant, stack = self.players[who], self.tables[at].stacks[who]
        after = self._with_player(who, replace(entrant, moves=entrant.moves + 1, moved=why))
        return after._unseat(who)._seat(who, stack, balancing.shortest(others, rng), rng)

    def _seat(self, who: PlayerId, stack: Chips, at: int, rng: Random) -> "Tournament":
        entrant, table = self.players[who], self.tables[at].seat(who, stack, rng)
        entrant = replace(entrant, turns=max(0, entrant.turns - table.turn))
        return self._with_table(at, table)._with_player(who, entrant)

    def _unseat(self, who: PlayerId) -> "Tournament":
        if (at := self.table_of(who)) is None:
            return self
        entrant = replace(self.players[who], turns=self.turn_of(who, at), last_table=at)
        return self._with_table(at, self.tables[at].unseat(who))._with_player(who, entrant)

    def _without_losers(self, at: int) -> "Tournament":
        after = self
        for who, _, stack in self.tables[at].occupants:
            after = after if stack else after._unseat(who)
        return after

    def _with_exit(self, who: PlayerId, exit: Exit) -> "Tournament":
        return self._with_player(who, replace(self.players[who], exit=exit))
