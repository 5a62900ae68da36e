"""Simple opponents with one idea each, to check that a bot has no easy weakness."""

from random import Random

from sevenstud import Action, Moved, View
from sevenstud.bots.moves import give_up, options_of, raise_by
from sevenstud.bots.rookie import Rookie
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


class Stabber:
    """Bets whenever nobody has, with any cards. Facing a bet, it plays as the rookie does."""

    def act(self, view: View, rng: Random) -> Action:
        return Rookie().act(view, rng) if _raisers(view, view.street) else raise_by(view, 0.75)


class Bluffer:
    """A rookie who also bets or raises whenever his newest up card looks dangerous."""

    def act(self, view: View, rng: Random) -> Action:
        assert view.seat is not None
        *earlier, newest = view.seats[view.seat].board
        is_ace, is_low = newest.rank == 12, newest.rank <= 4
        pairs = any(card.rank == newest.rank for card in earlier)
        if view.rules.variant == "razz":
            is_scary = (is_ace or is_low) and not pairs
        else:
            is_suited = sum(card.suit == newest.suit for card in earlier) >= 2
            is_scary = is_ace or newest.rank == 11 or pairs or is_suited
        if is_scary and view.seat not in _raisers(view, view.street):
            return raise_by(view, 1)
        return Rookie().act(view, rng)


class Trapper:
    """Checks and calls with the hands that a rookie bets, and raises only from fifth street on,
    once someone else has bet. On the end it bets them."""

    def act(self, view: View, rng: Random) -> Action:
        wanted = Rookie().act(view, rng)
        if wanted.to is None:
            return wanted
        springs = view.street == 7 or (view.street >= 5 and _raisers(view, view.street))
        return raise_by(view, 1) if springs else options_of(view).stay


def _raisers(view: View, street: int) -> list[int]:
    moves = [event for event in view.events if isinstance(event, Moved) and event.street == street]
    return [move.seat for move in moves if move.is_raise]
