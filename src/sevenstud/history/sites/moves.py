"""What a site says that a player did, and telling that to the builder."""

from typing import NamedTuple

from sevenstud.history.sites.builder import HandBuilder
from sevenstud.history.sites.ledger import ZERO
from sevenstud.history.sites.wording import MoveKind, cards_in


class Move(NamedTuple):
    """Amounts and cards are as written, and empty where the site does not give them."""

    kind: MoveKind
    amount: str = ""
    by: str = ""  # what a raise is over the bet
    adds: str = ""  # what it adds to the player's own
    cards: str = ""
    all_in: bool = False
    side: bool = False  # A win is of a side pot.
    late: bool = False  # The site made the move for him.


def make_move(hand: HandBuilder, name: str, move: Move, hero: str = "") -> None:
    """A `deal` shows the writer no down cards but those of the `hero`."""
    ledger, kind, all_in = hand.ledger, move.kind, move.all_in
    amount = hand.value(move.amount) if move.amount else ZERO
    if move.late or kind == "time_out":
        hand.time_out(name)
    match kind:
        case "ante":
            ledger.ante(name, amount, all_in)
        case "fold" | "muck":
            hand.give_up(kind, name)
            if move.cards:
                hand.peek(name, cards_in(move.cards))
        case "check":
            hand.check(name)
        case "bring_in" | "call":
            hand.call(name, amount, all_in, opens=kind == "bring_in")
        case "call_to":
            hand.call(name, amount - ledger.bet_of(name), all_in)
        case "raise":
            if move.adds and hand.value(move.adds) != amount - ledger.bet_of(name):
                ledger.contradict("the raise does not add up to its total")
            hand.raise_to(name, amount, all_in, hand.value(move.by) if move.by else None)
        case "put_in":
            hand.put_in(name, amount, all_in)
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
            ledger.win(name, amount, move.side)
