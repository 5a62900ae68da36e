"""Hands written the way a player would tell them."""

import re

from sevenstud import Action, FixedLimit, Hand, Moved, NoLimit, parse_cards

NAMES = ("Ada", "Ben", "Noa", "Eli", "Gal", "Ivy", "Max", "Tal")
ADA, BEN, NOA, ELI = range(4)
LIMIT = FixedLimit(small_bet=20, big_bet=40)
NO_LIMIT = NoLimit(ante=5)
# Ada brings in, opens every later street and has the best hand. Ben has the second best.
USUAL_CARDS = (
    "Ac Ad 2c 9h 9s 4d 7h",
    "Kc Kd 3c 8h 8s 5d 7s",
    "Qc Qd 4c 6h 6s Jd 2h",
    "Jc Jh 5c 3h Th 2d 4s",
)
LIMPED = "Ada brings in, Ben calls, Noa calls,"
# Three equal straights share 50 chips. Ben has the highest card, and Noa the next.
THREE_WAY_SPLIT = """
    third    Ada [2c 3d] 5c    Ben [2d As] 5d    Noa [2h Kc] 5h    Eli [?? ??] Qs
             Ada brings in, Ben calls, Noa calls, Eli folds
    fourth   Ada 6d            Ben 6h            Noa 6s
    fifth    Ada 7h            Ben 7s            Noa 7c
    sixth    Ada 8s            Ben 8c            Noa 8d
    seventh  Ada 9c            Ben 9d            Noa 9h
             checked down
"""
_STREET = re.compile(r"^\s*(?:third|fourth|fifth|sixth|seventh)\s(.*)", re.MULTILINE)
_NAME = re.compile("|".join(NAMES))
_VERBS = {
    "folds": "fold",
    "checks": "check",
    "calls": "call",
    "brings in": "bring_in",
    "completes to": "complete",
    "bets": "bet",
    "raises to": "raise",
}


def limit(**house_rules):
    return FixedLimit(**{"small_bet": 20, "big_bet": 40} | house_rules)


def play(rules, story="", stacks=None):
    """Play a story as far as it goes. Without street lines, the usual cards are dealt."""
    cards = {}
    for line in _STREET.findall(story):
        for name, dealt in zip(_NAME.findall(line), _NAME.split(line)[1:], strict=True):
            cards.setdefault(NAMES.index(name), []).extend(parse_cards(dealt))
    stacks = stacks or [500] * (len(cards) or 3)
    cards = cards or {seat: list(parse_cards(text)) for seat, text in enumerate(USUAL_CARDS)}
    hand = _deal(Hand.start(rules, stacks), cards)
    for move in filter(None, map(str.strip, re.split(r"[,\n]", _STREET.sub("", story)))):
        if move == "checked down":
            while hand.options:
                hand = _deal(hand.act(Action.check()), cards)
        else:
            hand = _deal(_move(hand, move), cards)
    return hand


def _deal(hand, cards):
    while hand.cards_due and all(cards[seat] for seat in hand.live):
        each = hand.cards_due // len(hand.live)
        hand = hand.deal([cards[seat].pop(0) for _ in range(each) for seat in hand.live])
    return hand


def _move(hand, words):
    name, verb, total = re.fullmatch(r"(\w+) (\D+?)(?: (\d+))?", words).groups()
    assert hand.to_act == NAMES.index(name), f"{words}, but the turn is seat {hand.to_act}'s"
    hand = hand.act(Action.raise_to(int(total)) if total else Action(_VERBS[verb]))
    told = [event for event in hand.events if isinstance(event, Moved)][-1]
    assert told.kind == _VERBS[verb], f"{words}, but the engine calls it a {told.kind}"
    return hand


def turn(hand):
    """Who is to act, what staying costs him, and what he may raise to."""
    return hand.to_act, hand.options.to_call, hand.options.raise_to


def between(least, most):
    return range(least, most + 1)
