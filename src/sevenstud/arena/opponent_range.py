"""What an opponent holds, and when he folds, found from a copy of him."""

from dataclasses import replace
from itertools import combinations
from random import Random
from typing import Protocol

import numpy as np

from sevenstud.bots import Bot
from sevenstud.bots.pro import Pro, chances_by_holding
from sevenstud.cards import DECK, Card
from sevenstud.engine.actions import Action
from sevenstud.engine.betting import replaced
from sevenstud.engine.faces import HOLE, with_down_cards
from sevenstud.engine.view import View
from sevenstud.kernels.tables import Array

SAMPLE, TRIES = 40, 300
LAST_CARD_SAMPLE = 1500

Guess = tuple[Card, ...]  # his two hole cards and his last card
Moves = list[tuple[View, Action]]  # his, each with what he saw but his own down cards


class Reading(Protocol):
    def holdings(self, view: View, moves: Moves, rng: Random) -> tuple[Array, Array]:
        """Return guesses, a row each, and their weights."""
        ...

    def folds(self, asked: View, guesses: Array, rng: Random) -> Array:
        """Return the chance that he folds with each."""
        ...


def reading_of(copy: Bot) -> Reading:
    return _ByChances(copy) if isinstance(copy, Pro) else _ByAsking(copy)


class _ByAsking:
    """Asking a bot about every holding would take seconds a move, so this keeps a sample of those
    with which the copy played as he did."""

    def __init__(self, copy: Bot) -> None:
        self._copy = copy
        self._guesses: list[Guess] = []
        self._checked: Moves = []  # the moves that the guesses explain

    def holdings(self, view: View, moves: Moves, rng: Random) -> tuple[Array, Array]:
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
        moves = [self._ask(asked, tuple([DECK[card] for card in row]), rng) for row in guesses]
        return np.array([move == Action.fold() for move in moves], float)

    def _ask(self, view: View, guess: Guess, rng: Random) -> Action:
        assert view.seat is not None
        player = view.seats[view.seat]
        cards = with_down_cards(view.street, player.board, guess)
        seats = replaced(view.seats, view.seat, replace(player, cards=cards))
        return self._copy.act(replace(view, seats=seats), rng)


class _ByChances:
    """Every pair of hole cards, weighted by the true chance of his moves. Only the last card is
    sampled."""

    def __init__(self, copy: Pro) -> None:
        self._copy = copy
        self._guesses = self._weights = np.empty(0)
        self._checked: Moves = []  # the moves that the weights allow for
        self._hole: object = None  # the viewer's, which the guesses leave out

    def holdings(self, view: View, moves: Moves, rng: Random) -> tuple[Array, Array]:
        assert view.seat is not None
        unseen = np.setdiff1d(np.arange(52), view.seen)
        earlier = [(then, move) for then, move in moves if then.street < 7]
        hole = view.seats[view.seat].cards[HOLE]
        if view.street == 3 or hole != self._hole or earlier[: len(self._checked)] != self._checked:
            self._guesses = np.array(list(combinations(unseen.tolist(), 2)))
            self._weights, self._checked, self._hole = np.ones(len(self._guesses)), [], hole
        weights = self._weights * np.isin(self._guesses, unseen).all(axis=1)
        news = earlier[len(self._checked) :]
        self._guesses, self._weights = self._narrowed(self._guesses, weights, news)
        self._checked = earlier
        if view.street < 7:
            return self._guesses, self._weights
        guesses = self._with_last_cards(unseen, np.random.default_rng(rng.getrandbits(64)))
        return self._narrowed(guesses, np.ones(len(guesses)), moves[len(earlier) :])

    def folds(self, asked: View, guesses: Array, rng: Random) -> Array:
        return chances_by_holding(self._copy, asked, guesses)[Action.fold()]

    def _narrowed(self, guesses: Array, weights: Array, moves: Moves) -> tuple[Array, Array]:
        guesses, weights = guesses[weights > 0], weights[weights > 0]
        for then, move in moves:
            chances = chances_by_holding(self._copy, then, guesses)[move]
            if chances.any():  # A sample may lack the few holdings that make this move.
                guesses, weights = guesses[chances > 0], (weights * chances)[chances > 0]
        return guesses, weights

    def _with_last_cards(self, unseen: Array, rng: np.random.Generator) -> Array:
        pairs = rng.choice(self._guesses, LAST_CARD_SAMPLE, p=self._weights / self._weights.sum())
        last = rng.choice(unseen, (LAST_CARD_SAMPLE, 1))
        return np.asarray(np.hstack([pairs, last])[(pairs != last).all(axis=1)])
