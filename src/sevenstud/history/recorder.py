"""Recording a hand that we dealt, as one player saw it."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any

from sevenstud.engine.events import Dealt, Moved
from sevenstud.engine.faces import dealt_on, face_up
from sevenstud.engine.view import View, at_showdown
from sevenstud.history import house_rules
from sevenstud.history.judge import UNKNOWN_STACK
from sevenstud.history.record import Record, Step
from sevenstud.money import Unit
from sevenstud.rules import FixedLimit

_UNKNOWN = Decimal("inf")


def record_hand(
    views: Sequence[View],
    players: Sequence[str],
    unit: Unit,
    number: int | None,
    details: Mapping[str, Any] | None = None,
) -> Record:
    """Record a hand as far as it has gone, with only the cards that these views of it hold."""
    view = views[0]
    rules = view.rules
    limits = None
    if isinstance(rules, FixedLimit):
        limits = unit.value(rules.small_bet), unit.value(rules.big_bet)
    starting = tuple(
        [_UNKNOWN if n == UNKNOWN_STACK else unit.value(n) for n in view.starting_stacks]
    )
    finishing = tuple([unit.value(seat.stack) for seat in view.seats])
    return Record(
        hand=number,
        variant=rules.variant,
        players=tuple(players),
        unit=unit,
        starting_stacks=starting,
        antes=(unit.value(rules.ante),) * len(players),
        bring_in=unit.value(rules.bring_in),
        limits=limits,
        house_rules=house_rules.stated(rules),
        steps=tuple(_steps(views, unit)),
        finishing_stacks=finishing if view.result and _UNKNOWN not in starting else None,
        details=details or {},
    )


def _steps(views: Sequence[View], unit: Unit) -> Iterator[Step]:
    view = views[0]
    own = {each.seat: each.seats[each.seat].cards for each in views if each.seat is not None}
    for event in view.events:
        if isinstance(event, Dealt):
            if event.common:
                yield Step("common", cards=(event.common,))
                continue
            for seat in event.seats:
                # Cards shown at the end were unknown when they were dealt.
                cards = own.get(seat) or face_up(view.seats[seat].cards)
                yield Step("deal", seat, tuple(dealt_on(event.street, cards)))
        elif isinstance(event, Moved):
            if event.is_raise:
                yield Step("raise", event.seat, to=unit.value(event.total))
            elif event.kind == "fold" or event.kind == "bring_in":
                yield Step(event.kind, event.seat)
            else:
                yield Step("stay", event.seat)
    shown, contenders = view.result.shown if view.result else (), at_showdown(view)
    for seat in contenders:
        yield Step("show", seat, view.seats[seat].cards) if seat in shown else Step("muck", seat)
    for seat in shown:
        if seat not in contenders:
            yield Step("peek", seat, view.seats[seat].cards)
