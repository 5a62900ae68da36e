"""A finished hand as plain facts, which can be kept and looked at without being judged again."""

from dataclasses import dataclass, field
from operator import sub

from sevenstud.cards import Card, Cards, card_set
from sevenstud.engine.betting import between_rounds
from sevenstud.engine.dealing import Layout
from sevenstud.engine.events import Event
from sevenstud.engine.hand import Hand, cards_of
from sevenstud.engine.showdown import Result
from sevenstud.rules import Chips, Rules, Seat


@dataclass(frozen=True, slots=True, kw_only=True)
class Facts:
    rules: Rules
    starting_stacks: tuple[Chips, ...]
    paid: tuple[Chips, ...]
    live: tuple[Seat, ...]
    street: int
    cards: tuple[Cards, ...] = field(repr=False)
    common: Card | None
    events: tuple[Event, ...]
    result: Result


def facts_of(hand: Hand) -> Facts:
    assert hand.result
    return Facts(
        rules=hand.rules,
        starting_stacks=hand._starting,
        paid=tuple(map(sub, hand._starting, hand._betting.stacks)),
        live=hand.live,
        street=hand.street,
        cards=cards_of(hand),
        common=hand._layout.common,
        events=hand.events,
        result=hand.result,
    )


def hand_of(facts: Facts) -> Hand:
    dealt = [card for own in facts.cards for card in own]
    if facts.common:
        dealt.append(facts.common)
    layout = Layout(facts.cards, facts.street, facts.common, len(dealt), card_set(dealt))
    betting = between_rounds(tuple(map(sub, facts.starting_stacks, facts.paid)), facts.live)
    return Hand(
        facts.rules, facts.starting_stacks, layout, betting, facts.events, None, facts.result
    )
