"""Main and side pots, and how each is shared."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from sevenstud.engine.events import Returned
from sevenstud.rules import Chips, Seat

_returned = lru_cache(maxsize=256)(Returned)


@dataclass(frozen=True, slots=True)
class Award:
    seat: Seat
    amount: Chips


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


def share(amount: Chips, winners: Sequence[Seat]) -> tuple[Award, ...]:
    """Split a pot, with one odd chip each to the first winners (R16)."""
    each, odd = divmod(amount, len(winners))
    return tuple([Award(seat, each + (place < odd)) for place, seat in enumerate(winners)])


def odd_chip_winners(pot: Pot) -> tuple[Seat, ...]:
    """Return the winners who got one chip more than the others."""
    least = min([award.amount for award in pot.awards])
    return tuple([award.seat for award in pot.awards if award.amount > least])
