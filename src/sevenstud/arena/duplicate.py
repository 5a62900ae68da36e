"""Playing a deal once for each way to rotate the bots through the seats."""

import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from random import Random

from sevenstud.arena.entrants import makers_of, name_of
from sevenstud.bots import Bot
from sevenstud.bots.loading import Entrant
from sevenstud.cards import Card
from sevenstud.engine.dealing import left_for_seventh, runs_short
from sevenstud.engine.deck import Deck
from sevenstud.engine.hand import Hand, cards_of, common_is_due
from sevenstud.errors import StudError
from sevenstud.history.record import Record
from sevenstud.history.recorder import record_hand
from sevenstud.rules import Chips
from sevenstud.stakes import Stakes

Chunk = tuple[list[list[Chips]], list[Record]]


class BotFault(StudError):
    """A bot raised an exception or made an illegal move. `details` is the traceback."""

    def __init__(self, bot: str, hand: int, seed: int, cause: str, details: str) -> None:
        super().__init__("bot_fault", f"{bot} failed in hand {hand} of seed {seed}: {cause}")
        self.bot, self.hand, self.seed, self.details = bot, hand, seed, details
        self.args = bot, hand, seed, cause, details  # So that it can cross between processes.


@dataclass(frozen=True, slots=True)
class Plan:
    """All that a worker needs to know."""

    entrants: tuple[Entrant, ...]
    stakes: Stakes
    seed: int
    records: bool

    @property
    def names(self) -> list[str]:
        return [name_of(entrant) for entrant in self.entrants]


def play_hands(plan: Plan, numbers: range) -> Chunk:
    """Return each bot's net in each of these hands, which count from 1, and any records."""
    count, names = len(plan.entrants), plan.names
    labels = [f"{name} #{n}" if names.count(name) > 1 else name for n, name in enumerate(names, 1)]
    nets, records, bots = [], [], []
    # What a bot prints must not spoil the results.
    with redirect_stdout(sys.stderr):
        for name, make in zip(names, makers_of(plan.entrants), strict=True):
            with _blaming(name, numbers[0], plan.seed):
                bots.append(make())
        for number in numbers:
            turns = (number - 1) % count
            seated = [(seat + turns) % count for seat in range(count)]
            hand = _play(plan, number, [bots[n] for n in seated], [names[n] for n in seated])
            assert hand.result
            nets.append([hand.result.net[seated.index(n)] for n in range(count)])
            if plan.records:
                views = [hand.view(seat) for seat in range(count)]
                players = [labels[n] for n in seated]
                records.append(record_hand(views, players, plan.stakes.unit, number))
    return nets, records


def _play(plan: Plan, number: int, bots: Sequence[Bot], names: Sequence[str]) -> Hand:
    count = len(bots)
    deck = Deck.shuffled(Random(f"deal {plan.seed} {(number - 1) // count}")).cards
    rngs = [Random(f"bot {plan.seed} {number} {seat}") for seat in range(count)]
    hand = deal_by_seat(deck, Hand.start(plan.stakes.rules, [plan.stakes.stack] * count))
    while (seat := hand.to_act) is not None:
        with _blaming(names[seat], number, plan.seed):
            hand = hand.act(bots[seat].act(hand.view(seat), rngs[seat]))
        hand = deal_by_seat(deck, hand)
    return hand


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


@contextmanager
def _blaming(name: str, number: int, seed: int) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        cause = f"{type(error).__name__}: {error}"
        raise BotFault(name, number, seed, cause, traceback.format_exc()) from error
