"""From a table's view back to the engine's `View`, which is what a bot plays from."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from sevenstud.cards import Card, Cards, parse_cards
from sevenstud.engine.actions import Options
from sevenstud.engine.events import Dealt, Event, Moved, Returned
from sevenstud.engine.hand import Hand
from sevenstud.engine.pots import Award, Pot
from sevenstud.engine.showdown import Result
from sevenstud.engine.view import SeatView, View
from sevenstud.rules import Seat
from sevenstud.wire.stakes import rules_of
from sevenstud.wire.views import HandModel, OptionsModel, ReturnEvent, StreetEvent, TableView


def view_of(table: TableView, hand: HandModel) -> View:
    """The caller's view of a hand that has all its events: at his turn, or once it is over."""
    assert table.you is not None
    seat_of = {each.player: seat for seat, each in enumerate(hand.players)}
    shown = {each.player: each.cards for each in hand.showdown} | {table.you: hand.own_cards}
    known = {seat_of[who]: parse_cards(" ".join(cards)) for who, cards in shown.items()}
    rules = replace(rules_of(hand.stakes or table.settings), variant=hand.variant)
    starting = tuple([each.starting_stack for each in hand.players])
    events = tuple(_events(hand, seat_of, known))
    result = _result(hand, seat_of) if hand.over else None

    seats = []
    for seat, left in enumerate(Hand.start(rules, starting).stacks):
        moves = [each for each in events if isinstance(each, Moved) and each.seat == seat]
        back = [each.amount for each in events if isinstance(each, Returned) and each.seat == seat]
        left += sum(back) - sum([move.paid for move in moves])
        seats.append(
            SeatView(
                stack=starting[seat] + result.net[seat] if result else left,
                bet=0 if result else sum([m.paid for m in moves if m.street == hand.street]),
                paid=starting[seat] - left,
                folded=any(move.kind == "fold" for move in moves),
                all_in=not left,
                cards=known.get(seat) or _face_up(seat, events),
            )
        )
    options = None if result else table.options
    return View(
        rules=rules,
        seat=seat_of[table.you],
        street=hand.street,
        starting_stacks=starting,
        seats=tuple(seats),
        common=_card(hand.common),
        to_act=seat_of[table.you] if options else None,
        options=_options(options, table.settings.no_limit) if options else None,
        raise_kind=hand.raise_kind,
        events=events,
        result=result,
    )


def _options(sent: OptionsModel, no_limit: bool) -> Options:
    totals = sent.raise_to
    ranged = range(totals[0], totals[-1] + 1) if totals else range(0)
    return Options(sent.may_fold, sent.must_open, sent.to_call, ranged if no_limit else (*totals,))


def _result(hand: HandModel, seat_of: Mapping[int, Seat]) -> Result:
    pots = []
    for pot in hand.pots:
        awards = [Award(seat_of[each.player], each.amount, each.half) for each in pot.awards]
        pots.append(Pot(pot.amount, tuple([seat_of[who] for who in pot.players]), tuple(awards)))
    net = tuple([each.net or 0 for each in hand.players])
    return Result(net, tuple([seat_of[who] for who in hand.shown]), tuple(pots))


def _events(
    hand: HandModel, seat_of: Mapping[int, Seat], known: Mapping[Seat, Cards]
) -> Iterator[Event]:
    street, live, bets = 0, list(seat_of.values()), [0] * len(seat_of)
    for event in hand.events:
        if isinstance(event, StreetEvent):
            street, bets = event.street, [0] * len(seat_of)
            caught = {seat_of[each.player]: _card(each.card) for each in event.cards}
            seats = live if street < 7 else []
            up = [known[seat][street - 1] if seat in known else caught.get(seat) for seat in seats]
            yield Dealt(street, tuple(live), tuple(up), _card(event.common))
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


def _face_up(seat: Seat, events: Sequence[Event]) -> Cards:
    deals = [e for e in events if isinstance(e, Dealt) and seat in e.seats and not e.common]
    return None, None, *[deal.up[deal.seats.index(seat)] if deal.up else None for deal in deals]


def _card(code: str | None) -> Card | None:
    return parse_cards(code)[0] if code else None
