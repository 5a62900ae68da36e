"""A cash game: who buys chips, who sits out, who is dealt in, and what waits for a hand's end."""

from dataclasses import dataclass, replace
from typing import Literal, TypedDict, Unpack

from sevenstud.engine.actions import Action, ActionKind
from sevenstud.engine.betting import replaced
from sevenstud.engine.deck import Deck
from sevenstud.errors import BadValue, StudError
from sevenstud.rules import MAX_CHIPS, MIN_PLAYERS, Chips, VariantName
from sevenstud.table.rotation import Rotation
from sevenstud.table.table import PlayerId, Reason, Table

TIMEOUTS_TO_SIT_OUT = 2
NoticeKind = Literal["timed_out", "sat_out", "removed", "bot_failed", "rebuy_refused"]


@dataclass(frozen=True, slots=True)
class Notice:
    """Something that happened to a player without his asking. It stands until he plays again."""

    kind: NoticeKind
    hand: int
    move: ActionKind | None = None  # the one that was made for him


@dataclass(frozen=True, slots=True, kw_only=True)
class Account:
    name: str
    bot: str | None = None  # its kind
    bought: Chips
    buy_ins: int = 1
    cashed_out: Chips = 0
    sitting_out: bool = False
    timeouts: int = 0  # in a row
    leaving: bool = False
    rebuying: bool = False
    notice: Notice | None = None

    @property
    def was_removed(self) -> bool:
        return self.notice is not None and self.notice.kind == "removed"


class _Changes(TypedDict, total=False):
    bought: Chips
    buy_ins: int
    cashed_out: Chips
    sitting_out: bool
    timeouts: int
    leaving: bool
    rebuying: bool
    notice: Notice | None


