"""`likely_hands`: the range tracker's ranges, as dicts of cards."""

from sevenstud.cards import DECK, Card
from sevenstud.engine.view import View, check_is_view
from sevenstud.rules import Seat


def likely_hands(view: View) -> dict[Seat, dict[tuple[Card, ...], float]]:
    """Return each live player's possible down cards with their chances, as the pro reads him.

    A player's own down cards play no part in his own range, even where the view shows them.
    """
    # These load Numba, which the simple bots do without.
    from sevenstud.bots.pro import Pro
    from sevenstud.bots.range_tracker import RangeTracker

    check_is_view(view)
    ranges = {}
    for seat, held in RangeTracker(Pro()).ranges(view, view.live).items():
        holdings = [tuple([DECK[card] for card in row]) for row in held.cards.tolist()]
        ranges[seat] = dict(zip(holdings, held.weights.tolist(), strict=True))
    return ranges
