"""A bot that does not look at its cards."""

from random import Random

from sevenstud.bots.moves import options_of, raise_by
from sevenstud.engine.actions import Action
from sevenstud.engine.view import View


class RandomBot:
    """Folds, stays or raises with equal chances, but does not fold when it could check."""

    def act(self, view: View, rng: Random) -> Action:
        options = options_of(view)
        moves = [options.stay]
        if options.may_fold and options.to_call:
            moves.append(Action.fold())
        if options.raise_to:
            moves.append(raise_by(view, rng.uniform(0, 2)))
        return rng.choice(moves)
