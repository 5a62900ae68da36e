"""Who wins what once the betting and dealing are over."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import neg

from sevenstud.cards import known
from sevenstud.engine.dealing import Layout
from sevenstud.engine.events import Event
from sevenstud.engine.order import showing_order
from sevenstud.engine.pots import Pot, cut_pots, share
from sevenstud.ranking import strength
from sevenstud.rules import Chips, Seat


@dataclass(frozen=True, slots=True)
class Result:
    """`net` is each seat's gain or loss. `shown` is the showing order, empty if uncontested."""

    net: tuple[Chips, ...]
    shown: tuple[Seat, ...]
    pots: tuple[Pot, ...]


def settle(
    layout: Layout,
    paid: Sequence[Chips],
    stacks: Sequence[Chips],
    live: tuple[Seat, ...],
    mucked: tuple[Seat, ...],
    events: Sequence[Event],
) -> Result | None:
    """Award the pots, or return None if an unknown card decides one."""
    seats = tuple(sorted(live + mucked)) if mucked else live
    if len(seats) == 1:
        return _uncontested(tuple(paid), seats[0])
    net = list(map(neg, paid))
    pots = []
    for amount, players in cut_pots(paid, seats, [seat for seat in seats if not stacks[seat]]):
        claims = [seat for seat in players if seat in live]
        # If all of a side pot's players muck, it was already won by the last to do so.
        winners = _best_hands(layout, claims or [max(players, key=mucked.index)])
        if not winners:
            return None
        pots.append(Pot(amount, players, share(amount, winners)))
        for award in pots[-1].awards:
            net[award.seat] += award.amount
    return Result(tuple(net), showing_order(events, live), tuple(pots))


@lru_cache(maxsize=1024)
def _uncontested(paid: tuple[Chips, ...], winner: Seat) -> Result:
    amount = sum(paid)
    net = tuple([amount * (seat == winner) - chips for seat, chips in enumerate(paid)])
    return Result(net, (), (Pot(amount, (winner,), share(amount, [winner])),))


def _best_hands(layout: Layout, seats: list[Seat]) -> list[Seat]:
    """Return the winners in the order that odd chips go out, or none if a hand is unknown."""
    if len(seats) == 1:
        return seats
    hands = [known((*layout.cards[seat], layout.common)) for seat in seats]
    if min(map(len, hands)) < 7:
        return []
    strengths = [strength(hand) for hand in hands]
    best = max(strengths)
    winners = [seat for seat, rated in zip(seats, strengths, strict=True) if rated == best]
    if len(winners) > 1:
        winners.sort(key=lambda seat: max(known(layout.cards[seat])), reverse=True)  # R16
    return winners
