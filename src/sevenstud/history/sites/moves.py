"""What a site says that a player did, and telling that to the builder."""

from typing import NamedTuple

from sevenstud.history.sites.builder import HandBuilder
from sevenstud.history.sites.ledger import ZERO
from sevenstud.history.sites.wording import MoveKind, cards_in


class Move(NamedTuple):
    """Each part is as written, and empty where the site does not give it."""

    kind: MoveKind
    amount: str = ""
    by: str = ""  # what a raise is over the bet
    adds: str = ""  # what it adds to the player's own
    cards: str = ""
    all_in: str = ""
    side: str = ""  # says that a win is of a side pot
    late: str = ""  # says that the site made the move for him


def make_move(hand: HandBuilder, name: str, move: Move, hero: str = "") -> None:
    """A `deal` shows the writer no down cards but those of the `hero`."""
    ledger, kind, all_in = hand.ledger, move.kind, bool(move.all_in)
    amount = hand.value(move.amount) if move.amount else ZERO
    bet = ledger.bet_of(name)
    if move.late or kind == "time_out":
        hand.timed_out.add(name)
    match kind:
        case "ante":
            ledger.ante(name, amount, all_in)
        case "fold" | "muck":
            hand.move(kind, name)
            if move.cards:
                hand.peek(name, cards_in(move.cards))
        case "check":
            hand.move("stay", name)
            ledger.check(name)
        case "put_in" if not ledger.street:
            ledger.ante(name, amount, all_in)
        case "put_in" if bet + amount > ledger.price:
            hand.move("raise", name, bet + amount)
            ledger.raise_to(name, bet + amount, None, all_in, is_unnamed=True)
        case "bring_in" | "call" | "call_to" | "put_in":
            hand.move("bring_in" if kind == "bring_in" or ledger.is_unopened else "stay", name)
            ledger.call(name, amount - bet if kind == "call_to" else amount, all_in)
        case "raise":
            if move.adds and hand.value(move.adds) != amount - bet:
                ledger.contradict("the raise does not add up to its total")
            by = hand.value(move.by) if move.by else None
            hand.move("raise", name, amount)
            ledger.raise_to(name, amount, by, all_in, is_unnamed=False)
        case "deal":
            hand.deal(name, cards_in(move.cards), is_secret=name != hero)
        case "show":
            hand.show(name, cards_in(move.cards))
        case "show_dealt":
            hand.show(name, hand.held.get(name, ()))
        case "returned":
            ledger.give_back(name, amount)
        case "cash_out":
            ledger.cashed_out[name] += amount
        case "win":
            hand.deal_last_cards()
            ledger.win(name, amount, bool(move.side))
