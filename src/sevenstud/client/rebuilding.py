"""From a hand as the server tells it back to the engine's `View`, by playing it again."""

from dataclasses import replace

from sevenstud.cards import Cards, parse_cards
from sevenstud.engine.actions import Action
from sevenstud.engine.dealing import in_deck_order
from sevenstud.engine.faces import board_on, dealt_on
from sevenstud.engine.hand import Hand, cards_of
from sevenstud.engine.pots import Award, Pot
from sevenstud.engine.recorded import deal_unseen_boards, deal_unseen_doors
from sevenstud.engine.showdown import Result
from sevenstud.engine.view import View
from sevenstud.wire.stakes import rules_of
from sevenstud.wire.views import HandModel, MoveEvent, StreetEvent, TableView


def view_of(table: TableView, sent: HandModel) -> View:
    """The caller's view of a hand of his, which must have all of its events."""
    assert table.you is not None
    rules = replace(rules_of(sent.stakes or table.settings), variant=sent.variant)
    ids = [each.player for each in sent.players]
    cards = [_cards_seen(sent, who, table.you) for who in ids]
    hand = Hand.start(rules, [each.starting_stack for each in sent.players])
    for place, event in enumerate(sent.events):
        if isinstance(event, MoveEvent):
            kind = "raise" if event.kind in ("complete", "bet") else event.kind
            hand = hand.act(Action(kind, event.amount if kind == "raise" else None))
        elif isinstance(event, StreetEvent):
            new = in_deck_order([dealt_on(event.street, cards[seat]) for seat in hand.live])
            deck = parse_cards(event.common) if event.common else new
            # The host may hide the up cards of those who have folded since.
            if not all(board_on(3, cards[seat]) for seat in hand.live):
                first = next(e.player for e in sent.events[place:] if isinstance(e, MoveEvent))
                deal = deal_unseen_doors if event.street == 3 else deal_unseen_boards
                hand = deal(hand, deck, ids.index(first))
            else:
                hand = hand.deal(deck)
    view = hand.view(ids.index(table.you))
    if not sent.over:
        return view
    result = _result(sent, ids)  # The engine cannot work it out where a hand was mucked.
    seats = [
        replace(each, stack=view.starting_stacks[seat] + result.net[seat], cards=held)
        for seat, (each, held) in enumerate(zip(view.seats, cards_of(hand), strict=True))
    ]
    return replace(view, seats=tuple(seats), result=result)


def _cards_seen(sent: HandModel, who: int, you: int) -> Cards:
    """With None for those that were hidden or never dealt."""
    shown = {each.player: each.cards for each in sent.showdown} | {you: sent.own_cards}
    streets = [event for event in sent.events if isinstance(event, StreetEvent)]
    board = [each.card for street in streets for each in street.cards if each.player == who]
    return parse_cards(" ".join(shown.get(who, ["??", "??", *board]))) + (None,) * 5


def _result(sent: HandModel, ids: list[int]) -> Result:
    pots = []
    for pot in sent.pots:
        awards = [Award(ids.index(each.player), each.amount, each.half) for each in pot.awards]
        pots.append(Pot(pot.amount, tuple(map(ids.index, pot.players)), tuple(awards)))
    net = tuple([each.net or 0 for each in sent.players])
    return Result(net, tuple(map(ids.index, sent.shown)), tuple(pots))
