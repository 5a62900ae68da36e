"""Who wins what once the betting and dealing are over."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import sub

from sevenstud.cards import known
from sevenstud.engine.dealing import Layout
from sevenstud.engine.events import Event
from sevenstud.engine.order import showing_order
from sevenstud.engine.pots import Pot, cut_pots, divide, share, winnings
from sevenstud.engine.variants import Half, Hold, Variant, Way, variant_of
from sevenstud.rules import Chips, Rules, Seat


@dataclass(frozen=True, slots=True)
class Result:
    """`net` is each seat's gain or loss. `shown` is the showing order, empty if uncontested.

    Under the `muck` house rule it leaves out those who could not win.
    """

    net: tuple[Chips, ...]
    shown: tuple[Seat, ...]
    pots: tuple[Pot, ...]


def settle(
    rules: Rules,
    layout: Layout,
    paid: Sequence[Chips],
    stacks: Sequence[Chips],
    live: tuple[Seat, ...],
    mucked: tuple[Seat, ...],
    events: Sequence[Event],
) -> Result | None:
    """Award the pots, or return None if an unknown card decides one."""
    variant = variant_of(rules)
    seats = tuple(sorted(live + mucked)) if mucked else live
    if len(seats) == 1:
        return _uncontested(tuple(paid), seats[0], variant.whole_pot)
    pots = []
    for amount, players in cut_pots(paid, seats, [seat for seat in seats if not stacks[seat]]):
        claims = [seat for seat in players if seat in live]
        # If all of a side pot's players muck, it was already won by the last to do so.
        winners = _winners(variant, layout, claims or [max(players, key=mucked.index)])
        if not winners:
            return None
        pots.append(Pot(amount, players, divide(amount, winners)))
    net = tuple(map(sub, winnings(pots, len(paid)), paid))
    shown = showing_order(events, live)
    if rules.muck and all(stacks[seat] for seat in seats):
        shown = _must_show(variant, layout, shown)
    return Result(net, shown, tuple(pots))


def _must_show(variant: Variant, layout: Layout, order: tuple[Seat, ...]) -> tuple[Seat, ...]:
    """With nobody all-in there is one pot. A hand is shown if it has a part of it so far."""
    shown: list[Seat] = []
    for seat in order:
        winners = _winners(variant, layout, [*shown, seat])
        if any(seat in each for each in winners.values()):
            shown.append(seat)
    return tuple(shown)


@lru_cache(maxsize=1024)
def _uncontested(paid: tuple[Chips, ...], winner: Seat, half: Half) -> Result:
    amount = sum(paid)
    pots = (Pot(amount, (winner,), share(amount, [winner], half)),)
    return Result(tuple(map(sub, winnings(pots, len(paid)), paid)), (), pots)


def _winners(variant: Variant, layout: Layout, seats: list[Seat]) -> dict[Half, list[Seat]]:
    """Return each way's winners in the order that odd chips go out, or none if one is unknown."""
    if len(seats) == 1:
        return {variant.whole_pot: seats}
    hands = {seat: known((*layout.cards[seat], layout.common)) for seat in seats}
    if min(map(len, hands.values())) < 7:
        return {}
    winners = {way.half: _best(way, layout, hands) for way in variant.ways}
    return {half: best for half, best in winners.items() if best}


def _best(way: Way, layout: Layout, hands: dict[Seat, Hold]) -> list[Seat]:
    winners = way.winners(hands)
    if len(winners) > 1:  # R16, R23
        best_card = {s: max(map(way.card_order, known(layout.cards[s]))) for s in winners}
        winners.sort(key=best_card.__getitem__, reverse=True)
    return winners
