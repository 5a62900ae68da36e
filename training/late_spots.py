"""Hands in which the pro has come to its late street, with two players left."""

from random import Random

from sevenstud.bots.moves import raise_by
from sevenstud.bots.pro import Pro
from sevenstud.bots.pro.networks import FIRST_LATE_STREET
from sevenstud.cards import DECK, Card
from sevenstud.engine.actions import Action
from sevenstud.engine.hand import Hand
from sevenstud.engine.view import View
from sevenstud.rules import VARIANT_NAMES, Limit
from training.games import VARIANTS, any_rules, usual_rules
from training.sizes import share_of_pot

_HEADS_UP = 0.3  # of the hands are set aside for two players at the default stakes.
_WITH_FLUSHES = 0.4  # of the hands
_ODD_MOVES = 0.04
_ODD_SIZES = 0.25  # of the hands in no limit have a player who raises by a size of his own.


def late_spot(pro: Pro, limit: Limit, rng: Random) -> View:
    """Return a spectator's view of the first late decision in a hand."""
    while not (view := _try_a_hand(pro, limit, rng)):
        pass
    return view


def _try_a_hand(pro: Pro, limit: Limit, rng: Random) -> View | None:
    (variant,) = rng.choices(VARIANT_NAMES, VARIANTS)
    is_usual = rng.random() < _HEADS_UP
    hand = Hand.start(*usual_rules(variant, limit) if is_usual else any_rules(rng, limit))
    deck, free_suit = rng.sample(DECK, 52), rng.randrange(4) if rng.random() < _WITH_FLUSHES else -1
    odd_seat, size = int(rng.random() * len(hand.stacks) / _ODD_SIZES), share_of_pot(rng.random())
    while not hand.betting_is_over:
        if hand.cards_due:
            hand = hand.deal(_next_cards(hand, deck, free_suit))
        elif hand.street >= FIRST_LATE_STREET[limit] and len(hand.live) == 2:
            return hand.view(None)
        else:
            view = hand.view(hand.to_act)
            move = _move(pro, view, rng)
            hand = hand.act(raise_by(view, size) if move.to and view.seat == odd_seat else move)
    return None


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
