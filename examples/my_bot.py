"""A first bot: it raises with a pair or better, and otherwise stays in while that is cheap."""

from random import Random

from sevenstud import Action, Category, View


class MyBot:
    def act(self, view: View, rng: Random) -> Action:
        options, hand = view.options, view.ranking(view.seat)
        if hand.category >= Category.PAIR and options.raise_to:
            return Action.raise_to(options.raise_to[0])
        if hand.category < Category.PAIR and options.may_fold and options.to_call > view.pot / 4:
            return Action.fold()
        return options.stay
