"""Hands as they are stored, each with its own rules.

One in play is its deck and its moves, so recovery needs no clock, generator or bot. A finished one
is its cards, events and result, and is never judged again.
"""

from typing import Any

from sevenstud.cards import Card, all_known, parse_cards, spell
from sevenstud.engine.actions import Action
from sevenstud.engine.deck import Deck
from sevenstud.engine.events import Dealt, Event, Moved, Returned
from sevenstud.engine.facts import Facts, facts_of, hand_of
from sevenstud.engine.hand import Hand, starting_stacks_of
from sevenstud.engine.pots import Award, Pot
from sevenstud.engine.showdown import Result
from sevenstud.rules import FixedLimit, NoLimit, Rules
from sevenstud.table.table import Deal


def write_rules(rules: Rules) -> dict[str, object]:
    limits = None
    if isinstance(rules, FixedLimit):
        limits = {
            "small_bet": rules.small_bet,
            "big_bet": rules.big_bet,
            "cap": rules.cap,
            "open_pair": rules.open_pair,
        }
    return {
        "ante": rules.ante,
        "bring_in": rules.bring_in,
        "board_tie": rules.board_tie,
        "variant": rules.variant,
        "muck": rules.muck,
        "limits": limits,
    }


def read_rules(saved: dict[str, Any]) -> Rules:
    limits = saved["limits"]
    if limits is None:
        return NoLimit(
            ante=saved["ante"],
            bring_in=saved["bring_in"],
            board_tie=saved["board_tie"],
            variant=saved["variant"],
            muck=saved["muck"],
        )
    return FixedLimit(
        ante=saved["ante"],
        bring_in=saved["bring_in"],
        board_tie=saved["board_tie"],
        variant=saved["variant"],
        muck=saved["muck"],
        small_bet=limits["small_bet"],
        big_bet=limits["big_bet"],
        cap=limits["cap"],
        open_pair=limits["open_pair"],
    )


def write_deal(deal: Deal) -> dict[str, object]:
    hand = deal.hand
    return {
        "number": deal.number,
        "players": deal.players,
        "rules": write_rules(hand.rules),
        "stacks": starting_stacks_of(hand),
        "forced": [{"event": place, "reason": reason} for place, reason in deal.forced],
        "in_play": deal.deck and _write_play(deal.deck, hand),
        "finished": hand.result and _write_facts(facts_of(hand)),
    }


def read_deal(saved: dict[str, Any]) -> Deal:
    rules, stacks = read_rules(saved["rules"]), tuple(saved["stacks"])
    if play := saved["in_play"]:
        deck = Deck(parse_cards(play["deck"]))
        hand = deck.deal(Hand.start(rules, stacks))
        for kind, to in play["moves"]:
            hand = deck.deal(hand.act(Action(kind, to)))
    else:
        deck, hand = None, hand_of(_read_facts(saved["finished"], rules, stacks))
    return Deal(
        number=saved["number"],
        players=tuple(saved["players"]),
        hand=hand,
        deck=deck,
        forced=tuple([(each["event"], each["reason"]) for each in saved["forced"]]),
    )


def _write_play(deck: Deck, hand: Hand) -> dict[str, object]:
    actions = [event.action for event in hand.events if isinstance(event, Moved)]
    return {"deck": spell(deck.cards, ""), "moves": [(each.kind, each.to) for each in actions]}


def _write_facts(facts: Facts) -> dict[str, object]:
    pots = [
        {
            "amount": pot.amount,
            "seats": pot.seats,
            "awards": [
                {"seat": award.seat, "amount": award.amount, "half": award.half}
                for award in pot.awards
            ],
        }
        for pot in facts.result.pots
    ]
    return {
        "street": facts.street,
        "cards": [spell(cards, "") for cards in facts.cards],
        "common": facts.common and repr(facts.common),
        "paid": facts.paid,
        "live": facts.live,
        "events": [_write_event(event) for event in facts.events],
        "net": facts.result.net,
        "shown": facts.result.shown,
        "pots": pots,
    }


def _read_facts(saved: dict[str, Any], rules: Rules, stacks: tuple[int, ...]) -> Facts:
    pots = [
        Pot(
            pot["amount"],
            tuple(pot["seats"]),
            tuple(
                [Award(award["seat"], award["amount"], award["half"]) for award in pot["awards"]]
            ),
        )
        for pot in saved["pots"]
    ]
    return Facts(
        rules=rules,
        starting_stacks=stacks,
        paid=tuple(saved["paid"]),
        live=tuple(saved["live"]),
        street=saved["street"],
        cards=tuple([parse_cards(cards) for cards in saved["cards"]]),
        common=_read_card(saved["common"]),
        events=tuple([_read_event(event) for event in saved["events"]]),
        result=Result(tuple(saved["net"]), tuple(saved["shown"]), tuple(pots)),
    )


def _write_event(event: Event) -> tuple[object, ...]:
    """There are many of these, so each is a list that begins with its kind."""
    if isinstance(event, Dealt):
        common = event.common and repr(event.common)
        return "dealt", event.street, event.seats, spell(event.up, ""), common
    if isinstance(event, Moved):
        return "moved", event.street, event.seat, event.kind, event.paid, event.total, event.all_in
    return "returned", event.seat, event.amount


def _read_event(saved: list[Any]) -> Event:
    match saved:
        case ["dealt", street, seats, up, common]:
            return Dealt(street, tuple(seats), parse_cards(up), _read_card(common))
        case ["moved", street, seat, kind, paid, total, all_in]:
            return Moved(street, seat, kind, paid, total, all_in)
        case ["returned", seat, amount]:
            return Returned(seat, amount)
    raise ValueError("unknown event")


def _read_card(text: str | None) -> Card | None:
    return all_known(parse_cards(text), "The common card")[0] if text else None
