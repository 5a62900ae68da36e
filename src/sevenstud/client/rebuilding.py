"""From a hand as the server tells it back to the engine's `View`, which a bot plays from.

The engine cannot play it again, as hidden cards may have decided a turn, a bet's size or a pot.
"""

from dataclasses import replace

from sevenstud.cards import Cards, parse_cards
from sevenstud.engine.actions import Options
from sevenstud.engine.events import Dealt, Event, Moved, Returned
from sevenstud.engine.hand import Hand
from sevenstud.engine.pots import Award, Pot
from sevenstud.engine.showdown import Result
from sevenstud.engine.view import SeatView, View
from sevenstud.wire.stakes import rules_of
from sevenstud.wire.views import HandModel, ReturnEvent, StreetEvent, TableView


def view_of(table: TableView, sent: HandModel) -> View:
    """The caller's view at his turn, or of a finished hand. It takes all of the events."""
    assert table.you is not None
    rules = replace(rules_of(sent.stakes or table.settings), variant=sent.variant)
    ids = [each.player for each in sent.players]
    start = Hand.start(rules, [each.starting_stack for each in sent.players])
    cards = [_cards_seen(sent, who, table.you) for who in ids]
    common = parse_cards(sent.common)[0] if sent.common else None
    left, live = list(start.stacks), list(start.live)
    held: dict[int, Cards] = {}
    events: list[Event] = []
    for event in sent.events:
        if isinstance(event, StreetEvent):
            street, bets = event.street, [0] * len(ids)
            held |= {seat: cards[seat][:street] for seat in live if not event.common}
            up = tuple([held[seat][-1] for seat in live if street < 7])
            events.append(Dealt(street, tuple(live), up, common if event.common else None))
            continue
        seat = ids.index(event.player)
        if isinstance(event, ReturnEvent):
            left[seat] += event.amount
            events.append(Returned(seat, event.amount))
            continue
        is_a_total = event.kind in ("complete", "bet", "raise")
        paid = event.amount - bets[seat] if is_a_total else event.amount
        bets[seat] += paid
        left[seat] -= paid
        if event.kind == "fold":
            live.remove(seat)
        events.append(Moved(street, seat, event.kind, paid, bets[seat], event.all_in))

    view, result = start.view(ids.index(table.you)), _result(sent, ids) if sent.over else None
    seats = []
    for seat, began in enumerate(view.starting_stacks):
        stack, bet = (began + result.net[seat], 0) if result else (left[seat], bets[seat])
        is_folded, paid = seat not in live, began - left[seat]
        seats.append(SeatView(stack, bet, paid, is_folded, not left[seat], held[seat]))
    view = replace(view, street=street, seats=tuple(seats), common=common, events=tuple(events))
    if result:
        return replace(view, result=result)
    return replace(view, to_act=view.seat, options=_options(table), raise_kind=sent.raise_kind)


def _options(table: TableView) -> Options:
    assert table.options
    sent, totals = table.options, table.options.raise_to
    ranged = range(totals[0], totals[-1] + 1) if totals else range(0)
    raise_to = ranged if table.settings.no_limit else tuple(totals)
    return Options(sent.may_fold, sent.must_open, sent.to_call, raise_to)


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
