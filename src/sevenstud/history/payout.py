"""Comparing the engine's payout with the one that a record gives."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from operator import add, sub

from sevenstud.engine.events import Returned
from sevenstud.engine.hand import Hand
from sevenstud.engine.pots import Pot, divide, halves_of, winnings
from sevenstud.engine.variants import variant_of
from sevenstud.history.fairness import NOISE, is_fair
from sevenstud.history.record import MOST_UNSTATED_RAKE, TOURNAMENT, Record


def checked_payout(record: Record, hand: Hand) -> tuple[Record, tuple[Decimal, ...], str | None]:
    """As `_checked_net`, but a rake that the record does not state may explain what is missing."""
    net, difference = _checked_net(record, hand)
    if difference and not record.is_rake_known and record.details.get(TOURNAMENT) is not True:
        for rake in _shortfalls(record, hand):
            raked = replace(record, rake=rake, is_rake_known=True)
            raked_net, still_differs = _checked_net(raked, hand)
            if not still_differs:
                return raked, raked_net, None
    return record, net, difference


def cash_out_gains(record: Record) -> list[Decimal]:
    """Return how much more each player got by cashing out than the pot would have paid him."""
    gains = [Decimal(0)] * len(record.players)
    for seat, amount, instead_of in record.cash_outs:
        gains[seat] = amount - instead_of
    return gains


def with_cash_outs(record: Record, net: tuple[Decimal, ...]) -> tuple[Decimal, ...]:
    if not record.cash_outs:
        return net
    sums = map(add, net, cash_out_gains(record))
    return tuple([round(each, record.unit.decimals) for each in sums])


def _shortfalls(record: Record, hand: Hand) -> Iterator[Decimal]:
    won, paid = _won_and_paid(hand)
    for readings in _claims(record, hand, paid, won):
        for claim in readings:
            missing = round(sum(won) - sum(claim))
            if 0 < missing <= sum(won) * MOST_UNSTATED_RAKE:
                yield record.unit.value(missing)


def _checked_net(record: Record, hand: Hand) -> tuple[tuple[Decimal, ...], str | None]:
    """Return each player's net, and how the record's payout differs if it does.

    Houses place odd chips and take rake in their own ways, so where the record's way is a
    fair one, the nets are the record's.
    """
    result, unit = hand.result, record.unit
    assert result
    won, paid = _won_and_paid(hand)
    rake = record.rake.scaleb(unit.decimals)

    def net_of(takings: Sequence[Decimal]) -> tuple[Decimal, ...]:
        return tuple([unit.value(int(t - p)) for t, p in zip(takings, paid, strict=True)])

    if rake > sum(won):
        return net_of(won), "The rake is more than the pot."
    has_halves = variant_of(hand.rules).has_halves
    ours = won
    if rake:
        ours = _takings(result.pots, len(won), rake) if has_halves else _less_rake(won, rake)

    def is_acceptable(claim: list[Decimal]) -> bool:
        return claim == ours or is_fair(claim, result.pots, rake, has_halves=has_halves)

    accepted = None
    for readings in _claims(record, hand, paid, ours):
        claim = next(filter(is_acceptable, readings), None)
        if claim is None or (accepted and _differ(claim, accepted)):
            return net_of(ours), _difference(record, accepted or ours, claim or readings[0])
        accepted = claim
    in_whole_chips = accepted and all(chips == int(chips) for chips in accepted)
    return net_of(accepted if accepted and in_whole_chips else ours), None


def _won_and_paid(hand: Hand) -> tuple[list[Decimal], list[Decimal]]:
    """Return the chips that each seat takes by the rules, and those that he put in."""
    assert hand.result
    won = list(map(Decimal, winnings(hand.result.pots, len(hand.result.net))))
    return won, list(map(sub, won, hand.result.net))


def _claims(
    record: Record, hand: Hand, paid: list[Decimal], ours: list[Decimal]
) -> list[list[list[Decimal]]]:
    """Return, for each payout field, the takings in chips that it may mean."""
    scale = 10**record.unit.decimals
    claims = []
    if record.winnings:
        stated = [amount * scale for amount in record.winnings]
        # Some writers count an uncalled bet as winnings.
        less_uncalled = list(stated)
        for event in hand.events:
            if isinstance(event, Returned):
                less_uncalled[event.seat] -= event.amount
        claims.append([stated, less_uncalled])
    if record.finishing_stacks:
        stacks = zip(record.starting_stacks, record.finishing_stacks, strict=True)
        gains = cash_out_gains(record)
        takings = [
            (end - start - gains[seat]) * scale + paid[seat]
            if start.is_finite() and end.is_finite()
            else ours[seat]
            for seat, (start, end) in enumerate(stacks)
        ]
        claims.append([takings])
    return claims


def _less_rake(amounts: list[Decimal], rake: Decimal) -> list[Decimal]:
    """Take the rake from these in proportion, in whole chips."""
    left = []
    total = sum(amounts)
    for chips in amounts:
        cut = rake * chips // total if chips else 0
        left.append(chips - cut)
        rake, total = rake - cut, total - chips
    return left


def _takings(pots: Sequence[Pot], players: int, rake: Decimal) -> list[Decimal]:
    """Return what each seat wins, if the pots pay the rake in proportion before they are split."""
    takings = [Decimal(0)] * players
    amounts = _less_rake([Decimal(pot.amount) for pot in pots], rake)
    for pot, amount in zip(pots, amounts, strict=True):
        winners = {half: [a.seat for a in awards] for half, awards in halves_of(pot).items()}
        for award in divide(int(amount), winners):
            takings[award.seat] += award.amount
    return takings


def _differ(one: list[Decimal], other: list[Decimal]) -> bool:
    return any(abs(a - b) > NOISE for a, b in zip(one, other, strict=True))


def _difference(record: Record, ours: list[Decimal], theirs: list[Decimal]) -> str:
    def show(chips: Decimal) -> str:
        return record.unit.show(round(chips))

    faults = [
        f"{name} takes {show(mine)} by the rules but {show(recorded)} in the record"
        for name, mine, recorded in zip(record.players, ours, theirs, strict=True)
        if mine != recorded
    ]
    return f"The payout differs: {'; '.join(faults)}."
