"""Comparing the engine's payout with the one that a record gives."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import combinations

from sevenstud.engine.events import Returned
from sevenstud.engine.hand import Hand
from sevenstud.engine.pots import Pot
from sevenstud.history.record import Record

# In chips. A file that splits a pot three ways in floats cannot add up exactly.
_NOISE = Decimal("0.005")


def checked_net(record: Record, hand: Hand) -> tuple[tuple[Decimal, ...], str | None]:
    """Return each player's net, and how the record's payout differs if it does.

    Houses place odd chips and take rake in their own ways, so where the record's way is a
    fair one, the nets are the record's.
    """
    result, unit = hand.result, record.unit
    assert result
    won = [Decimal(0)] * len(result.net)
    for pot in result.pots:
        for award in pot.awards:
            won[award.seat] += award.amount
    paid = [chips - net for chips, net in zip(won, result.net, strict=True)]
    rake = record.rake.scaleb(unit.decimals)
    ours = _less_rake(won, rake)

    def net_of(takings: Sequence[Decimal]) -> tuple[Decimal, ...]:
        return tuple([unit.value(int(t - p)) for t, p in zip(takings, paid, strict=True)])

    if rake > sum(won):
        return net_of(won), "The rake is more than the pot."
    accepted = None
    for readings in _claims(record, hand, paid, ours):
        claim = next((c for c in readings if c == ours or _is_fair(c, result.pots, rake)), None)
        if claim is None or (accepted and _differ(claim, accepted)):
            return net_of(ours), _difference(record, accepted or ours, claim or readings[0])
        accepted = claim
    in_whole_chips = accepted and all(chips == int(chips) for chips in accepted)
    return net_of(accepted if accepted and in_whole_chips else ours), None


def _claims(
    record: Record, hand: Hand, paid: list[Decimal], ours: list[Decimal]
) -> list[list[list[Decimal]]]:
    """Return, for each payout field, the takings in chips that it may mean."""
    scale = 10**record.unit.decimals
    claims = []
    if record.winnings:
        winnings = [amount * scale for amount in record.winnings]
        # Some writers count an uncalled bet as winnings.
        less_uncalled = list(winnings)
        for event in hand.events:
            if isinstance(event, Returned):
                less_uncalled[event.seat] -= event.amount
        claims.append([winnings, less_uncalled])
    if record.finishing_stacks:
        stacks = zip(record.starting_stacks, record.finishing_stacks, strict=True)
        takings = [
            (end - start) * scale + paid[seat]
            if start.is_finite() and end.is_finite()
            else ours[seat]
            for seat, (start, end) in enumerate(stacks)
        ]
        claims.append([takings])
    return claims


def _less_rake(won: list[Decimal], rake: Decimal) -> list[Decimal]:
    """Take the rake from the winners in proportion, in whole chips."""
    if not rake:
        return won
    left = []
    total = sum(won)
    for chips in won:
        cut = rake * chips // total if chips else 0
        left.append(chips - cut)
        rake, total = rake - cut, total - chips
    return left


def _is_fair(takings: list[Decimal], pots: Sequence[Pot], rake: Decimal) -> bool:
    """Whether some placing of the odd chips and the rake gives these takings."""
    if abs(sum(takings) + rake - sum(pot.amount for pot in pots)) > _NOISE or min(takings) < 0:
        return False
    winners = [{award.seat for award in pot.awards} for pot in pots]
    odd_chips = [pot.amount % len(pot.awards) for pot in pots]
    extra = list(takings)
    for pot, seats in zip(pots, winners, strict=True):
        for seat in seats:
            extra[seat] -= pot.amount // len(seats)
    if not rake and min(extra) < -_NOISE:
        return False
    # No group of players can have had more odd chips than the pots that they won held.
    ahead = [seat for seat, chips in enumerate(extra) if chips > _NOISE]
    for size in range(1, len(ahead) + 1):
        for group in combinations(ahead, size):
            held = sum(odd for odd, w in zip(odd_chips, winners, strict=True) if w & set(group))
            if sum(extra[seat] for seat in group) > held + _NOISE:
                return False
    # Rake comes out of a pot before it is split, so players who won the same pots pay alike.
    for one, other in combinations(set().union(*winners), 2):
        if all((one in seats) == (other in seats) for seats in winners):
            leeway = sum(len(seats) - 1 for seats in winners if one in seats)
            if abs(takings[one] - takings[other]) > leeway:
                return False
    return True


def _differ(one: list[Decimal], other: list[Decimal]) -> bool:
    return any(abs(a - b) > _NOISE for a, b in zip(one, other, strict=True))


def _difference(record: Record, ours: list[Decimal], theirs: list[Decimal]) -> str:
    def show(chips: Decimal) -> str:
        return record.unit.show(round(chips))

    faults = [
        f"{name} takes {show(mine)} by the rules but {show(recorded)} in the record"
        for name, mine, recorded in zip(record.players, ours, theirs, strict=True)
        if mine != recorded
    ]
    return f"The payout differs: {'; '.join(faults)}."
