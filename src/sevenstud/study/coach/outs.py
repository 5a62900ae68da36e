"""The player's equity, and his outs: the next cards that would raise it by much."""

from collections import Counter, defaultdict

import numpy as np

from sevenstud.cards import CODES, DECK, Card, card_set, known
from sevenstud.engine.variants import variant_of
from sevenstud.engine.view import View
from sevenstud.kernels.arrays import Array
from sevenstud.kernels.simulator.planned import run_out, try_cards
from sevenstud.kernels.simulator.state import pick
from sevenstud.study.coach.advice import Outs
from sevenstud.study.coach.deals import Deals

# An out lifts his equity by this much or more, and to this much or more.
LIFT, REACH = 0.1, 0.4
_FEWEST_DEALS = 200  # to judge a card by


def showdown_shares(view: View, deals: Deals) -> tuple[Array, Outs | None]:
    """Return his share in each deal if nobody folds, and his outs if he is drawing.

    On third street no one card settles much, so outs are not counted there.
    """
    assert view.seat is not None
    states, shares = pick(deals.states, np.arange(len(deals.states))), np.empty(len(deals.states))
    run_out(states, deals.plans, view.seat, shares)
    equity = float(shares.mean())
    if view.street in (3, 7) or equity >= 0.5:
        return shares, None
    sums, counts = np.zeros(52), np.zeros(52)
    try_cards(states, view.seat, view.street, card_set(view.seen), sums, counts)
    outs = []
    for cards in _interchangeable(view):
        # An opponent's likely hole card is seldom tried, and so is any card at a full table.
        if (tried := counts[cards].sum()) < _FEWEST_DEALS:
            return shares, None
        if sums[cards].sum() / tried >= max(equity + LIFT, REACH):
            outs += cards
    seen = set(view.seen)
    outs.sort(reverse=True)
    live = [CODES[card] for card in outs if card not in seen]
    dead = [CODES[card] for card in outs if card in seen]
    return shares, Outs(live, dead)


def _interchangeable(view: View) -> list[list[Card]]:
    """Group the cards that do the same for him, so that luck cannot part one seven from another."""
    assert view.seat is not None
    own, has_flushes = known(view.seats[view.seat].cards), variant_of(view.rules).counts_high
    suited = Counter([card.suit for card in own])
    groups = defaultdict(list)
    for card in DECK:
        if card not in own:
            may_flush = has_flushes and suited[card.suit] >= max(3, view.street - 2)
            groups[card.rank, card.suit if may_flush else None].append(card)
    return list(groups.values())
