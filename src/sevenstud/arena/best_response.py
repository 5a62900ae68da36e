"""Local best response (Lisý and Bowling, arXiv 1612.07547), for heads-up fixed limit.

It has a copy of its opponent, and asks it what it would do with cards that it might hold. That
gives it his true range and his true chance of folding. It then takes the move that is best if
the hand is called down afterwards. What it wins is a lower bound on what he could be made to lose:
it looks only one move ahead, mostly over a sample of holdings, and the copy is never told how a
hand ended.
"""

from random import Random

import numpy as np

from sevenstud.arena.called_down import shares
from sevenstud.arena.opponent_copy import CopyOfThePro, CopyToAsk
from sevenstud.bots import Bot
from sevenstud.bots.moves import give_up, options_of
from sevenstud.bots.pro import Pro
from sevenstud.engine.actions import Action
from sevenstud.engine.retracing import retrace
from sevenstud.engine.view import View


class BestResponse:
    def __init__(self, copy: Bot) -> None:
        self._copy = CopyOfThePro(copy) if isinstance(copy, Pro) else CopyToAsk(copy)

    def act(self, view: View, rng: Random) -> Action:
        assert view.seat is not None
        options, him = options_of(view), 1 - view.seat
        *_, (hand, _) = retrace(view)
        guesses, weights = self._copy.holdings(view, him, rng)
        wins = shares(view, him, guesses, rng)

        worths = {give_up(view): 0.0}
        pot = view.pot + options.to_call
        worths[options.stay] = np.average(wins, weights=weights) * pot - options.to_call
        for total in options.raise_to:
            raised = hand.act(Action.raise_to(total))
            if raised.options:
                asked, cost = raised.view(him), total - view.seats[view.seat].bet
                folds = self._copy.folds(asked, guesses, rng)
                called = wins * (asked.pot + raised.options.to_call) - cost
                outcomes = folds * view.pot + (1 - folds) * called
                worths[Action.raise_to(total)] = np.average(outcomes, weights=weights)
        return max(worths, key=worths.__getitem__)
