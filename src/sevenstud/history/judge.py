"""Playing a record through the engine, to see whether it holds."""

from dataclasses import dataclass, field
from decimal import Decimal
from itertools import dropwhile, takewhile
from typing import Literal

from sevenstud.cards import Cards
from sevenstud.engine.actions import Action
from sevenstud.engine.dealing import in_deck_order
from sevenstud.engine.events import Moved
from sevenstud.engine.faces import BOARD
from sevenstud.engine.hand import Hand, common_is_due
from sevenstud.engine.recorded import allowing_short_raise, check_first_turn, deal_unseen_doors
from sevenstud.engine.refusals import objection
from sevenstud.errors import StudError, UnknownCard
from sevenstud.history.payout import checked_net
from sevenstud.history.record import Record, Step, Unread
from sevenstud.rules import MAX_CHIPS, Chips, FixedLimit, NoLimit, Rules, Seat

Status = Literal["verified", "unverified", "disputed", "skipped", "unreadable"]
STATUSES: tuple[Status, ...] = ("verified", "unverified", "disputed", "skipped", "unreadable")
UNKNOWN_STACK = MAX_CHIPS


@dataclass(frozen=True, slots=True)
class Replay:
    """The verdict on a record.

    `net` is each player's gain after rake, or None if the engine could not work it out.
    `hands` are the hand after the antes and after each deal, move, show and muck that was legal.
    """

    record: Record | Unread
    status: Status
    reason: str | None = None
    net: tuple[Decimal, ...] | None = None
    hands: tuple[Hand, ...] = field(default=(), repr=False)


def replay(record: Record | Unread) -> Replay:
    """Work out a recorded hand's payout, and compare it with any that the record gives."""
    if isinstance(record, Unread):
        return Replay(record, record.status, record.reason)
    first = _replay(record, "position")
    if first.status != "disputed" or "board_tie" in record.house_rules:
        return first
    # Sites differ on who opens between equal boards, and no history says.
    second = _replay(record, "suit")
    return second if len(second.hands) > len(first.hands) else first


def _replay(record: Record, board_tie: str) -> Replay:
    try:
        stacks = [_chips(record, stack) for stack in record.starting_stacks]
        dealer = _Dealer(record, Hand.start(_rules(record, board_tie), stacks))
    except StudError as error:
        return Replay(record, "disputed", error.message)
    ante = max(record.antes)
    if any(a < min(ante, s) for a, s in zip(record.antes, record.starting_stacks, strict=True)):
        return Replay(record, "unverified", "The antes differ, which these rules do not cover.")

    def verdict(status: Status, why: str | None, net: tuple[Decimal, ...] | None = None) -> Replay:
        return Replay(record, status, why, net, tuple(dealer.hands))

    for step in record.steps:
        try:
            dealer.follow(step)
        except StudError as error:
            status: Status = "unverified" if isinstance(error, UnknownCard) else "disputed"
            return verdict(status, f"At {step.place}: {error}" if step.place else error.message)
    if record.contradiction:
        return verdict("disputed", record.contradiction)
    if record.is_cut_off:
        return verdict("unverified", "The hand is cut off before its summary.")
    hand = dealer.hand
    if not hand.result:
        if hand.options or hand.cards_due:
            return verdict("unverified", "The record stops before the hand is over.")
        return verdict("unverified", "A card that was never shown decides the pot.")
    if record.short_ante_wins_all and any(
        record.starting_stacks[award.seat] < ante for award in hand.result.pots[0].awards
    ):
        return verdict("unverified", "A short ante wins, and ante_trimming_status is false.")
    net, fault = checked_net(record, hand)
    return verdict("disputed" if fault else "verified", fault, net)


def _chips(record: Record, amount: Decimal) -> Chips:
    return UNKNOWN_STACK if amount.is_infinite() else record.unit.chips(amount)


def _rules(record: Record, board_tie: str) -> Rules:
    house, chips = record.house_rules, record.unit.chips
    ante, bring_in = chips(max(record.antes)), chips(record.bring_in)
    tie = house.get("board_tie", board_tie)
    if not record.limits:
        return NoLimit(ante=ante, bring_in=bring_in, board_tie=tie, variant=record.variant)
    # Where the record is silent, allow whatever any house allows.
    cap = house.get("cap", "none")
    return FixedLimit(
        small_bet=chips(record.limits[0]),
        big_bet=chips(record.limits[1]),
        ante=ante,
        bring_in=bring_in,
        cap=None if cap == "none" else cap,
        open_pair=house.get("open_pair", True),
        board_tie=tie,
        variant=record.variant,
    )


