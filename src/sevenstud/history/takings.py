"""A hand's result as the house paid it: less the rake, and with its own placing of odd chips."""

from dataclasses import replace

from sevenstud.engine.pots import Award, winnings
from sevenstud.engine.view import View
from sevenstud.history.judge import Replay
from sevenstud.history.payout import cash_out_gains
from sevenstud.history.record import Record


def as_paid(view: View, replay: Replay) -> View:
    """A player who won several pots bears his part of the rake in proportion."""
    result, record = view.result, replay.record
    if not result or not replay.net or not isinstance(record, Record):
        return view
    net = tuple([record.unit.chips(amount) for amount in replay.net])
    short = [ours - theirs for ours, theirs in zip(result.net, net, strict=True)]
    seats = [
        replace(seat, stack=seat.stack - cut) for seat, cut in zip(view.seats, short, strict=True)
    ]
    # A cash-out changes what a player takes home, and not who won the pot.
    gains = map(record.unit.chips, cash_out_gains(record))
    cuts = [cut + gain for cut, gain in zip(short, gains, strict=True)]
    won = winnings(result.pots, len(net))

    def less_cut(award: Award) -> Award:
        cut = award.amount and cuts[award.seat] * award.amount // won[award.seat]
        cuts[award.seat] -= cut
        won[award.seat] -= award.amount
        return replace(award, amount=award.amount - cut)

    pots = [replace(pot, awards=tuple(map(less_cut, pot.awards))) for pot in result.pots]
    return replace(view, seats=tuple(seats), result=replace(result, net=net, pots=tuple(pots)))
