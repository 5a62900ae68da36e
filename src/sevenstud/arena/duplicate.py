"""Playing a deal once for each way to rotate the bots through the seats."""

import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from io import StringIO
from random import Random

from sevenstud.arena.plan import MatchPlan
from sevenstud.bots.loading import told_apart
from sevenstud.bots.registry import tell_hand_ended
from sevenstud.cards import Card
from sevenstud.engine.dealing import left_for_seventh, runs_short
from sevenstud.engine.deck import Deck
from sevenstud.engine.hand import Hand, cards_of, common_is_due
from sevenstud.engine.view import View
from sevenstud.errors import StudError
from sevenstud.history.record import Record
from sevenstud.history.recorder import record_hand
from sevenstud.rules import Chips, Seat

DealResults = tuple[list[list[Chips]], list[Record]]


class BotFault(StudError):
    """A bot raised an exception or made an illegal move. `details` is the traceback."""

    def __init__(self, bot: str, hand: int, seed: int, cause: str, details: str) -> None:
        super().__init__("bot_fault", f"{bot} failed in hand {hand} of seed {seed}: {cause}")
        self.bot, self.hand, self.seed, self.details = bot, hand, seed, details
        self.args = bot, hand, seed, cause, details  # So that it can cross between processes.


def play_deals(plan: MatchPlan, deals: range, *, records: bool) -> DealResults:
    """Return each bot's net in each deal, and any records. The first must begin a session."""
    nets, recorded = [], []
    with redirect_stdout(sys.stderr):  # What a bot prints must not spoil the results.
        for deal in deals:
            if deal % plan.session == 0:
                rotations = [_Rotation(plan, turns, deal) for turns in range(len(plan.entrants))]
            nets.append([0] * len(rotations))
            for each in rotations:
                views = each.play(deal)
                assert views[0].result
                for place, net in zip(each.seated, views[0].result.net, strict=True):
                    nets[-1][place] += net
                if records:
                    recorded.append(record_hand(views, each.players, plan.unit, each.hand_in(deal)))
    return nets, recorded


def repeat_hand(plan: MatchPlan, number: int) -> None:
    """Play one hand as in its match: after those that its bots had played, which print nothing."""
    deal, turns = divmod(number - 1, len(plan.entrants))
    first = deal - deal % plan.session
    with redirect_stdout(sys.stderr):
        rotation = _Rotation(plan, turns, first)
        with redirect_stdout(StringIO()):
            for earlier in range(first, deal):
                rotation.play(earlier)
        rotation.play(deal)


class _Rotation:
    """One order of the bots, for one session. Its instances are its own, so none of them sees a
    deal twice."""

    def __init__(self, plan: MatchPlan, turns: int, first_deal: int) -> None:
        self._plan, self._turns = plan, turns
        self.seated = [*range(turns, len(plan.entrants)), *range(turns)]  # places among the bots
        self.players = [told_apart(plan.names)[place] for place in self.seated]
        self._bots = []
        for seat, place in enumerate(self.seated):
            with self._blaming(seat, self.hand_in(first_deal)):
                self._bots.append(plan.new_bot(place))

    def hand_in(self, deal: int) -> int:
        """Deals count from 0, and hands from 1."""
        return deal * len(self.seated) + self._turns + 1

    def play(self, deal: int) -> list[View]:
        """Return each seat's last view."""
        plan, bots, number = self._plan, self._bots, self.hand_in(deal)
        deck = Deck.shuffled(Random(f"deal {plan.seed} {deal}")).cards
        rngs = [Random(f"bot {plan.seed} {number} {seat}") for seat in range(len(bots))]
        hand = deal_by_seat(deck, Hand.start(plan.rules, plan.stacks))
        while (seat := hand.to_act) is not None:
            with self._blaming(seat, number):
                hand = hand.act(bots[seat].act(hand.view(seat), rngs[seat]))
            hand = deal_by_seat(deck, hand)
        views = [hand.view(seat) for seat in range(len(bots))]
        for seat, bot in enumerate(bots):
            with self._blaming(seat, number):
                tell_hand_ended(bot, views[seat], self.players)
        return views

    @contextmanager
    def _blaming(self, seat: Seat, number: int) -> Iterator[None]:
        try:
            yield
        except (Exception, SystemExit) as error:
            name, cause = self._plan.names[self.seated[seat]], f"{type(error).__name__}: {error}"
            raise BotFault(name, number, self._plan.seed, cause, traceback.format_exc()) from error


def deal_by_seat(deck: Sequence[Card], hand: Hand) -> Hand:
    """Deal so that a seat's card on a street does not depend on who has folded."""
    count = len(hand.stacks)
    while due := hand.cards_due:
        if not hand.street:
            places = list(range(due))
        elif common_is_due(hand):
            places = [hand.street * count]
        elif hand.street == 6 and runs_short(count, dead=0):
            places = _last_cards_of_a_full_table(hand)
        else:
            places = [hand.street * count + seat for seat in hand.live]
        hand = hand.deal([deck[place] for place in places])
    return hand


def _last_cards_of_a_full_table(hand: Hand) -> list[int]:
    """Only the first few seats have a seventh card. Others take those that folds left undealt."""
    held, live = [len(cards) for cards in cards_of(hand)], hand.live
    count = len(held)
    first, few = hand.street * count, left_for_seventh(count, dead=0)
    spare = [first + seat for seat in range(few) if seat not in live]
    spare += [
        count * card + seat for seat in range(count) for card in range(held[seat], hand.street)
    ]
    # A seat's first choice is that of the seat opposite, so that it gets the same card most often.
    chosen = {seat: first + seat % few for seat in live if seat < few or seat - few not in live}
    others = (place for place in spare if place not in chosen.values())
    return [chosen[seat] if seat in chosen else next(others) for seat in live]