class _Dealer:
    """Feeds steps to the engine. A record deals by player, and the engine by street."""

    def __init__(self, record: Record, hand: Hand) -> None:
        self.record = record
        self.hands = [hand]
        self.in_the_air: dict[Seat, Cards] = {}
        self.trusted_first: Seat | None = None  # who acts first, if only the record can say

    @property
    def hand(self) -> Hand:
        return self.hands[-1]

    def follow(self, step: Step) -> None:
        hand = self.hands[-1]
        if step.kind == "deal":
            self._deal(hand, step.seat, step.cards)
        elif step.kind == "common":
            if not common_is_due(hand):
                raise StudError("bad_deal", "No common card is due.")
            self._advance(hand.deal(step.cards))
        elif step.kind in ("show", "peek"):
            self._advance(hand.reveal(step.seat, step.cards))
        elif step.kind == "muck":
            self._advance(hand.muck(step.seat))
        elif step.kind == "bring_in" and hand.street == 3 and self._is_unopposed(step.seat):
            pass  # Sites take a bring-in that nobody can call, and hand it straight back (R13).
        else:
            self._advance(self._act(hand, step))

    def _advance(self, hand: Hand) -> None:
        if self.trusted_first is not None:
            check_first_turn(self.hands[0], hand, self.trusted_first)
        self.hands.append(hand)

    def _is_unopposed(self, seat: Seat) -> bool:
        hand = self.hand
        is_opened = any(isinstance(event, Moved) and event.paid for event in hand.events)
        return (
            hand.betting_is_over and not is_opened and seat in hand.live and hand.stacks[seat] > 0
        )

    def _deal(self, hand: Hand, seat: Seat, cards: Cards) -> None:
        waiting, live = self.in_the_air, hand.live
        each = hand.cards_due // len(live) if seat in live else 0
        waiting[seat] = cards = waiting.get(seat, ()) + cards
        if len(cards) > each:
            due = "only the common card is due" if common_is_due(hand) else "none is due"
            why = f"{each} {'is' if each == 1 else 'are'} due" if each else due
            raise StudError("bad_deal", f"{self.record.players[seat]} is dealt cards when {why}.")
        if len(waiting) >= len(live) and all(len(waiting.get(s, ())) == each for s in live):
            self._deal_street(hand, [waiting.get(s, ()) for s in live])
            waiting.clear()

    def _deal_street(self, hand: Hand, new: list[Cards]) -> None:
        unseen = set() if hand.street else {s for s in hand.live if None in new[s][BOARD]}
        moves = _third_street_moves(self.record) if unseen else []
        if unseen and unseen <= {move.seat for move in moves if move.kind == "fold"}:
            self.trusted_first = moves[0].seat
            self._advance(deal_unseen_doors(hand, in_deck_order(new), moves[0].seat))
        else:
            self._advance(hand.deal(in_deck_order(new)))

    def _act(self, hand: Hand, step: Step) -> Hand:
        unit, names = self.record.unit, self.record.players
        options, to_act = hand.options, hand.to_act
        if options is None or to_act is None:
            why = "cards are due" if hand.cards_due else "the betting is over"
            raise StudError("out_of_turn", f"{names[step.seat]} acts when {why}.")
        if step.seat != to_act:
            message = f"{names[step.seat]} acts, but it is {names[to_act]}'s turn."
            raise StudError("out_of_turn", message)
        if step.to is not None:
            total = unit.chips(step.to)
            is_bring_in = options.must_open and total == options.to_call
            action = Action.bring_in() if is_bring_in else Action.raise_to(total)
        elif step.kind == "stay":
            action = Action.call() if options.to_call else Action.check()
        else:
            action = Action.fold() if step.kind == "fold" else Action.bring_in()
        lenient = allowing_short_raise(hand, action)
        if lenient is hand and not options.allows(action):
            code, fault = objection(options, action, unit.show, variant=self.record.variant)
            raise StudError(code, f"{names[to_act]} cannot {fault}.")
        return lenient.act(action)


def _third_street_moves(record: Record) -> list[Step]:
    steps = [step for step in record.steps if step.kind not in ("show", "peek", "muck")]
    after_deal = dropwhile(lambda step: step.kind == "deal", steps)
    return list(takewhile(lambda step: step.kind not in ("deal", "common"), after_deal))
