"""Hands in which the pro has come to its late street, with two players left."""

from collections.abc import Callable, Iterator
from copy import copy
from random import Random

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

Ranges = dict[Seat, WeightedHoldings]
PlayOn = Callable[[Hand, list[Card], Callable[[Hand], bool]], Hand]


def late_spots(pro: Pro, limit: Limit, rng: Random) -> Iterator[tuple[View, Ranges]]:
    """Yield a spectator's view of the first late decision in a hand, and the ranges there."""
    while True:
        hand, play_on, deck = _to_sixth_street(pro, limit, rng)
        tracker, view = RangeTracker(pro, rough_from=3), hand.view(None)
        tracker.ranges(view, view.live)
        for _ in range(_ENDINGS[limit]):
            ending = play_on(hand, rng.sample(deck, len(deck)), _is_late)
            if _is_late(ending):
                view = ending.view(None)
                yield view, copy(tracker).ranges(view, view.live)


def _is_late(hand: Hand) -> bool:
    is_duel = bool(hand.options) and len(hand.live) == 2
    return is_duel and hand.street >= FIRST_LATE_STREET[hand.rules.limit]


def _to_sixth_street(pro: Pro, limit: Limit, rng: Random) -> tuple[Hand, PlayOn, list[Card]]:
    """Return a hand whose sixth cards are due, a way to go on with it, and the cards left."""
    by_pot = rng.random() < _BY_POT
    while True:
        (variant,) = rng.choices(VARIANT_NAMES, VARIANTS)
        is_usual, deck = rng.random() < _HEADS_UP, rng.sample(DECK, 52)
        hand = Hand.start(*usual_rules(variant, limit) if is_usual else any_rules(rng, limit))
        play_on = _new_table(pro, len(hand.stacks), rng)
        hand = play_on(hand, deck, lambda hand: hand.street == 5 and hand.cards_due > 0)
        wanted = by_pot * rng.random() * _BIG_POT[limit] * bet_unit(hand.rules)
        if not hand.betting_is_over and hand.view(None).pot > wanted:
            return hand, play_on, deck


def _new_table(pro: Pro, players: int, rng: Random) -> PlayOn:
    free_suit = rng.randrange(4) if rng.random() < _WITH_FLUSHES else -1
    odd_seat, size = int(rng.random() * players / _ODD_SIZES), share_of_pot(rng.random())

    def play_on(hand: Hand, deck: list[Card], until: Callable[[Hand], bool]) -> Hand:
        while not (hand.betting_is_over or until(hand)):
            if hand.cards_due:
                hand = hand.deal(_next_cards(hand, deck, free_suit))
            else:
                move = _move(pro, view := hand.view(hand.to_act), rng)
                hand = hand.act(raise_by(view, size) if move.to and view.seat == odd_seat else move)
        return hand

    return play_on


def _move(pro: Pro, view: View, rng: Random) -> Action:
    if rng.random() < _ODD_MOVES:
        return rng.choice([move for move in pro.chances(view) if move.kind != "fold"])
    return pro.act(view, rng)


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
