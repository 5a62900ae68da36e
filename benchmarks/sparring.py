"""Simple opponents with one idea each, to check that a bot has no easy weakness."""

from random import Random

from sevenstud import Action, View
from sevenstud.bots.moves import give_up, options_of, raise_by
from sevenstud.cards import spell
from sevenstud.equity import calculate


class Raiser:
    """Always raises: by the pot in no limit."""

    def act(self, view: View, rng: Random) -> Action:
        return raise_by(view, 1)


class Shover:
    """Always makes the largest raise."""

    def act(self, view: View, rng: Random) -> Action:
        return raise_by(view, 1000)


class Naive:
    """Bets its equity against random hole cards, and calls by the pot odds."""

    edge_to_bet = 0.1  # of the way from an even share to certainty
    edge_to_call = 0.0
    size = 0.75

    def act(self, view: View, rng: Random) -> Action:
        seats = sorted(view.live, key=lambda seat: seat != view.seat)
        odds = calculate(
            [spell(view.seats[seat].cards) for seat in seats],
            dead=spell(view.dead),
            common=spell([view.common]) if view.common else "",
            trials=500,
            seed=rng.getrandbits(32),
            threads=1,
        )
        equity, even, to_call = odds.players[0].equity, 1 / len(seats), options_of(view).to_call
        if equity > even + self.edge_to_bet * (1 - even):
            return raise_by(view, self.size)
        if equity > to_call / (view.pot + to_call) + self.edge_to_call:
            return options_of(view).stay
        return give_up(view)


class Rock(Naive):
    """Bets big with very good hands, and folds too much."""

    edge_to_bet = 0.5
    edge_to_call = 0.2
    size = 1.5