@dataclass(frozen=True, slots=True, kw_only=True)
class CashGame:
    table: Table
    buy_in: Chips
    rotation: Rotation | None = None  # at a table of more than one game
    accounts: tuple[Account, ...] = ()  # by id; those who left stay, so the nets sum to zero

    @property
    def people(self) -> list[PlayerId]:
        """The seated players who are not built-in bots."""
        return [who for who in self.table.stacks if not self.accounts[who].bot]

    @property
    def leavers(self) -> list[PlayerId]:
        """Those who keep their chairs only until a hand is over and has been shown."""
        return [who for who in self.table.stacks if self.accounts[who].leaving]

    @property
    def ready(self) -> list[PlayerId]:
        """Those who would be dealt in. A bot with no chips will buy more."""
        accounts = self.accounts
        return [
            who
            for who, _, stack in self.table.occupants
            if (stack or accounts[who].bot)
            and not (accounts[who].sitting_out or accounts[who].leaving)
        ]

    @property
    def has_players(self) -> bool:
        """Whether a hand could be dealt. Bots do not play on by themselves."""
        ready = self.ready
        return len(ready) >= MIN_PLAYERS and not all(self.accounts[who].bot for who in ready)

    @property
    def chooser(self) -> PlayerId | None:
        """The person with the next button, for as long as the deal waits for his choice of game."""
        if self.rotation is None or self.table.playing or not self.has_players:
            return None
        return None if self.next_variant else self.table.next_dealer(self.ready).player

    @property
    def next_variant(self) -> VariantName | None:
        """The game that follows this one, as far as that is settled."""
        rotation = self.rotation
        if rotation is None or not rotation.dealers_choice:
            return rotation.after(self.table.rules.variant) if rotation else None
        if self.table.playing or not self.has_players:
            return None
        dealer = self.table.next_dealer(self.ready).player
        if self.accounts[dealer].bot:  # It takes the games in turn.
            variant = self.table.rules.variant
            return rotation.after(variant) if self.table.hands else variant
        return rotation.chosen_by(dealer)

    @property
    def nets(self) -> list[Chips]:
        """By id, as of the last finished hand."""
        stacks = self.table.stacks
        return [stacks.get(who, 0) + a.cashed_out - a.bought for who, a in enumerate(self.accounts)]

    def absence_of(self, who: PlayerId) -> Reason | None:
        """Return why his turns are played for him at once, if they are."""
        account = self.accounts[who]
        if account.leaving:
            return "leaving"
        return "away" if account.timeouts >= TIMEOUTS_TO_SIT_OUT else None

    def join(self, name: str, bot: str | None = None) -> "CashGame":
        """Seat a new player, whose id is the last in `accounts`."""
        table = self.table.seat(len(self.accounts), self.buy_in)
        self._check_room_for(self.buy_in)
        account = Account(name=name, bot=bot, bought=self.buy_in)
        return replace(self, table=table, accounts=(*self.accounts, account))

    def sit_out(self, who: PlayerId) -> "CashGame":
        return self._change(who, sitting_out=True)

    def sit_in(self, who: PlayerId) -> "CashGame":
        return self._change(who, sitting_out=False, timeouts=0, notice=None)

    def rebuy(self, who: PlayerId) -> "CashGame":
        """Top up now, or as soon as the player's hand is over."""
        if self.table.is_in_hand(who):
            return self._change(who, rebuying=True)
        account, short = self.accounts[who], self.buy_in - self.table.stacks[who]
        if short <= 0:
            raise StudError("stack_full", "You have a full stack already.")
        self._check_room_for(short)
        game = replace(self, table=self.table.set_stack(who, self.buy_in))
        return game._change(who, bought=account.bought + short, buy_ins=account.buy_ins + 1)

    def leave(self, who: PlayerId, *, is_on_show: bool = False) -> "CashGame":
        """Free the chair, unless his hand is in play, or its ending `is_on_show`."""
        if self.table.is_in_hand(who) or (is_on_show and self._saw_it_through(who)):
            return self._change(who, leaving=True, rebuying=False, notice=None)
        return self._change(who, notice=None)._cash_out(who)

    def remove(self, who: PlayerId, *, is_on_show: bool = False) -> "CashGame":
        return self.leave(who, is_on_show=is_on_show)._change(who, notice=self._notice("removed"))

    def let_leavers_go(self) -> "CashGame":
        game = self
        for who in self.leavers:
            if not self.table.is_in_hand(who):
                game = game._cash_out(who)
        return game

    def top_up_bots(self) -> "CashGame":
        """A bot with no chips buys more, or sits out if the table can hold no more."""
        game = self
        for who in self.ready:
            if not self.table.stacks[who]:
                game = game._rebuy_if_possible(who)
                game = game if game.table.stacks[who] else game.sit_out(who)
        return game

    def deal(self, deck: Deck) -> "CashGame":
        """Start the next hand, unless too few can play after all, or someone must choose."""
        game = self.let_leavers_go().top_up_bots()
        if not game.has_players or game.chooser is not None:
            return game
        if game.rotation is None:
            return replace(game, table=game.table.start_hand(deck, game.ready))
        assert game.next_variant
        rotation, table = game.rotation.start_hand(game.table, deck, game.ready, game.next_variant)
        return replace(game, rotation=rotation, table=table)

    def choose_game(self, who: PlayerId, variant: VariantName) -> "CashGame":
        if self.rotation is None or who != self.chooser:
            raise StudError("not_your_turn", "It is not your turn to choose the game.")
        return replace(self, rotation=self.rotation.choose(who, variant))

    def keep_game(self, who: PlayerId) -> "CashGame":
        """Choose for a dealer whose time has run out."""
        game = self.choose_game(who, self.table.rules.variant)
        return game._change(who, notice=self._notice("timed_out"))

    def act(self, action: Action, reason: Reason | None = None) -> "CashGame":
        """Make the move of the player in turn. With a `reason`, it is made for him."""
        who = self.table.to_act
        game = replace(self, table=self.table.act(action, reason))
        assert who is not None
        game = game._after_forced_move(who, action, reason) if reason else game._after_move(who)
        return game if game.table.playing else game._after_hand()

    def call_off(self) -> "CashGame":
        return replace(self, table=self.table.call_off()).let_leavers_go()

    def drop_waiting_rebuys(self) -> "CashGame":
        return replace(self, accounts=tuple([replace(a, rebuying=False) for a in self.accounts]))

    def _after_move(self, who: PlayerId) -> "CashGame":
        account = self.accounts[who]
        notice = account.notice
        # A bot moves again too soon for anyone to have read about its failure.
        is_fresh = account.bot and notice and notice.hand == self._hand_number
        if is_fresh or not (notice or account.timeouts):
            return self
        return self._change(who, timeouts=0, notice=None)

    def _after_forced_move(self, who: PlayerId, action: Action, reason: Reason) -> "CashGame":
        if reason == "leaving":
            return self
        if reason == "bot_failed":
            return self._change(who, notice=self._notice("bot_failed", action.kind))
        timeouts = self.accounts[who].timeouts + 1
        if timeouts < TIMEOUTS_TO_SIT_OUT:
            return self._change(
                who, timeouts=timeouts, notice=self._notice("timed_out", action.kind)
            )
        notice = self._notice("sat_out", action.kind)
        return self._change(who, timeouts=timeouts, sitting_out=True, notice=notice)

    def _after_hand(self) -> "CashGame":
        game = self
        for who in self.table.stacks:
            account = self.accounts[who]
            if account.leaving and not self._saw_it_through(who):
                game = game._cash_out(who)
            elif account.rebuying:
                game = game._change(who, rebuying=False)._rebuy_if_possible(who)
        return game

    def _saw_it_through(self, who: PlayerId) -> bool:
        deal = self.table.deal
        return deal is not None and not self.table.playing and deal.seat_of(who) in deal.hand.live

    def _rebuy_if_possible(self, who: PlayerId) -> "CashGame":
        short = self.buy_in - self.table.stacks[who]
        if short <= 0:  # He has won his stack back.
            return self
        if not self._has_room_for(short):
            return self._change(who, notice=self._notice("rebuy_refused"))
        return self.rebuy(who)

    def _cash_out(self, who: PlayerId) -> "CashGame":
        game = replace(self, table=self.table.unseat(who))
        return game._change(who, cashed_out=self.table.stacks[who], leaving=False)

    def _has_room_for(self, chips: Chips) -> bool:
        # No stack can outgrow the chips that were bought, so this keeps every one in range.
        return sum(account.bought for account in self.accounts) + chips <= MAX_CHIPS

    def _check_room_for(self, chips: Chips) -> None:
        if not self._has_room_for(chips):
            message = f"A table may hold at most {MAX_CHIPS:,} chips."
            raise BadValue("bad_amount", message, "chip_limit")

    @property
    def _hand_number(self) -> int:
        return self.table.deal.number if self.table.deal else self.table.hands

    def _notice(self, kind: NoticeKind, move: ActionKind | None = None) -> Notice:
        return Notice(kind, self._hand_number, move)

    def _change(self, who: PlayerId, **changes: Unpack[_Changes]) -> "CashGame":
        account = replace(self.accounts[who], **changes)
        return replace(self, accounts=replaced(self.accounts, who, account))
