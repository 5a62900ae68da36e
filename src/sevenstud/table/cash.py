"""A cash game: who buys chips, who waits for a seat, and what waits for a hand's end."""

from dataclasses import dataclass, replace
from random import Random
from typing import TypedDict, Unpack

from sevenstud.engine.deck import Deck
from sevenstud.errors import BadValue, StudError
from sevenstud.rules import MAX_CHIPS, MIN_PLAYERS, Chips, Rules
from sevenstud.table.contest import Contest
from sevenstud.table.players import TIMEOUTS_TO_SIT_OUT, Notice, Player
from sevenstud.table.table import PlayerId, Reason, Table


@dataclass(frozen=True, slots=True, kw_only=True)
class Account(Player):
    bought: Chips = 0
    buy_ins: int = 0
    cashed_out: Chips = 0
    leaving: bool = False
    rebuying: bool = False


class _Changes(TypedDict, total=False):
    name: str
    bought: Chips
    buy_ins: int
    cashed_out: Chips
    leaving: bool
    rebuying: bool
    notice: Notice | None


@dataclass(frozen=True, kw_only=True)
class CashGame(Contest[Account]):
    waiting: tuple[PlayerId, ...] = ()  # for a seat, first come first
    next_rules: Rules | None = None  # stakes that were changed during a hand

    @property
    def table(self) -> Table:
        return self.tables[0]

    @property
    def present(self) -> list[PlayerId]:
        return [*self.table.stacks, *self.waiting]

    @property
    def leavers(self) -> list[PlayerId]:
        """Those who keep their chairs only until a hand is over and has been shown."""
        return [who for who in self.table.stacks if self.players[who].leaving]

    @property
    def has_players(self) -> bool:
        return bool(self.ready())

    @property
    def nets(self) -> list[Chips]:
        """By id, as of the last finished hand."""
        stacks = self.table.stacks
        return [stacks.get(who, 0) + a.cashed_out - a.bought for who, a in enumerate(self.players)]

    def ready(self, at: int = 0) -> list[PlayerId]:
        """Bots do not play on by themselves."""
        willing = self._willing
        has_a_person = not all(self.players[who].bot for who in willing)
        return willing if has_a_person and len(willing) >= MIN_PLAYERS else []

    def absence_of(self, who: PlayerId) -> Reason | None:
        account = self.players[who]
        if account.leaving:
            return "leaving"
        return "away" if account.timeouts >= TIMEOUTS_TO_SIT_OUT else None

    def join(self, name: str, bot: str | None = None, *, wait: bool = False) -> "CashGame":
        """Seat a new player, whose id is the last in `players`. He may `wait` if it is full."""
        game = replace(self, players=(*self.players, Account(name=name, bot=bot)))
        return game._admit(len(self.players), wait)

    def come_back(self, who: PlayerId, name: str, *, wait: bool = False) -> "CashGame":
        return self.sit_in(who)._change(who, name=name)._admit(who, wait)

    def expect(self, name: str) -> "CashGame":
        return replace(self, players=(*self.players, Account(name=name)))

    def rebuy(self, who: PlayerId) -> "CashGame":
        """Top up now, or as soon as the player's hand is over."""
        if self.table.is_in_hand(who):
            return self._change(who, rebuying=True)
        short = self.buy_in - self.table.stacks[who]
        if short <= 0:
            raise StudError("stack_full", "You have a full stack already.")
        return self._with_table(0, self.table.set_stack(who, self.buy_in))._buy(who, short)

    def cancel_rebuy(self, who: PlayerId) -> "CashGame":
        if not self.players[who].rebuying:
            raise StudError("no_rebuy_waits", "No rebuy of yours is waiting.")
        return self._change(who, rebuying=False)

    def leave(self, who: PlayerId, *, is_on_show: bool = False) -> "CashGame":
        """Free the chair, unless his hand is in play, or its ending `is_on_show`."""
        if who in self.waiting:
            return replace(self, waiting=tuple([each for each in self.waiting if each != who]))
        if self.table.is_in_hand(who) or (is_on_show and self._was_in_at_the_end(who)):
            return self._change(who, leaving=True, rebuying=False, notice=None)
        return self._change(who, notice=None)._cash_out(who)

    def change_stakes(self, rules: Rules, buy_in: Chips) -> "CashGame":
        """A hand in play keeps its own. Nobody's stack changes."""
        game = replace(self, buy_in=buy_in, next_rules=rules)
        return game if self.table.playing else game._at_the_new_stakes()

    def must_clear(self, at: int = 0) -> bool:
        return not self.table.playing and bool(self.leavers)

    def clear(self, at: int, rng: Random) -> "CashGame":
        return self.let_leavers_go()

    def let_leavers_go(self) -> "CashGame":
        game = self
        for who in self.leavers:
            if not self.table.is_in_hand(who):
                game = game._cash_out(who)
        return game

    def top_up_bots(self) -> "CashGame":
        """A bot with no chips buys more, or sits out if the table can hold no more."""
        game = self
        for who in self._willing:
            if not self.table.stacks[who]:
                game = game._rebuy_if_possible(who)
                game = game if game.table.stacks[who] else game.sit_out(who)
        return game

    def deal(self, deck: Deck, at: int = 0) -> "CashGame":
        """Start the next hand, unless too few can play after all, or someone must choose."""
        game = self.let_leavers_go().top_up_bots()
        if not game.has_players or game.chooser() is not None:
            return game
        return game._start_hand(deck, 0, game.table.rules)._if_over(0)

    def call_off(self) -> "CashGame":
        return super().call_off().let_leavers_go()

    def stop_selling(self) -> "CashGame":
        players = tuple([replace(account, rebuying=False) for account in self.players])
        return replace(self, players=players, waiting=())

    @property
    def _willing(self) -> list[PlayerId]:
        """A bot with no chips will buy more."""
        players = self.players
        return [
            who
            for who, _, stack in self.table.occupants
            if (stack or players[who].bot)
            and not (players[who].sitting_out or players[who].leaving)
        ]

    def _after_hand(self, at: int) -> "CashGame":
        game = self._at_the_new_stakes()
        for who in self.table.stacks:
            account = self.players[who]
            if account.leaving and not self._was_in_at_the_end(who):
                game = game._cash_out(who)
            elif account.rebuying:
                game = game._change(who, rebuying=False)._rebuy_if_possible(who)
        return game

    def _at_the_new_stakes(self) -> "CashGame":
        if self.next_rules is None:
            return self
        rules = replace(self.next_rules, variant=self.table.rules.variant)
        return replace(self, tables=(replace(self.table, rules=rules),), next_rules=None)

    def _admit(self, who: PlayerId, wait: bool) -> "CashGame":
        if wait and not self.table.free_chairs:
            return replace(self, waiting=(*self.waiting, who))
        return self._with_table(0, self.table.seat(who, self.buy_in))._buy(who, self.buy_in)

    def _buy(self, who: PlayerId, chips: Chips) -> "CashGame":
        if not self._has_room_for(chips):
            message = f"A table may hold at most {MAX_CHIPS:,} chips."
            raise BadValue("bad_amount", message, "chip_limit")
        account = self.players[who]
        return self._change(who, bought=account.bought + chips, buy_ins=account.buy_ins + 1)

    def _was_in_at_the_end(self, who: PlayerId) -> bool:
        deal = self.table.deal
        return deal is not None and not self.table.playing and deal.seat_of(who) in deal.hand.live

    def _rebuy_if_possible(self, who: PlayerId) -> "CashGame":
        short = self.buy_in - self.table.stacks[who]
        if short <= 0:  # He has won his stack back.
            return self
        return self.rebuy(who) if self._has_room_for(short) else self._tell(who, "rebuy_refused")

    def _cash_out(self, who: PlayerId) -> "CashGame":
        chips = self.players[who].cashed_out + self.table.stacks[who]
        game = self._with_table(0, self.table.unseat(who))
        game = game._change(who, cashed_out=chips, leaving=False)
        if not game.waiting or not game._has_room_for(game.buy_in):
            return game
        return replace(game, waiting=game.waiting[1:])._admit(game.waiting[0], wait=False)

    def _has_room_for(self, chips: Chips) -> bool:
        # No stack can outgrow the chips that were bought, so this keeps every one in range.
        return sum(account.bought for account in self.players) + chips <= MAX_CHIPS

    def _change(self, who: PlayerId, **changes: Unpack[_Changes]) -> "CashGame":
        return self._with_player(who, replace(self.players[who], **changes))
