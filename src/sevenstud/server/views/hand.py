"""A hand as a whole: its pots, its events and its result."""

from collections.abc import Sequence
from dataclasses import replace

from sevenstud.engine.events import Dealt, Event, Moved
from sevenstud.engine.pots import Pot, halves_of, odd_chip_winners
from sevenstud.engine.sizing import pot_raise
from sevenstud.engine.variants import variant_of
from sevenstud.engine.view import View, ante_of, at_showdown
from sevenstud.rules import Seat
from sevenstud.server.views.seats import (
    PlayerLabel,
    amount_of,
    card_codes,
    low_model,
    ranking_model,
)
from sevenstud.table.table import Reason
from sevenstud.wire import views as wire
from sevenstud.wire.stakes import StakesModel


def public_hand(
    view: View,
    players: Sequence[PlayerLabel],
    *,
    number: int = 0,
    stakes: StakesModel | None = None,
    forced: Sequence[tuple[int, Reason]] = (),
    show_dead: bool = True,
    deadline: float | None = None,
    run_out: wire.RunOutModel | None = None,
    all_events: bool = False,
) -> wire.HandModel:
    """Describe a hand from a spectator's view."""
    ids, result = [who.player for who in players], view.result
    shown = result.shown if result else ()
    nets = result.net if result else [None] * len(ids)
    contenders = at_showdown(view)
    dropped = 0 if all_events else max(0, len(view.events) - wire.MAX_EVENTS)
    on_show = range(len(ids)) if show_dead else view.live
    return wire.HandModel(
        number=number,
        stakes=stakes,
        variant=view.rules.variant,
        ways=[way.half for way in variant_of(view.rules).ways],
        street=view.street,
        players=[
            wire.HandPlayer(*who, view.starting_stacks[seat], ante_of(view, seat), nets[seat])
            for seat, who in enumerate(players)
        ],
        to_act=None if view.to_act is None else ids[view.to_act],
        deadline=deadline,
        own_cards=[],
        stay_kind=None,
        raise_kind=None,
        presets=None,
        common=repr(view.common) if view.common else None,
        dead=card_codes(view.dead) if show_dead else [],
        pots=[_pot(pot, ids) for pot in view.pots],
        over=result is not None,
        contested=bool(contenders),
        shown=[ids[seat] for seat in shown],
        mucked=[ids[seat] for seat in contenders if seat not in shown],
        showdown=[
            wire.ShownHand(
                ids[s], card_codes(view.seats[s].cards), ranking_model(view, s), low_model(view, s)
            )
            for s in shown
        ],
        run_out=run_out,
        events=[event_model(event, ids, on_show) for event in view.events[dropped:]],
        forced=[wire.ForcedMove(at - dropped, why) for at, why in forced if at >= dropped],
    )


def own_hand(public: wire.HandModel, view: View) -> wire.HandModel:
    """Add what only the viewer knows."""
    if view.seat is None:
        return public
    options = view.options
    presets = None
    if options and options.raise_to and isinstance(options.raise_to, range):
        presets = wire.Presets(pot_raise(view, 0.5), pot_raise(view, 1))
    return replace(
        public,
        own_cards=card_codes(view.seats[view.seat].cards),
        stay_kind=options.stay.kind if options else None,
        raise_kind=view.raise_kind,
        presets=presets,
    )


def event_model(event: Event, ids: Sequence[int], on_show: Sequence[Seat] = ()) -> wire.EventModel:
    """A street comes with the up cards of the seats that are `on_show`."""
    if isinstance(event, Moved):
        return wire.MoveEvent(ids[event.seat], event.kind, amount_of(event), event.all_in)
    if isinstance(event, Dealt):
        caught = zip(event.seats, card_codes(event.up), strict=False)
        cards = [wire.UpCard(ids[seat], card) for seat, card in caught if seat in on_show]
        return wire.StreetEvent(
            "street", event.street, cards, repr(event.common) if event.common else None
        )
    return wire.ReturnEvent(ids[event.seat], "returned", event.amount)


def _pot(pot: Pot, ids: Sequence[int]) -> wire.PotModel:
    awards = [
        wire.AwardModel(ids[each.seat], each.amount, each.seat in odd_chip_winners(shares), half)
        for half, shares in halves_of(pot).items()
        for each in shares
    ]
    return wire.PotModel(pot.amount, [ids[seat] for seat in pot.seats], awards)
