"""Main and side pots, and how each is shared."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from sevenstud.engine.events import Returned
from sevenstud.engine.variants import Half
from sevenstud.rules import Chips, Seat

_returned = lru_cache(maxsize=256)(Returned)


@dataclass(frozen=True, slots=True)
class Award:
    """`half` is the hand that won it. In hi-lo a player may get one of each from a pot, or one
    for `both` if the pot was not halved because the same players won it both ways."""

    seat: Seat
    amount: Chips
    half: Half = "high"


@dataclass(frozen=True, slots=True)
class Pot:
    """Chips that `seats` play for. `awards` is empty until the hand is over."""

    amount: Chips
    seats: tuple[Seat, ...]
    awards: tuple[Award, ...] = ()


def uncalled(paid: Sequence[Chips]) -> Returned | None:
    """Return the part of the largest stake that nobody matched (R15)."""
    second, most = sorted(paid)[-2:]
    return _returned(paid.index(most), most - second) if most > second else None


def cut_pots(
    paid: Sequence[Chips], seats: tuple[Seat, ...], all_in: Sequence[Seat]
) -> list[tuple[Chips, tuple[Seat, ...]]]:
    """Return each pot's size and players, main pot first. Only all-in totals cut a pot (R15)."""
    if not all_in:
        return [(sum(paid), seats)]
    pots = []
    below = 0
    for level in sorted({paid[seat] for seat in all_in} | {max(paid)}):
        upto = sum([min(chips, level) for chips in paid])
        players = tuple([seat for seat in seats if seat not in all_in or paid[seat] >= level])
        pots.append((upto - below, players))
        below = upto
    return pots


def share(amount: Chips, winners: Sequence[Seat], half: Half = "high") -> tuple[Award, ...]:
    """Split chips, with one odd chip each to the first winners (R16)."""
    each, odd = divmod(amount, len(winners))
    return tuple([Award(seat, each + (place < odd), half) for place, seat in enumerate(winners)])


def divide(amount: Chips, winners: Mapping[Half, Sequence[Seat]]) -> tuple[Award, ...]:
    """Split a pot among the winners of each way in which it was won (R22, R23)."""
    if len(winners) == 1:
        ((half, seats),) = winners.items()
        return share(amount, seats, half)
    high, low = winners["high"], winners["low"]
    if set(high) == set(low):
        return share(amount, high, "both")
    high_half, low_half = halve(amount)
    return share(high_half, high, "high") + share(low_half, low, "low")


def halve(amount: Chips) -> tuple[Chips, Chips]:
    """Return the high half, which has any odd chip, and the low half (R23)."""
    return amount - amount // 2, amount // 2


def winnings(pots: Sequence[Pot], players: int) -> list[Chips]:
    """Return what each seat is awarded from all the pots."""
    won = [0] * players
    for pot in pots:
        for award in pot.awards:
            won[award.seat] += award.amount
    return won


def halves_of(pot: Pot) -> dict[Half, tuple[Award, ...]]:
    """Return a pot's awards by half, high first. A pot that was not halved has one entry."""
    halves = dict.fromkeys([award.half for award in pot.awards])
    return {half: tuple([each for each in pot.awards if each.half == half]) for half in halves}


def odd_chip_winners(awards: Sequence[Award]) -> tuple[Seat, ...]:
    """Return those of one half's winners who got a chip more than the others."""
    least = min([award.amount for award in awards])
    return tuple([award.seat for award in awards if award.amount > least])
