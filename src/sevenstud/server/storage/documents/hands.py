"""Hands as they are stored, each with its own rules.

One in play is its deck and its moves, so recovery needs no clock, generator or bot. A finished one
is its cards, events and result, and is never judged again.
"""

from typing import Any

from msgspec import Struct

from sevenstud.cards import Card, all_known, parse_cards, spell
from sevenstud.engine.actions import Action, ActionKind
from sevenstud.engine.deck import Deck
from sevenstud.engine.events import Dealt, Event, Moved, MoveKind, Returned
from sevenstud.engine.finished import Facts, facts_of, hand_of
from sevenstud.engine.hand import Hand, starting_stacks_of
from sevenstud.engine.pots import Award, Pot
from sevenstud.engine.showdown import Result
from sevenstud.rules import FIXED_LIMIT_ONLY, Limit, Rules, rules_from_dict, rules_to_dict
from sevenstud.server.copying import copy_as
from sevenstud.table.table import Deal, Reason

# The fields of `Rules`, whose names are public. Those of fixed limit alone are under `limits`.
SavedRules = dict[str, Any]


class SavedDealt(Struct, array_like=True, tag="dealt"):
    street: int
    seats: tuple[int, ...]
    up: str
    common: str | None


class SavedMoved(Struct, array_like=True, tag="moved"):
    street: int
    seat: int
    kind: MoveKind
    paid: int
    total: int
    all_in: bool


class SavedReturned(Struct, array_like=True, tag="returned"):
    seat: int
    amount: int


SavedEvent = SavedDealt | SavedMoved | SavedReturned


class SavedAward(Struct):
    seat: int
    amount: int
    half: str


class SavedPot(Struct):
    amount: int
    seats: tuple[int, ...]
    awards: list[SavedAward]


class SavedFinish(Struct):
    street: int
    cards: list[str]
    common: str | None
    paid: tuple[int, ...]
    live: tuple[int, ...]
    events: list[SavedEvent]
    net: tuple[int, ...]
    shown: tuple[int, ...]
    pots: list[SavedPot]


class SavedPlay(Struct):
    deck: str
    moves: list[tuple[ActionKind, int | None]]


class SavedForcedMove(Struct):
    event: int
    reason: Reason


class SavedHand(Struct):
    number: int
    players: tuple[int, ...]
    rules: SavedRules
    stacks: tuple[int, ...]
    forced: list[SavedForcedMove]
    in_play: SavedPlay | None
    finished: SavedFinish | None


def save_rules(rules: Rules) -> SavedRules:
    values = rules_to_dict(rules)
    limits = {name: values.pop(name) for name in FIXED_LIMIT_ONLY}
    return values | {"limits": None if rules.limit.no_limit else limits}


def load_rules(saved: SavedRules) -> Rules:
    values = dict(saved)
    limits = values.pop("limits")
    return rules_from_dict(Limit.of(no_limit=limits is None), values | (limits or {}))


def save_hand(deal: Deal) -> SavedHand:
    hand = deal.hand
    return SavedHand(
        number=deal.number,
        players=deal.players,
        rules=save_rules(hand.rules),
        stacks=starting_stacks_of(hand),
        forced=[SavedForcedMove(*each) for each in deal.forced],
        in_play=_save_play(deal.deck, hand) if deal.deck else None,
        finished=_save_finish(facts_of(hand)) if hand.result else None,
    )


def load_hand(saved: SavedHand) -> Deal:
    rules, deck = load_rules(saved.rules), None
    if saved.in_play:
        deck = Deck(parse_cards(saved.in_play.deck))
        hand = deck.deal(Hand.start(rules, saved.stacks))
        for kind, to in saved.in_play.moves:
            hand = deck.deal(hand.act(Action(kind, to)))
    elif saved.finished:
        hand = hand_of(_load_finish(saved.finished, rules, saved.stacks))
    else:
        raise ValueError("a hand is neither in play nor finished")
    forced = tuple([(each.event, each.reason) for each in saved.forced])
    return copy_as(Deal, saved, hand=hand, deck=deck, forced=forced)


def _save_play(deck: Deck, hand: Hand) -> SavedPlay:
    actions = [event.action for event in hand.events if isinstance(event, Moved)]
    return SavedPlay(spell(deck.cards, ""), [(each.kind, each.to) for each in actions])


def _save_finish(facts: Facts) -> SavedFinish:
    pots = [
        SavedPot(pot.amount, pot.seats, [copy_as(SavedAward, award) for award in pot.awards])
        for pot in facts.result.pots
    ]
    return copy_as(
        SavedFinish,
        facts,
        cards=[spell(cards, "") for cards in facts.cards],
        common=facts.common and repr(facts.common),
        events=list(map(_save_event, facts.events)),
        net=facts.result.net,
        shown=facts.result.shown,
        pots=pots,
    )


def _load_finish(saved: SavedFinish, rules: Rules, stacks: tuple[int, ...]) -> Facts:
    pots = [
        Pot(pot.amount, pot.seats, tuple([copy_as(Award, award) for award in pot.awards]))
        for pot in saved.pots
    ]
    return copy_as(
        Facts,
        saved,
        rules=rules,
        starting_stacks=stacks,
        cards=tuple(map(parse_cards, saved.cards)),
        common=_load_card(saved.common),
        events=tuple(map(_load_event, saved.events)),
        result=Result(saved.net, saved.shown, tuple(pots)),
    )


def _save_event(event: Event) -> SavedEvent:
    if isinstance(event, Dealt):
        common = repr(event.common) if event.common else None
        return SavedDealt(event.street, event.seats, spell(event.up, ""), common)
    return copy_as(SavedMoved, event) if isinstance(event, Moved) else copy_as(SavedReturned, event)


def _load_event(saved: SavedEvent) -> Event:
    if isinstance(saved, SavedDealt):
        return Dealt(saved.street, saved.seats, parse_cards(saved.up), _load_card(saved.common))
    return copy_as(Moved, saved) if isinstance(saved, SavedMoved) else copy_as(Returned, saved)


def _load_card(text: str | None) -> Card | None:
    return all_known(parse_cards(text), "The common card")[0] if text else None
