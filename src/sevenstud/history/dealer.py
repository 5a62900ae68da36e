"""Feeding a record's steps to the engine. A record deals by player, and the engine by street."""

from itertools import takewhile

from sevenstud.cards import Cards
from sevenstud.engine.actions import Action
from sevenstud.engine.dealing import in_deck_order
from sevenstud.engine.events import Moved
from sevenstud.engine.faces import BOARD
from sevenstud.engine.hand import Hand, common_is_due
from sevenstud.engine.recorded import (
    allowing_recorded_raise,
    check_first_turn,
    deal_unseen_boards,
    deal_unseen_doors,
)
from sevenstud.engine.refusals import objection
from sevenstud.errors import StudError
from sevenstud.history.record import NO_BOARDS, RAISES_FROM_BRING_IN, Record, Step
from sevenstud.rules import Seat

_CHECK = Action.check()
_PLAIN = {"stay": Action.call(), "fold": Action.fold(), "bring_in": Action.bring_in()}


class Dealer:
    def __init__(self, record: Record, hand: Hand) -> None:
        self.record = record
        self.hands = [hand]
        self._waiting: dict[Seat, Cards] = {}  # cards of a street that is not yet all dealt
        self._trusted_first: Seat | None = None  # who acts first, if only the record can say
        self._followed = 0  # steps

    @property
    def hand(self) -> Hand:
        return self.hands[-1]

    def follow(self, step: Step) -> None:
        hand = self.hand
        self._followed += 1
        if step.kind == "bring_in" and hand.street == 3 and self._is_unopposed(step.seat):
            return  # Sites take a bring-in that nobody can call, and hand it straight back (R13).
        if step.kind in ("stay", "fold", "raise", "bring_in"):
            self._advance(self._act(hand, step))
        elif step.kind == "deal":
            self._deal(hand, step.seat, step.cards)
        elif step.kind == "common":
            if not common_is_due(hand):
                raise StudError("bad_deal", "No common card is due.")
            self._advance(hand.deal(step.cards))
        elif step.kind in ("show", "peek"):
            self._advance(hand.reveal(step.seat, step.cards))
        elif step.kind == "muck":
            self._advance(hand.muck(step.seat))

    def _advance(self, hand: Hand) -> None:
        if self._trusted_first is not None:
            check_first_turn(self.hands[0], hand, self._trusted_first)
        self.hands.append(hand)

    def _is_unopposed(self, seat: Seat) -> bool:
        hand = self.hand
        is_opened = any(isinstance(event, Moved) and event.paid for event in hand.events)
        return (
            hand.betting_is_over and not is_opened and seat in hand.live and hand.stacks[seat] > 0
        )

    def _deal(self, hand: Hand, seat: Seat, cards: Cards) -> None:
        if not cards:
            raise StudError("bad_deal", f"{self.record.players[seat]}'s deal has no cards.")
        waiting, live = self._waiting, hand.live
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
        deck, has_no_boards = in_deck_order(new), self.record.details.get(NO_BOARDS) is True
        unseen = set() if hand.street else {s for s in hand.live if None in new[s][BOARD]}
        moves = self._next_moves() if unseen or has_no_boards else []
        if unseen and moves and (has_no_boards or unseen <= self._may_fold(hand, moves)):
            self._trusted_first = moves[0].seat
            self._advance(deal_unseen_doors(hand, deck, moves[0].seat))
        elif hand.street and moves:
            self._advance(deal_unseen_boards(hand, deck, moves[0].seat))
        else:
            self._advance(hand.deal(deck))

    def _may_fold(self, hand: Hand, moves: list[Step]) -> set[Seat]:
        """Return those who fold on this street, or everyone if the record stops before its end."""
        folded = {move.seat for move in moves if move.kind == "fold"}
        goes_on = any(step.kind == "deal" for step in self.record.steps[self._followed :])
        return folded if goes_on or len(folded) == len(hand.live) - 1 else set(hand.live)

    def _next_moves(self) -> list[Step]:
        """Return those of the street that has just been dealt."""
        steps = takewhile(
            lambda step: step.kind not in ("deal", "common"), self.record.steps[self._followed :]
        )
        return [step for step in steps if step.kind not in ("show", "peek", "muck", "note")]

    def _act(self, hand: Hand, step: Step) -> Hand:
        unit, names = self.record.unit, self.record.players
        options, to_act = hand.options, hand.to_act
        if options is None or to_act is None:
            why = "cards are due" if hand.cards_due else "the betting is over"
            raise StudError("out_of_turn", f"{names[step.seat]} acts when {why}.")
        if step.seat != to_act:
            message = f"{names[step.seat]} acts, but it is {names[to_act]}'s turn."
            raise StudError("out_of_turn", message)
        if step.to is None:
            action = _CHECK if step.kind == "stay" and not options.to_call else _PLAIN[step.kind]
        else:
            total = unit.chips(step.to)
            is_bring_in = options.must_open and total == options.to_call
            action = Action.bring_in() if is_bring_in else Action.raise_to(total)
        if options.allows(action):
            return hand.act(action)
        from_bring_in = self.record.details.get(RAISES_FROM_BRING_IN) is True
        lenient = allowing_recorded_raise(hand, action, from_bring_in=from_bring_in)
        if lenient is hand:
            code, fault = objection(options, action, unit.show, variant=self.record.variant)
            raise StudError(code, f"{names[to_act]} cannot {fault}.")
        return lenient.act(action)
