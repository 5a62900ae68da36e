"""What a player holds, in words: his high hand, his low or both, as the game counts them."""

from collections.abc import Iterable
from dataclasses import dataclass

from sevenstud.cards import RANKS, Card
from sevenstud.engine.variants import Half, variant_of
from sevenstud.engine.view import View, can_make
from sevenstud.lows import Low, any_low, without_pairs
from sevenstud.ranking import RANK_NAMES, Category, Ranking, kickers
from sevenstud.rules import Seat


@dataclass(frozen=True, slots=True)
class NamedHand:
    """A shown hand, read one way. `five` is empty unless it has five cards that can win."""

    name: str
    five: tuple[Card, ...]


def describe_hand(hand: Ranking, rivals: Iterable[Ranking]) -> str:
    """Name a hand, with the kickers that tell it from rivals of the same name."""
    ranks = [RANK_NAMES[rank] for rank in kickers(hand, rivals)]
    if not ranks:
        return hand.name
    return f"{hand.name}, {'-'.join(ranks)} {'kicker' if len(ranks) == 1 else 'kickers'}"


def describe_low(low: Low, rivals: Iterable[Low]) -> str:
    """Name a low, with all its ranks if a rival of the same name is better or worse."""
    is_unclear = any(rival.name == low.name and rival != low for rival in rivals)
    return _with_ranks(low) if is_unclear and low.is_made else _with_article(low)


def shown_hands(view: View) -> dict[Seat, dict[Half, NamedHand]]:
    """Name each hand of a showdown in every way that the game can be won, high first."""
    assert view.result
    seats = view.result.shown
    highs = {seat: hand for seat in seats if (hand := view.ranking(seat))}
    lows = {seat: low for seat in seats if (low := view.low(seat))}
    named: dict[Seat, dict[Half, NamedHand]] = {seat: {} for seat in seats}
    if variant_of(view.rules).counts_high:
        for seat, hand in highs.items():
            five = hand.best_five if len(hand.ranks) == 5 else ()
            named[seat]["high"] = NamedHand(describe_hand(hand, highs.values()), five)
    for seat, low in lows.items():
        five = low.best_five if low.is_made else ()
        named[seat]["low"] = NamedHand(describe_low(low, lows.values()), five)
    return named


def describe_holding(view: View, seat: Seat) -> str:
    """Say what a player has so far, to follow "You have"."""
    high, low = view.ranking(seat), view.low(seat)
    if low is None:
        return str(high)
    if variant_of(view.rules).counts_high:
        return f"{high}, and {_qualifying_low(view, low)}"
    if low.category is Category.HIGH_CARD or view.street == 7:
        return _with_ranks(low)
    draw = without_pairs(low)
    return f"{low}, and {_with_ranks(draw)}" if len(draw.ranks) > 1 else low.name


def _qualifying_low(view: View, low: Low) -> str:
    if low.is_made:
        return _with_ranks(low)
    if not can_make(view, low):
        return low.name
    draw = f": {_with_ranks(any_low(low.best_five))}" if len(low.ranks) > 1 else ""
    return f"{low} yet{draw}"


def _with_ranks(low: Low) -> str:
    return f"{_with_article(low)} ({'-'.join(RANKS[rank] for rank in low.ranks)})"


def _with_article(low: Low) -> str:
    if low.is_made and low.category is Category.HIGH_CARD:
        return f"{'an' if low.name.startswith('eight') else 'a'} {low}"
    return low.name
