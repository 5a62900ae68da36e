"""Hands in which the pro has come to its late street, with two players left."""

from collections.abc import Callable, Iterator
from copy import copy
from random import Random
from typing import NamedTuple

from sevenstud.bots.moves import raise_by
from sevenstud.bots.pro import Pro
from sevenstud.bots.pro.networks import FIRST_LATE_STREET
from sevenstud.bots.range_tracker import RangeTracker
from sevenstud.cards import DECK, Card
from sevenstud.encoding.holdings import WeightedHoldings
from sevenstud.engine.actions import Action
from sevenstud.engine.hand import Hand
from sevenstud.engine.view import View
from sevenstud.rules import VARIANT_NAMES, Limit, Seat, bet_unit
from training.games import VARIANTS, any_rules, usual_rules
from training.sizes import share_of_pot

_HEADS_UP = 0.3  # of the hands are set aside for two players at the default stakes.
_WITH_FLUSHES = 0.4  # of the hands
# Big pots are rare, but their ranges are the hardest to read and their errors cost the most.
_BY_POT = 0.5  # of the spots are drawn in proportion to their pots, up to a big one.
_BIG_POT = {Limit.FIXED_LIMIT: 6, Limit.NO_LIMIT: 14}  # in big bets, and in bring-ins
_ODD_MOVES = 0.04
_ODD_SIZES = 0.25  # of the hands in no limit have a player who raises by a size of his own.
# For each hand. In no limit, coming to sixth street takes longer than solving seventh.
_ENDINGS = {Limit.FIXED_LIMIT: 1, Limit.NO_LIMIT: 4}

# A wild seat raises with anything. Without one, a rare run of raises would always be strong.
_WILD_SEATS = {Limit.FIXED_LIMIT: 0, Limit.NO_LIMIT: 0.12}  # of the hands
_WILD_RAISES, _WILD_SIZES = 0.55, (0, 0, 0.5, 1)  # of his moves; shares of the pot
_WILD_CARDS = 0.7  # of his range is any cards.

Ranges = dict[Seat, WeightedHoldings]


class Spot(NamedTuple):
    """A spectator's view of the first late decision in a hand, and the ranges there."""

    view: View
    ranges: Ranges
    wild_seat: Seat | None


def late_spots(pro: Pro, limit: Limit, rng: Random) -> Iterator[Spot]:
    while True:
        hand, table, deck = _to_sixth_street(pro, limit, rng)
        tracker, view = RangeTracker(pro, rough_from=3), hand.view(None)
        tracker.ranges(view, view.live)
        for _ in range(_ENDINGS[limit]):
            ending = table.play_on(hand, rng.sample(deck, len(deck)), _is_late)
            if _is_late(ending):
                view, wild = ending.view(None), table.wild_seat
                ranges = copy(tracker).ranges(view, view.live)
                if wild in ranges:
                    ranges[wild] = ranges[wild].with_any_cards(_WILD_CARDS)
                yield Spot(view, ranges, wild)


def _is_late(hand: Hand) -> bool:
    is_duel = bool(hand.options) and len(hand.live) == 2
    return is_duel and hand.street >= FIRST_LATE_STREET[hand.rules.limit]


def _to_sixth_street(pro: Pro, limit: Limit, rng: Random) -> tuple[Hand, "_Table", list[Card]]:
    """Return a hand whose sixth cards are due, its table, and the cards left."""
    by_pot = rng.random() < _BY_POT
    while True:
        (variant,) = rng.choices(VARIANT_NAMES, VARIANTS)
        is_usual, deck = rng.random() < _HEADS_UP, rng.sample(DECK, 52)
        hand = Hand.start(*usual_rules(variant, limit) if is_usual else any_rules(rng, limit))
        table = _Table(pro, hand, rng)
        hand = table.play_on(hand, deck, lambda hand: hand.street == 5 and hand.cards_due > 0)
        wanted = by_pot * rng.random() * _BIG_POT[limit] * bet_unit(hand.rules)
        if not hand.betting_is_over and hand.view(None).pot > wanted:
            return hand, table, deck


class _Table:
    """Pros, with a few odd moves. In some hands one has a size of his own, or is wild."""

    def __init__(self, pro: Pro, hand: Hand, rng: Random) -> None:
        players, self._pro, self._rng = len(hand.stacks), pro, rng
        self._free_suit = rng.randrange(4) if rng.random() < _WITH_FLUSHES else -1
        self._odd_seat = int(rng.random() * players / _ODD_SIZES)
        self._size = share_of_pot(rng.random())
        has_one = rng.random() < _WILD_SEATS[hand.rules.limit]
        self.wild_seat = rng.randrange(players) if has_one else None

    def play_on(self, hand: Hand, deck: list[Card], until: Callable[[Hand], bool]) -> Hand:
        while not (hand.betting_is_over or until(hand)):
            if hand.cards_due:
                hand = hand.deal(_next_cards(hand, deck, self._free_suit))
            else:
                hand = hand.act(self._move(hand.view(hand.to_act)))
        return hand

    def _move(self, view: View) -> Action:
        rng = self._rng
        if view.seat == self.wild_seat and rng.random() < _WILD_RAISES:
            return raise_by(view, rng.choice(_WILD_SIZES))
        if rng.random() < _ODD_MOVES:
            move = rng.choice([move for move in self._pro.chances(view) if move.kind != "fold"])
        else:
            move = self._pro.act(view, rng)
        return raise_by(view, self._size) if move.to and view.seat == self._odd_seat else move


def _next_cards(hand: Hand, deck: list[Card], free_suit: int) -> list[Card]:
    """Let no board have two of a suit, but for `free_suit`. Solving is then ten times as quick."""
    if hand.street not in (3, 4, 5):
        return [deck.pop() for _ in range(hand.cards_due)]
    view, cards = hand.view(None), []
    for seat in view.live:
        taken = {card.suit for card in view.seats[seat].board} - {free_suit}
        cards.append(next((card for card in deck if card.suit not in taken), deck[0]))
        deck.remove(cards[-1])
    return cards
