"""Chairs, stacks and the dealer's button. A `Contest` decides who sits, buys chips and plays."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from random import Random
from typing import Literal, NamedTuple

from sevenstud.engine.actions import Action
from sevenstud.engine.deck import Deck
from sevenstud.engine.hand import Hand, show
from sevenstud.engine.view import View
from sevenstud.errors import IllegalAction, StudError
from sevenstud.rules import MAX_PLAYERS, MIN_PLAYERS, Chips, Rules, Seat

PlayerId = int
# Why a move was made for a player, and not by him.
Reason = Literal["timed_out", "away", "leaving", "bot_failed"]


class Occupant(NamedTuple):
    """`stack` changes only as a hand ends, so a hand that is called off costs nothing."""

    player: PlayerId
    chair: int
    stack: Chips


@dataclass(frozen=True, slots=True, kw_only=True)
class Deal:
    """A hand at a table."""

    number: int
    players: tuple[PlayerId, ...]  # by seat, from the dealer's left
    hand: Hand
    deck: Deck | None = field(repr=False)  # None once the hand is over
    forced: tuple[tuple[int, Reason], ...] = ()  # each such move's place among the events

    def seat_of(self, who: PlayerId | None) -> Seat | None:
        return self.players.index(who) if who in self.players else None

    def view(self, who: PlayerId | None) -> View:
        """Return the hand as a player sees it. One who is not in it is a spectator."""
        return self.hand.view(self.seat_of(who))


@dataclass(frozen=True, slots=True, kw_only=True)
class Table:
    rules: Rules  # for the next hand; each hand has its own
    chairs: int = MAX_PLAYERS
    occupants: tuple[Occupant, ...] = ()  # clockwise
    dealer: int = -1  # a chair
    hands: int = 0  # finished so far
    turn: int = 0  # decisions so far
    deal: Deal | None = None  # the one in play, or else the last
    called_off: int | None = None  # the number of a hand that was not let finish

    @property
    def playing(self) -> bool:
        return self.deal is not None and self.deal.hand.result is None

    @property
    def to_act(self) -> PlayerId | None:
        if self.deal is None or (seat := self.deal.hand.to_act) is None:
            return None
        return self.deal.players[seat]

    @property
    def free_chairs(self) -> list[int]:
        taken = {each.chair for each in self.occupants}
        return [chair for chair in range(self.chairs) if chair not in taken]

    @property
    def stacks(self) -> dict[PlayerId, Chips]:
        """The chips of everyone who is seated, clockwise."""
        return {each.player: each.stack for each in self.occupants}

    def is_in_hand(self, who: PlayerId) -> bool:
        return self.deal is not None and self.playing and who in self.deal.players

    def seat(self, who: PlayerId, stack: Chips, rng: Random | None = None) -> "Table":
        """Give him the first free chair, or one by lot."""
        if not (free := self.free_chairs):
            raise StudError("table_full", "Every seat at this table is taken.")
        occupants = [*self.occupants, Occupant(who, rng.choice(free) if rng else free[0], stack)]
        return replace(self, occupants=tuple(sorted(occupants, key=lambda each: each.chair)))

    def unseat(self, who: PlayerId) -> "Table":
        self._check_out_of_hand(who)
        return replace(self, occupants=tuple([o for o in self.occupants if o.player != who]))

    def set_stack(self, who: PlayerId, stack: Chips) -> "Table":
        self._check_out_of_hand(who)
        return replace(self, occupants=self._with_stacks({who: stack}))

    def next_dealer(self, players: Collection[PlayerId]) -> Occupant:
        """Return who gets the button if these players are dealt in."""
        ready = [each for each in self.occupants if each.player in players]
        return min(ready, key=lambda each: (each.chair - self.dealer - 1) % self.chairs)

    def start_hand(self, deck: Deck, players: Collection[PlayerId], number: int = 0) -> "Table":
        """Move the dealer's button on, and deal these players in. Tables may share a numbering."""
        ready = [each for each in self.occupants if each.player in players]
        if self.playing:
            raise StudError("in_a_hand", "A hand is being played.")
        if len(ready) < MIN_PLAYERS:
            raise StudError("too_few_players", "It takes two players with chips to deal.")
        dealer = self.next_dealer(players).chair
        ready.sort(key=lambda each: (each.chair - dealer - 1) % self.chairs)
        deal = Deal(
            number=number or self.hands + 1,
            players=tuple([each.player for each in ready]),
            hand=deck.deal(Hand.start(self.rules, [each.stack for each in ready])),
            deck=deck,
        )
        return replace(self, dealer=dealer, deal=deal)._paid_out()

    def act(self, action: Action, reason: Reason | None = None) -> "Table":
        deal = self.deal
        if deal is None or deal.deck is None:
            raise IllegalAction("nobody_to_act", f"Cannot {action}: no hand is being played.")
        forced = (*deal.forced, (len(deal.hand.events), reason)) if reason else deal.forced
        deal = replace(deal, hand=deal.deck.deal(deal.hand.act(action)), forced=forced)
        return replace(self, turn=self.turn + 1, deal=deal)._paid_out()

    def show(self, who: PlayerId) -> "Table":
        deal = self.deal
        if deal is None or (seat := deal.seat_of(who)) is None:
            raise StudError("nothing_to_show", "You were not dealt in the last hand.")
        hand = show(deal.hand, seat)
        return self if hand is deal.hand else replace(self, deal=replace(deal, hand=hand))

    def call_off(self) -> "Table":
        if self.deal is None or not self.playing:
            return self
        return replace(self, deal=None, called_off=self.deal.number)

    def _paid_out(self) -> "Table":
        """If the hand has just ended, count it and move its chips."""
        if self.deal is None or self.playing:
            return self
        stacks = dict(zip(self.deal.players, self.deal.hand.stacks, strict=True))
        deal = replace(self.deal, deck=None)
        return replace(self, occupants=self._with_stacks(stacks), hands=self.hands + 1, deal=deal)

    def _with_stacks(self, stacks: dict[PlayerId, Chips]) -> tuple[Occupant, ...]:
        return tuple([o._replace(stack=stacks.get(o.player, o.stack)) for o in self.occupants])

    def _check_out_of_hand(self, who: PlayerId) -> None:
        if self.is_in_hand(who):
            raise StudError("in_a_hand", "That must wait until this hand is over.")
