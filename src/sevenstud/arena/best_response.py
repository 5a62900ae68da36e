"""Local best response (Lisý and Bowling, arXiv 1612.07547), for heads-up fixed limit.

It has a copy of its opponent, and asks it what it would do with cards that it might hold. That
gives it his true range and his true chance of folding. It then takes the move that is best if
the hand is called down afterwards. What it wins is a lower bound on what he could be made to lose.
"""

from collections.abc import Callable
from dataclasses import replace
from random import Random

import numpy as np

from sevenstud.arena.called_down import Guess, shares
from sevenstud.bots import Bot
from sevenstud.bots.moves import give_up, options_of
from sevenstud.cards import DECK
from sevenstud.engine.actions import Action
from sevenstud.engine.betting import replaced
from sevenstud.engine.events import Moved
from sevenstud.engine.faces import with_down_cards
from sevenstud.engine.hand import Hand
from sevenstud.engine.retracing import retrace
from sevenstud.engine.view import View

# The paper keeps the whole range. Asking a slow bot about all of it would take seconds a move,
# so the range here is a sample of the holdings with which the copy played as he did.
SAMPLE = 40
TRIES = 300


class BestResponse:
    def __init__(self, make_opponent: Callable[[], Bot]) -> None:
        self._copy = make_opponent()
        self._guesses: list[Guess] = []
        self._checked: list[tuple[View, Action]] = []  # the moves that the guesses explain

    def act(self, view: View, rng: Random) -> Action:
        assert view.seat is not None
        options, him = options_of(view), 1 - view.seat
        hand, his_moves = _rebuilt(view, him)
        guesses = self._range(view, his_moves, rng)
        wins = shares(view, him, guesses, rng)

        worths = {give_up(view): 0.0}
        pot = view.pot + options.to_call
        worths[options.stay] = float(wins.mean()) * pot - options.to_call
        for total in options.raise_to:
            raised = hand.act(Action.raise_to(total))
            if raised.options:
                asked, cost = raised.view(him), total - view.seats[view.seat].bet
                folds = np.array(
                    [self._ask(asked, guess, rng) == Action.fold() for guess in guesses]
                )
                called = wins * (asked.pot + raised.options.to_call) - cost
                worths[Action.raise_to(total)] = float(np.where(folds, view.pot, called).mean())
        return max(worths, key=worths.__getitem__)

    def _range(self, view: View, moves: list[tuple[View, Action]], rng: Random) -> list[Guess]:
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
        return kept or [tuple(rng.sample(unseen, 3)) for _ in range(SAMPLE)]

    def _ask(self, view: View, guess: Guess, rng: Random) -> Action:
        assert view.seat is not None
        player = view.seats[view.seat]
        cards = with_down_cards(view.street, player.board, guess)
        seats = replaced(view.seats, view.seat, replace(player, cards=cards))
        return self._copy.act(replace(view, seats=seats), rng)


def _rebuilt(view: View, him: int) -> tuple[Hand, list[tuple[View, Action]]]:
    """Play the public events again. Return the hand now, and what he saw at each of his moves."""
    moves = []
    for hand, event in retrace(view):
        if isinstance(event, Moved) and event.seat == him:
            moves.append((hand.view(him), event.action))
    return hand, moves
