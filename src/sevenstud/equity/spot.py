"""A question about odds, checked and made ready for the kernels."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from math import perm

import numpy as np

from sevenstud.cards import RANKS, SUIT_SYMBOLS, SUITS, Card, Cards, card_set, known, parse_cards
from sevenstud.engine.dealing import left_for_seventh, runs_short
from sevenstud.engine.faces import HOLE
from sevenstud.engine.variants import Variant
from sevenstud.equity.range_syntax import parse_range
from sevenstud.equity.ranges import Range
from sevenstud.equity.sampling import Progress
from sevenstud.errors import StudError, quote
from sevenstud.kernels.holdings import Holdings
from sevenstud.kernels.lookups import BIT, KEY, key_and_mask
from sevenstud.rules import MAX_PLAYERS, MIN_PLAYERS

_CARD = re.compile(rf"(10|[{RANKS}])([{SUITS}{SUIT_SYMBOLS}♧♢♡♤])?", re.IGNORECASE | re.ASCII)


@dataclass(frozen=True, slots=True)
class Spot:
    players: list[Holdings]
    counts: list[int]  # of the holdings in each range
    dead: int  # a mask, with the common card if it is known
    needs_common: bool
    common: tuple[Card, ...]  # the common card, if it is known


def read_spot(
    hands: Sequence[str], dead: str, common: str, variant: Variant, progress: Progress
) -> Spot:
    if isinstance(hands, str) or not all(isinstance(text, str) for text in (*hands, dead, common)):
        raise StudError("bad_card", "Give a list of hands. Hands and dead cards are strings.")
    if not MIN_PLAYERS <= len(hands) <= MAX_PLAYERS:
        message = f"Odds take {MIN_PLAYERS} to {MAX_PLAYERS} hands, not {len(hands)}."
        raise StudError("player_count", message)
    if not variant.counts_high:
        common = _with_suits(common, [dead, *hands])
        dead = _with_suits(dead, [common, *hands])
    gone, shared = parse_cards(dead), known(parse_cards(common))
    if len(shared) > 1:
        raise StudError("card_count", "There is only one common card.")
    plain = [_plain_hand(text) for text in hands]
    card_set([*gone, *shared, *(card for cards in plain for card in cards or ())])
    choices = [
        None if cards else parse_range(text, variant)
        for text, cards in zip(hands, plain, strict=True)
    ]
    ranges = [
        Range(each, frozenset(known(gone)), progress, variant) if each else None for each in choices
    ]

    if left_for_seventh(len(hands), len(gone)) < 1:
        raise StudError("short_deck", "Too many cards are dead for these players to finish.")
    has_common = bool(common.strip()) or runs_short(len(hands), len(gone))
    most = 6 if has_common else 7
    players = []
    for text, cards, spread in zip(hands, plain, ranges, strict=True):
        if (spread.width if spread else len(cards or ())) > most:
            why = " and the common card" if has_common else ""
            raise StudError(
                "card_count", f"{quote(text)} is too long: a hand is {most} cards{why}."
            )
        listed = spread.cards if spread else np.array([known(cards or ())], int)
        weights = spread.weights if spread else np.ones(1)
        keys, masks = KEY[listed].sum(axis=1), BIT[listed].sum(axis=1)
        players.append(Holdings(keys, masks, weights, most - listed.shape[1]))

    dead_mask = key_and_mask(known(gone) + shared)[1]
    players = _without_clashes(players, dead_mask, hands, ranges)
    seen = dead_mask + sum(player.certain for player in players)
    counts = []
    for player, cards, spread in zip(players, plain, ranges, strict=True):
        unseen = 52 - (seen | int(player.masks[0])).bit_count()
        ways = spread.ways_to_fill(unseen) if spread else _ways_to_fill(cards or (), unseen)
        counts.append(len(player.keys) * ways)
    return Spot(players, counts, dead_mask, has_common and not shared, shared)


def _with_suits(text: str, others: Sequence[str]) -> str:
    """Razz players name cards by rank alone. Give each such one a suit that is named nowhere."""
    typed = [card[0] for each in (text, *others) for card in _CARD.finditer(each) if card[2]]
    named = {parse_cards(card) for card in set(typed)}

    def suited(card: re.Match[str]) -> str:
        if card[2]:
            return card[0]
        for spelling in [card[1] + suit for suit in SUITS]:
            if parse_cards(spelling) not in named:
                named.add(parse_cards(spelling))
                return spelling
        message = f"All four cards of the rank {card[1].upper()} are named already."
        raise StudError("duplicate_card", message)

    return _CARD.sub(suited, text)


def _plain_hand(text: str) -> Cards | None:
    """Return the cards of a hand that is not a range. `AsAh,KsKh` and `[As,Ks]` are ranges."""
    try:
        if "," in text and ("[" in text or any(len(parse_cards(p)) > 1 for p in text.split(","))):
            return None
        return parse_cards(text) or None
    except StudError as error:
        if error.code == "bad_card":
            return None
        raise


def _ways_to_fill(cards: Cards, unseen: int) -> int:
    ways = perm(unseen, cards.count(None))
    return ways // 2 if cards[HOLE] == (None, None) else ways


def _without_clashes(
    players: list[Holdings], dead: int, hands: Sequence[str], ranges: Sequence[Range | None]
) -> list[Holdings]:
    """Drop the holdings that need a card which is certainly elsewhere, until no more go."""
    # Ranges go first, so that the one which is empty gets the blame and not a known hand.
    order = sorted(range(len(players)), key=lambda seat: ranges[seat] is None)
    players = list(players)
    while True:
        before = _holdings_in_all(players)
        for seat in order:
            elsewhere = dead
            for other in players[:seat] + players[seat + 1 :]:
                elsewhere |= other.certain if len(other.keys) else 0
            players[seat] = players[seat].without(elsewhere)
            if not len(players[seat].keys):
                message = f"No hand fits {quote(hands[seat])}, given the other cards."
                raise StudError("empty_range", message)
        if _holdings_in_all(players) == before:
            return players


def _holdings_in_all(players: list[Holdings]) -> int:
    return sum(len(player.keys) for player in players)
