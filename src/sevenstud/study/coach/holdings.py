"""A range in the players' words: how often it is each kind of hand, as it stands now."""

from collections import Counter
from functools import partial

import numpy as np

from sevenstud.cards import DECK, RANKS
from sevenstud.encoding.holdings import WeightedHoldings
from sevenstud.engine.variants import Half, Hold, Way, variant_of
from sevenstud.engine.view import View, showing
from sevenstud.lows import EIGHT, NINE, SIX, low_rank
from sevenstud.ranking import TEN, Category, strength
from sevenstud.rules import Seat
from sevenstud.study.coach.advice import LikelyHands, Spread
from sevenstud.study.coach.certainties import beats, own_cards

# Best first. Each is at least as good as all that follow it.
HIGH_KINDS = (
    *("full_house", "flush", "straight", "three_of_a_kind", "two_pair"),
    *("big_pair", "small_pair", "flush_draw", "no_pair"),
)
LOW_KINDS = ("six", "seven", "eight", "nine", "ten", "four_low", "three_low", "no_low")
KINDS: dict[Half, tuple[str, ...]] = {"high": HIGH_KINDS, "low": LOW_KINDS}
_LISTED = 4


def likely_hands_of(view: View, seat: Seat, held: WeightedHoldings) -> LikelyHands:
    variant, up, own = variant_of(view.rules), showing(view, seat), own_cards(view)
    rows, groups = held.alike(up)
    hands = [(*up, *[DECK[card] for card in cards]) for cards in held.cards[rows].tolist()]
    weights = np.bincount(groups, held.weights).tolist()
    low_kind = partial(_low_kind, is_hilo=variant.has_halves)

    def spread(way: Way) -> Spread:
        kind_of = _high_kind if way.half == "high" else low_kind
        shares: dict[str, float] = dict.fromkeys(KINDS[way.half], 0.0)
        own_kind, ahead = kind_of(own), 0.0
        for hand, weight in zip(hands, weights, strict=True):
            kind = kind_of(hand)
            shares[kind] += weight
            if kind == own_kind and beats(way, hand, own):
                ahead += weight
        ahead += sum([shares[kind] for kind in kinds_above(way.half, own_kind)])
        kinds = {kind: share for kind, share in shares.items() if share}
        return Spread(kinds=kinds, own_kind=own_kind, ahead=ahead)

    spreads = {way.half: spread(way) for way in variant.ways}
    return LikelyHands(seat=seat, spreads=spreads, likeliest=_likeliest(held))


def kinds_above(half: Half, kind: str) -> tuple[str, ...]:
    return KINDS[half][: KINDS[half].index(kind)]


def _high_kind(hand: Hold) -> str:
    category, ranks = strength(hand)
    if category is Category.PAIR:
        return "big_pair" if ranks[0] >= TEN else "small_pair"
    if category is Category.HIGH_CARD:
        suited = max(Counter([card.suit for card in hand]).values())
        return "flush_draw" if len(hand) < 7 and suited >= min(len(hand), 4) else "no_pair"
    return min(category, Category.FULL_HOUSE).name.lower()


def _low_kind(hand: Hold, *, is_hilo: bool) -> str:
    # In razz, while cards are to come, a made ten is worth less than a good draw.
    worst = EIGHT if is_hilo else NINE + (len(hand) == 7)
    ranks = sorted(set(map(low_rank, hand)))
    if len(ranks) >= 5 and ranks[4] <= worst:
        return LOW_KINDS[max(ranks[4] - SIX, 0)]
    lows = sum([rank <= EIGHT for rank in ranks])
    if lows < 3 or lows + 7 - len(hand) < 5:
        return "no_low"
    return "four_low" if lows == 4 else "three_low"


def _likeliest(held: WeightedHoldings) -> dict[str, float]:
    lower, higher = (held.cards[:, :2] >> 2).T
    shares = np.bincount(13 * higher + lower, held.weights)
    pairs = np.argsort(-shares, kind="stable")[:_LISTED].tolist()
    return {RANKS[pair // 13] + RANKS[pair % 13]: float(shares[pair]) for pair in pairs}
