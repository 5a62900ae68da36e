"""Whether a recorded payout is one that a house could fairly have made.

Houses differ on which of the tied winners get the odd chips, and on which pots pay the rake.
They do not differ on who wins, nor on the high half having a pot's odd chip.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from itertools import combinations, groupby
from typing import NamedTuple

from sevenstud.engine.pots import Pot, halve, halves_of
from sevenstud.rules import Chips, Seat

# In chips. A file that splits a pot three ways in floats cannot add up exactly.
NOISE = Decimal("0.005")


class _Prize(NamedTuple):
    """A pot or half of one, and those who tie for it."""

    amount: Chips
    seats: frozenset[Seat]


class _Share(NamedTuple):
    """A winner's part of a pot, and the most that odd chips can take from it or add to it."""

    part: Fraction = Fraction(0)
    under: Fraction = Fraction(0)
    over: Fraction = Fraction(0)


def is_fair(
    takings: Sequence[Decimal], pots: Sequence[Pot], rake: Decimal, *, has_halves: bool = True
) -> bool:
    """Whether some placing of the odd chips and the rake gives these takings."""
    if abs(sum(takings) + rake - sum(pot.amount for pot in pots)) > NOISE or min(takings) < 0:
        return False
    # Where pots have no halves, the rake may instead be taken from each winner's share.
    if has_halves and len(pots) == 1:  # There is no doubt where the rake came from.
        pots, rake = [replace(pots[0], amount=pots[0].amount - int(rake))], Decimal(0)
    if has_halves and not rake and _is_split_exactly(takings, pots):
        return True
    prizes = [prize for pot in pots for prize in _prizes(pot)]
    return (
        _odd_chips_explain(takings, prizes, is_raked=bool(rake))
        and _equals_take_alike(takings, prizes)
        and (not rake or not has_halves or _rake_explains(takings, pots))
    )


def _prizes(pot: Pot) -> list[_Prize]:
    halves = halves_of(pot)
    winners = [frozenset(award.seat for award in awards) for awards in halves.values()]
    # Sites halve a pot even if the same players win both ways, so each half has odd chips.
    if "both" in halves:
        winners *= 2
    amounts = halve(pot.amount) if len(winners) > 1 else [pot.amount]
    return list(map(_Prize, amounts, winners))


def _shares(pot: Pot) -> dict[Seat, _Share]:
    prizes = _prizes(pot)
    shares: dict[Seat, _Share] = defaultdict(_Share)
    for place, prize in enumerate(prizes):
        each, others = Fraction(1, len(prize.seats)), len(prize.seats) - 1
        # An odd pot's high half is half a chip over, and its low half as much under.
        lean = each * (len(prizes) - 1) / 2
        for seat in prize.seats:
            part, under, over = shares[seat]
            shares[seat] = _Share(
                part + each / len(prizes),
                under + each * others + (lean if place else 0),
                over + each * others**2 + (0 if place else lean),
            )
    return shares


def _is_split_exactly(takings: Sequence[Decimal], pots: Sequence[Pot]) -> bool:
    """Programs that count in floats have no odd chips."""
    left = list(map(Fraction, takings))
    for pot in pots:
        for seat, share in _shares(pot).items():
            left[seat] -= share.part * pot.amount
    return max(map(abs, left)) <= Fraction(NOISE)


def _odd_chips_explain(takings: Sequence[Decimal], prizes: list[_Prize], *, is_raked: bool) -> bool:
    extra = list(takings)
    for amount, seats in prizes:
        for seat in seats:
            extra[seat] -= amount // len(seats)
    if not is_raked and min(extra) < -NOISE:
        return False
    # No group of players can have had more odd chips than the prizes that they won held.
    # A rake can leave any number of them.
    odd_chips = [(len(s) - 1 if is_raked else amount % len(s), s) for amount, s in prizes]
    ahead = [seat for seat, chips in enumerate(extra) if chips > NOISE]
    for size in range(1, len(ahead) + 1):
        for group in combinations(ahead, size):
            held = sum(odd for odd, seats in odd_chips if seats & set(group))
            if sum(extra[seat] for seat in group) > held + NOISE:
                return False
    return True


def _equals_take_alike(takings: Sequence[Decimal], prizes: list[_Prize]) -> bool:
    """Rake comes out of a pot before it is split, so players who won the same prizes pay alike."""
    winners = [prize.seats for prize in prizes]
    for one, other in combinations(frozenset().union(*winners), 2):
        if all((one in seats) == (other in seats) for seats in winners):
            leeway = sum(len(seats) - 1 for seats in winners if one in seats)
            if abs(takings[one] - takings[other]) > leeway:
                return False
    return True


def _rake_explains(takings: Sequence[Decimal], pots: Sequence[Pot]) -> bool:
    """Whether each pot has a size after rake that fits all its winners, in both halves.

    From the main pot on, those who win no later pot show what this one was worth. That leaves each
    of the others between a least and a most to have won from the later ones.
    """
    runs = [(shares, [pot.amount for pot in run]) for shares, run in groupby(pots, _shares)]
    least = [Fraction(chips - NOISE) for chips in takings]
    most = [Fraction(chips + NOISE) for chips in takings]
    for place, (shares, amounts) in enumerate(runs):
        later = {seat for others, _ in runs[place + 1 :] for seat in others}
        smallest, largest = Fraction(0), Fraction(sum(amounts))
        for seat, share in shares.items():
            least[seat] -= share.over * len(amounts)
            most[seat] += share.under * len(amounts)
            largest = min(largest, most[seat] / share.part)
            if seat not in later:
                smallest = max(smallest, least[seat] / share.part)
        if smallest > largest:
            return False
        for seat, share in shares.items():
            least[seat] -= share.part * largest
            most[seat] -= share.part * smallest
    return True
