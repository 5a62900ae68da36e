"""From a table's view back to the engine's `View`, which is what a bot plays from."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from sevenstud.cards import Card, Cards, parse_cards
from sevenstud.engine.actions import Options
from sevenstud.engine.events import Dealt, Event, Moved, Returned
from sevenstud.engine.view import SeatView, View
from sevenstud.rules import Chips, Seat
from sevenstud.wire.stakes import rules_of
from sevenstud.wire.views import HandModel, ReturnEvent, StreetEvent, TableSeat, TableView


def view_of(table: TableView) -> View:
    """It must be the caller's turn, and the view must have all of the hand's events."""
    hand, options = table.hand, table.options
    assert hand and options and table.you is not None
    seat_of = {each.player: seat for seat, each in enumerate(hand.players)}
    shown = {seat.player: seat for seat in table.seats}
    starting = tuple([each.starting_stack for each in hand.players])
    seats = [_seat(shown[who], stack) for who, stack in zip(seat_of, starting, strict=True)]
    totals = options.raise_to
    ranged = range(totals[0], totals[-1] + 1) if totals else range(0)
    return View(
        rules=replace(rules_of(table.settings), variant=hand.variant),
        seat=seat_of[table.you],
        street=hand.street,
        starting_stacks=starting,
        seats=tuple(seats),
        common=_card(hand.common),
        to_act=seat_of[table.you],
        options=Options(
            options.may_fold,
            options.must_open,
            options.to_call,
            ranged if table.settings.no_limit else tuple(totals),
        ),
        raise_kind=hand.raise_kind,
        events=tuple(_events(hand, seat_of)),
        result=None,
    )


def _seat(seat: TableSeat, starting: Chips) -> SeatView:
    cards = parse_cards(" ".join(seat.cards))
    return SeatView(seat.stack, seat.bet, starting - seat.stack, seat.folded, seat.all_in, cards)


def _events(hand: HandModel, seat_of: Mapping[int, Seat]) -> Iterator[Event]:
    street, live, bets = 0, list(seat_of.values()), [0] * len(seat_of)
    for event in hand.events:
        if isinstance(event, StreetEvent):
            street, bets = event.street, [0] * len(seat_of)
            caught = {seat_of[each.player]: _card(each.card) for each in event.cards}
            up: Cards = tuple([caught.get(seat) for seat in live]) if street < 7 else ()
            yield Dealt(street, tuple(live), up, _card(event.common))
        elif isinstance(event, ReturnEvent):
            yield Returned(seat_of[event.player], event.amount)
        else:
            seat = seat_of[event.player]
            is_a_total = event.kind in ("complete", "bet", "raise")
            paid = event.amount - bets[seat] if is_a_total else event.amount
            bets[seat] += paid
            if event.kind == "fold":
                live.remove(seat)
            yield Moved(street, seat, event.kind, paid, bets[seat], event.all_in)


def _card(code: str | None) -> Card | None:
    return parse_cards(code)[0] if code else None
