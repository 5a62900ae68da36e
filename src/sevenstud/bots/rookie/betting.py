"""From the share of the pot that the rookie expects to a bet, a call or a fold."""

from sevenstud.bots.moves import give_up, raise_by
from sevenstud.bots.rookie.situation import Situation
from sevenstud.engine.actions import Action

# The rough share at which it bets against one opponent, and at which it raises his bet.
BET_FROM = 0.55
RAISE_FROM = 0.72
BET_SIZE = 0.6  # of the pot
# Calling early also means paying on the streets to come, so each of them adds to the price.
STREET_COST = 0.02


def with_respect(chance: float, now: Situation) -> float:
    """Each raise after the first bet, and a bet bigger than the pot, means a better hand."""
    overbet = now.options.to_call > now.view.pot - now.options.to_call
    return float(chance ** (1 + 0.5 * max(0, now.raises - 1) + 0.5 * overbet))


def is_worth_a_bet(share: float, now: Situation, callers: int = 1) -> bool:
    """Whether to bet or raise. The more who may call, the smaller the share that gains by it."""
    needed = RAISE_FROM if now.raises else BET_FROM
    if callers > 1:
        # As far from an even share towards the whole pot as it has to be heads-up.
        even = 1 / (callers + 1)
        needed = even + (1 - even) * (2 * needed - 1)
    return share >= needed


def bet(now: Situation) -> Action:
    return raise_by(now.view, BET_SIZE)


def call_or_fold(share: float, price: float, now: Situation) -> Action:
    return now.options.stay if share >= price + STREET_COST * now.to_come else give_up(now.view)


def price_of_a_call(now: Situation) -> float:
    """The share at which a call breaks even. Chips that it cannot match are not its to win."""
    view, cost = now.view, now.options.to_call
    assert view.seat is not None
    stake = view.seats[view.seat].paid + cost
    return cost / (cost + sum(min(seat.paid, stake) for seat in view.seats)) if cost else 0.0


def play_for(share: float, now: Situation, callers: int = 1) -> Action:
    if is_worth_a_bet(share, now, callers):
        return bet(now)
    return call_or_fold(share, price_of_a_call(now), now)
