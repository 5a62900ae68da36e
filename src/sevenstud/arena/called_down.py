"""The share of a heads-up pot that a player gets if the hand is called down."""

from random import Random

import numpy as np

from sevenstud.cards import DECK, Card, known
from sevenstud.engine.faces import with_down_cards
from sevenstud.engine.pots import divide
from sevenstud.engine.variants import Hold, Variant, variant_of
from sevenstud.engine.view import View
from sevenstud.kernels.holdings import Holdings
from sevenstud.kernels.rollouts import deal_out
from sevenstud.kernels.tables import Array, key_and_mask

TRIALS = 3000
PLAIN_TRIALS = 1000  # in a game with no compiled rollout
QUARTERS = 4  # Two players split a pot no finer.

Guess = tuple[Card, ...]  # his two hole cards and his last card


def shares(view: View, him: int, guesses: list[Guess], rng: Random) -> Array:
    """Return the viewer's share of the pot against each guess."""
    return _COMPILED.get(view.rules.variant, _plain)(view, him, guesses, rng)


def _plain(view: View, him: int, guesses: list[Guess], rng: Random) -> Array:
    assert view.seat is not None
    variant, seen = variant_of(view.rules), set(view.seen)
    mine, to_come = known(view.seats[view.seat].cards), 7 - view.street
    trials = -(-PLAIN_TRIALS // len(guesses)) if to_come else 1
    won = np.zeros(len(guesses))
    for place, guess in enumerate(guesses):
        his = known(with_down_cards(view.street, view.seats[him].board, guess))
        deck = [card for card in DECK if card not in seen and card not in his]
        for _ in range(trials):
            cards = rng.sample(deck, 2 * to_come)
            won[place] += _share(variant, (*mine, *cards[:to_come]), (*his, *cards[to_come:]))
    return won / trials


def _share(variant: Variant, mine: Hold, his: Hold) -> float:
    winners = {way.half: best for way in variant.ways if (best := way.winners({0: mine, 1: his}))}
    return sum(award.amount for award in divide(QUARTERS, winners) if award.seat == 0) / QUARTERS


def _compiled_high(view: View, him: int, guesses: list[Guess], rng: Random) -> Array:
    assert view.seat is not None

    def holdings(hands: list[tuple[Card, ...]]) -> Holdings:
        keys, masks = np.array([key_and_mask(cards) for cards in hands]).T
        return Holdings(keys, masks, np.ones(len(hands)), 7 - view.street)

    board = view.seats[him].board
    players = [
        holdings([known(view.seats[view.seat].cards)]),
        holdings([known(with_down_cards(view.street, board, guess)) for guess in guesses]),
    ]
    picks, values = deal_out(
        players, key_and_mask(view.seen)[1], False, TRIALS, rng.getrandbits(64)
    )
    wins = np.bincount(picks[1], (np.sign(values[0] - values[1]) + 1) / 2, len(guesses))
    return np.asarray(wins / np.maximum(1, np.bincount(picks[1], minlength=len(guesses))))


_COMPILED = {"high": _compiled_high}
