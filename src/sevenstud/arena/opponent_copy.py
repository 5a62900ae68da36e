"""What an opponent holds, and when he folds, found from a copy of him."""

from dataclasses import replace
from random import Random

import numpy as np

from sevenstud.bots import Bot
from sevenstud.bots.pro import Pro
from sevenstud.bots.range_tracker import RangeTracker, moves_by
from sevenstud.cards import DECK, Card
from sevenstud.engine.actions import Action
from sevenstud.engine.betting import replaced
from sevenstud.engine.faces import with_down_cards
from sevenstud.engine.view import View
from sevenstud.kernels.arrays import Array
from sevenstud.rules import Seat

SAMPLE, TRIES = 40, 300
MOST_HOLDINGS = 1500

Guess = tuple[Card, ...]  # his two hole cards and his last card
Moves = list[tuple[View, Action]]  # his, each with what he saw but his own down cards


class CopyToAsk:
    """Asking a bot about every holding would take seconds a move, so this keeps a sample of those
    with which the copy played as he did."""

    def __init__(self, copy: Bot) -> None:
        self._copy = copy
        self._guesses: list[Guess] = []
        self._checked: Moves = []  # the moves that the guesses explain

    def holdings(self, view: View, him: Seat, rng: Random) -> tuple[Array, Array]:
        """Return guesses, a row each, and their weights."""
        moves = moves_by(view, him)

        def explains(guess: Guess, start: int) -> bool:
            return all(self._ask(then, guess, rng) == move for then, move in moves[start:])

        seen = set(view.seen)
        done = len(self._checked) if moves[: len(self._checked)] == self._checked else 0
        kept = [g for g in self._guesses if done and seen.isdisjoint(g) and explains(g, done)]
        unseen = [card for card in DECK if card not in seen]
        for _ in range(TRIES):
            if len(kept) == SAMPLE:
                break
            if explains(guess := tuple(rng.sample(unseen, 3)), 0):
                kept.append(guess)
        self._guesses, self._checked = kept, moves
        guesses = kept or [tuple(rng.sample(unseen, 3)) for _ in range(SAMPLE)]
        return np.array(guesses), np.ones(len(guesses))

    def folds(self, asked: View, guesses: Array, rng: Random) -> Array:
        """Return the chance that he folds with each."""
        moves = [self._ask(asked, tuple([DECK[card] for card in row]), rng) for row in guesses]
        return np.array([move == Action.fold() for move in moves], float)

    def _ask(self, view: View, guess: Guess, rng: Random) -> Action:
        assert view.seat is not None
        player = view.seats[view.seat]
        cards = with_down_cards(view.street, player.board, guess)
        seats = replaced(view.seats, view.seat, replace(player, cards=cards))
        return self._copy.act(replace(view, seats=seats), rng)


class CopyOfThePro:
    """It gives its chances for every holding at once, so his range is known exactly."""

    def __init__(self, copy: Pro) -> None:
        self._copy, self._tracker = copy, RangeTracker(copy, exact=True)

    def holdings(self, view: View, him: Seat, rng: Random) -> tuple[Array, Array]:
        held = self._tracker.range_of(view, him)
        if len(held.cards) <= MOST_HOLDINGS:
            return held.cards, held.weights
        sample = np.random.default_rng(rng.getrandbits(64)).choice(
            held.cards, MOST_HOLDINGS, p=held.weights
        )
        return sample, np.ones(MOST_HOLDINGS)

    def folds(self, asked: View, guesses: Array, rng: Random) -> Array:
        return self._copy.chances_by_holding(asked, guesses)[Action.fold()]
