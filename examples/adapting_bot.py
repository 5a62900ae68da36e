"""A heads-up bot that learns. It bluffs only once it has seen that its opponent can fold."""

from collections.abc import Sequence
from random import Random

from sevenstud import Action, Category, Moved, View


class AdaptingBot:
    hands = folds = 0

    def hand_ended(self, view: View, players: Sequence[str]) -> None:
        self.hands += 1
        self.folds += view.live == (view.seat,)

    def act(self, view: View, rng: Random) -> Action:
        options, has_pair = view.options, view.ranking(view.seat).category >= Category.PAIR
        if any(isinstance(e, Moved) and e.is_raise and e.seat != view.seat for e in view.events):
            return Action.fold() if options.to_call and not has_pair else options.stay
        if options.raise_to and (has_pair or self.folds > self.hands / 10):
            return Action.raise_to(options.raise_to[0])
        return options.stay
