"""A hand of stud, from the antes to the payout."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from operator import add, sub

from sevenstud.cards import Card, Cards
from sevenstud.engine import betting, dealing, limits, order, pots, showdown
from sevenstud.engine.actions import Action, Options
from sevenstud.engine.betting import Betting
from sevenstud.engine.dealing import Layout
from sevenstud.engine.events import Event
from sevenstud.engine.faces import face_up
from sevenstud.engine.refusals import refusal
from sevenstud.engine.showdown import Result
from sevenstud.engine.variants import allows_open_pair
from sevenstud.engine.view import SeatView, View
from sevenstud.errors import IllegalAction, StudError, quote
from sevenstud.rules import MAX_PLAYERS, MIN_PLAYERS, Chips, Rules, Seat, whole


@dataclass(slots=True, unsafe_hash=True, repr=False)
class Hand:
    """An immutable hand in progress. Begin with `Hand.start`; each step returns a new hand.

    It holds every card dealt, so it is for the dealer. Give players a `view`.
    """

    _rules: Rules
    _starting: tuple[Chips, ...]
    _layout: Layout
    _betting: Betting
    _events: tuple[Event, ...] = ()
    _options: Options | None = None
    _result: Result | None = None
    _mucked: tuple[Seat, ...] = ()

    @staticmethod
    def start(rules: Rules, stacks: Iterable[Chips]) -> "Hand":
        """Take the antes. Seat 0 is on the dealer's left."""
        if not isinstance(rules, Rules):
            raise StudError("bad_rules", "The rules must be a FixedLimit or a NoLimit.")
        starting = tuple([whole(stack, "A stack", 1) for stack in stacks])
        players = len(starting)
        if not MIN_PLAYERS <= players <= MAX_PLAYERS:
            raise StudError(
                "player_count", f"Stud takes {MIN_PLAYERS} to {MAX_PLAYERS} players, not {players}."
            )
        ante = rules.ante
        left = tuple([stack - ante if stack > ante else 0 for stack in starting])  # R4
        idle = betting.between_rounds(left, tuple(range(players)))
        return Hand(rules, starting, Layout(((),) * players), idle)

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def events(self) -> tuple[Event, ...]:
        return self._events

    @property
    def options(self) -> Options | None:
        """The legal moves of the seat `to_act`, or None if it is nobody's turn."""
        return self._options

    @property
    def result(self) -> Result | None:
        """None until the hand is over, and for as long as an unknown card decides a pot."""
        return self._result

    @property
    def street(self) -> int:
        """3 to 7, or 0 before the deal."""
        return self._layout.street

    @property
    def to_act(self) -> Seat | None:
        waiting = self._betting.waiting
        return waiting[0] if waiting else None

    @property
    def live(self) -> tuple[Seat, ...]:
        """The seats that have neither folded nor mucked."""
        return self._betting.live

    @property
    def stacks(self) -> tuple[Chips, ...]:
        """The chips in front of each seat, with its winnings once the hand is over."""
        if self._result is None:
            return self._betting.stacks
        return tuple(map(add, self._starting, self._result.net))

    @property
    def cards_due(self) -> int:
        """How many cards `deal` needs now: 0 during the betting, and 1 for a common card."""
        if self._options or self._result:
            return 0
        return dealing.cards_due(self._layout, len(self._betting.live))

    def deal(self, cards: Iterable[Card | None]) -> "Hand":
        """Deal the next street from `cards`, top card first. None is an unknown card."""
        new = tuple(cards)
        if not new or len(new) != self.cards_due:
            raise StudError("card_count", f"{self.cards_due} cards are due, not {len(new)}.")
        return self._deal(new)

    def _deal(self, new: Cards, opener: Seat | None = None) -> "Hand":
        rules, state = self._rules, self._betting
        layout, dealt = dealing.deal_street(self._layout, state.live, new)
        events = self._events + (dealt,)
        able = betting.with_chips(state.stacks, state.live)
        if len(able) < 2:  # R13
            return self._end_round(layout, state, events)
        if opener is None:
            opener = order.opener(layout.street, layout.cards, state.live, rules)
        open_pair = (
            layout.street == 4
            and allows_open_pair(rules)
            and dealing.pair_showing(layout, state.live)
        )
        price = limits.opening_price(rules, layout.street, open_pair)
        # An all-in opener's turn passes to the left, not to the next best card (R8, R14).
        state = betting.open_round(state, order.clockwise(able, opener), price)
        # Only the worst door card himself is forced to open (R5, R8).
        options = betting.options(rules, state, layout.street > 3 or state.waiting[0] != opener)
        return Hand(rules, self._starting, layout, state, events, options)

    def act(self, action: Action) -> "Hand":
        """Make a move for the seat `to_act`, or raise `IllegalAction`."""
        options = self._options
        if not isinstance(action, Action):
            raise IllegalAction("bad_action", f"{quote(action)} is not an Action.")
        if options is None:
            why = "cards are due" if self.cards_due else "the betting is over"
            raise IllegalAction("nobody_to_act", f"Cannot {action}: {why}.")
        if not options.allows(action):
            raise refusal(options, action, variant=self._rules.variant)
        state, moved = betting.move(self._rules, self._betting, action, options.to_call)
        events = self._events + (moved,)
        if not state.waiting:
            return self._end_round(self._layout, state, events)
        options = betting.options(self._rules, state)
        return Hand(self._rules, self._starting, self._layout, state, events, options)

    def reveal(self, seat: Seat, cards: Sequence[Card | None]) -> "Hand":
        """Learn cards that were dealt to `seat` as unknown. A result may be waiting for them."""
        layout = dealing.revealed(self._layout, self._checked(seat), cards)
        if layout is self._layout:
            return self
        if self._options:
            return replace(self, _layout=layout)
        return self._settled(layout, self._betting, self._events, self._mucked)

    def muck(self, seat: Seat) -> "Hand":
        """Give up the claim of `seat` once the betting is over, as recorded players may."""
        state = self._betting
        if self._checked(seat) not in state.live or len(state.live) == 1:
            return self
        if not self.betting_is_over:
            raise IllegalAction("still_betting", "Cannot muck: the betting is not over.")
        state = replace(state, live=betting.without(state.live, seat))
        return self._settled(self._layout, state, self._events, (*self._mucked, seat))

    @property
    def betting_is_over(self) -> bool:
        """Whether nobody has a decision left in this hand, though cards may still be due."""
        state = self._betting
        if state.waiting or not self.street:
            return False
        return self.street == 7 or len(betting.with_chips(state.stacks, state.live)) < 2

    def view(self, seat: Seat | None) -> View:
        """Return what `seat` may know, or what a spectator may if it is None."""
        layout, state, result = self._layout, self._betting, self._result
        open_to_viewer = result.shown if result else ()
        if seat is not None:
            open_to_viewer += (self._checked(seat),)
        seats = [
            SeatView(
                stack,
                state.bets[number],
                self._starting[number] - state.stacks[number],
                number not in state.live,
                not state.stacks[number],
                layout.cards[number] if number in open_to_viewer else face_up(layout.cards[number]),
            )
            for number, stack in enumerate(self.stacks)
        ]
        to_act = self.to_act
        price = state.price if seat == to_act else None
        return View(
            self._rules,
            seat,
            layout.street,
            self._starting,
            tuple(seats),
            layout.common,
            to_act,
            self._options if price else None,
            betting.raise_kind(self._rules, price) if price else None,
            self._events,
            result,
        )

    def __repr__(self) -> str:
        return f"<Hand street={self.street} to_act={self.to_act} stacks={self.stacks}>"

    def _checked(self, seat: Seat) -> Seat:
        players = len(self._starting)
        if seat not in range(players):
            raise StudError("no_such_seat", f"The seats are 0 to {players - 1}, not {quote(seat)}.")
        return seat

    def _paid(self, stacks: tuple[Chips, ...]) -> list[Chips]:
        return list(map(sub, self._starting, stacks))

    def _end_round(self, layout: Layout, state: Betting, events: tuple[Event, ...]) -> "Hand":
        stacks = state.stacks
        # After a called bet or a round of checks there is nothing to give back.
        all_matched = len(state.live) > 1 and 0 not in stacks
        if not all_matched and (back := pots.uncalled(self._paid(stacks))):
            stacks = betting.replaced(stacks, back.seat, stacks[back.seat] + back.amount)
            events += (back,)
        idle = betting.between_rounds(stacks, state.live)
        return self._settled(layout, idle, events, self._mucked)

    def _settled(
        self, layout: Layout, state: Betting, events: tuple[Event, ...], mucked: tuple[Seat, ...]
    ) -> "Hand":
        """Return the hand between rounds, with its result if no more cards are due."""
        result = None
        if not dealing.cards_due(layout, len(state.live)):
            paid = self._paid(state.stacks)
            result = showdown.settle(
                self._rules, layout, paid, state.stacks, state.live, mucked, events
            )
        return Hand(self._rules, self._starting, layout, state, events, None, result, mucked)


# What the rest of the package asks of a hand. As methods these would be public for good.


def cards_of(hand: Hand) -> tuple[Cards, ...]:
    """Return each seat's cards, face up or not."""
    return hand._layout.cards


def starting_stacks_of(hand: Hand) -> tuple[Chips, ...]:
    return hand._starting


def betting_of(hand: Hand) -> Betting:
    return hand._betting


def show(hand: Hand, seat: Seat) -> Hand:
    """Turn up the cards of a player who did not have to, once the hand is over."""
    result = hand._result
    if result is None:
        raise StudError("in_a_hand", "Cards can be shown once the hand is over.")
    if seat in result.shown:
        return hand
    return replace(hand, _result=replace(result, shown=(*result.shown, seat)))


def common_is_due(hand: Hand) -> bool:
    return 0 < hand.cards_due < len(hand.live)


def is_capped(hand: Hand) -> bool:
    """Whether this round has had all the bets that the house allows."""
    price = hand._betting.price
    return price is not None and limits.at_cap(hand.rules, price)
