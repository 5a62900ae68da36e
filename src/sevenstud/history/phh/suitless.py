"""Deals in PHH that give a card's rank alone, as `K?`."""

import re
from itertools import islice
from typing import Any

from sevenstud.cards import Card, spell
from sevenstud.engine.variants import VARIANTS
from sevenstud.history.suits import NO_SUIT, Remembered, parse_remembered, stand_ins, with_stand_ins
from sevenstud.rules import MAX_PLAYERS, VariantName

_DEAL = re.compile(r"\s*d\s+dh\s+p([1-8])\s+([^#]*)", re.IGNORECASE)
_OPENING = re.compile(r"\s*p([1-8])\s+(?:pb|cbr)", re.IGNORECASE)


def with_suits(actions: list[Any], variant: VariantName) -> tuple[list[Any], list[Card]]:
    """Return the actions with a stand-in for each such card, and those stand-ins."""
    texts = [each if isinstance(each, str) else "" for each in actions]
    if not NO_SUIT.search(" ".join(texts)):
        return actions, []
    deals = {n: deal for n, text in enumerate(texts) if (deal := _DEAL.match(text))}
    dealt = {n: parse_remembered(deal[2]) for n, deal in deals.items()}
    hands: list[Remembered] = [()] * MAX_PLAYERS
    for n, deal in deals.items():
        hands[int(deal[1]) - 1] += dealt[n]
    first = next((int(move[1]) - 1 for move in map(_OPENING.match, texts) if move), None)
    whole = with_stand_ins(hands, VARIANTS[variant], first)

    left, mended = list(map(iter, whole)), list(actions)
    for n, deal in deals.items():
        cards = spell(islice(left[int(deal[1]) - 1], len(dealt[n])), "")
        mended[n] = texts[n][: deal.start(2)] + cards + texts[n][deal.end(2) :]
    return mended, stand_ins(hands, whole)
