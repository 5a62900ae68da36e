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
from sevenstud.errors import StudError
from sevenstud.history.record import Record
from sevenstud.history.recorder import record_hand
from sevenstud.rules import Chips, Seat

Chunk = tuple[list[list[Chips]], list[Record]]


class BotFault(StudError):
    """A bot raised an exception or made an illegal move. `details` is the traceback."""

    def __init__(self, bot: str, hand: int, seed: int, cause: str, details: str) -> None:
        super().__init__("bot_fault", f"{bot} failed in hand {hand} of seed {seed}: {cause}")
        self.bot, self.hand, self.seed, self.details = bot, hand, seed, details
        self.args = bot, hand, seed, cause, details  # So that it can cross between processes.


def play_hands(plan: MatchPlan, numbers: range, *, records: bool) -> Chunk:
    """Return each bot's net in each hand, and any records. The first hand must begin a session."""
    count = len(plan.entrants)
    nets, recorded = [], []
    rotations: dict[int, _Rotation] = {}
    with redirect_stdout(sys.stderr):  # What a bot prints must not spoil the results.
        for number in numbers:
            deal, turns = divmod(number - 1, count)
            if deal % plan.session == 0:
                rotations[turns] = _Rotation(plan, number)
            hand, players = rotations[turns].play(number), rotations[turns].players
            assert hand.result
            nets.append([hand.result.net[(bot - turns) % count] for bot in range(count)])
            if records:
                views = [hand.view(seat) for seat in range(count)]
                recorded.append(record_hand(views, players, plan.unit, number))
    return nets, recorded


def repeat_hand(plan: MatchPlan, number: int) -> None:
    """Play one hand as in its match: after those that its bots had played, which print nothing."""
    count = len(plan.entrants)
    earlier = range(number - (number - 1) // count % plan.session * count, number, count)
    with redirect_stdout(sys.stderr):
        rotation = _Rotation(plan, earlier.start)
        with redirect_stdout(StringIO()):
            for each in earlier:
                rotation.play(each)
        rotation.play(number)


class _Rotation:
    """One order of the bots, for one session. Its instances are its own, so none of them sees a
    deal twice."""

    def __init__(self, plan: MatchPlan, first_hand: int) -> None:
        count = len(plan.entrants)
        self._plan, self._seated = plan, [(seat + first_hand - 1) % count for seat in range(count)]
        self.players = [told_apart(plan.names)[place] for place in self._seated]
        self._bots = []
        for seat, place in enumerate(self._seated):
            with self._blaming(seat, first_hand):
                self._bots.append(plan.new_bot(place))

    def play(self, number: int) -> Hand:
        plan, bots = self._plan, self._bots
        deck = Deck.shuffled(Random(f"deal {plan.seed} {(number - 1) // len(bots)}")).cards
        rngs = [Random(f"bot {plan.seed} {number} {seat}") for seat in range(len(bots))]
        hand = deal_by_seat(deck, Hand.start(plan.rules, plan.stacks))
        while (seat := hand.to_act) is not None:
            with self._blaming(seat, number):
                hand = hand.act(bots[seat].act(hand.view(seat), rngs[seat]))
            hand = deal_by_seat(deck, hand)
        for seat, bot in enumerate(bots):
            with self._blaming(seat, number):
                tell_hand_ended(bot, hand.view(seat), self.players)
        return hand

    @contextmanager
    def _blaming(self, seat: Seat, number: int) -> Iterator[None]:
        try:
            yield
        except (Exception, SystemExit) as error:
            name, cause = self._plan.names[self._seated[seat]], f"{type(error).__name__}: {error}"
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
