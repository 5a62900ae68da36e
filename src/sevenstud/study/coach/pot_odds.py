"""The equity that a call needs."""

from typing import NamedTuple

from sevenstud.engine.view import View


class PotOdds(NamedTuple):
    """An equity is against everyone who is still in, so everyone is taken to call."""

    needed: float
    others_must_pay: bool


def pot_odds(view: View) -> PotOdds | None:
    """There are none where a call would play for two pots, since each has an equity of its own."""
    options = view.options
    if not options or view.seat is None or not options.to_call or options.must_open:
        return None
    his = view.seats[view.seat].paid + options.to_call
    opponents = [view.seats[seat] for seat in view.live if seat != view.seat]
    if any(each.paid + each.stack < his for each in opponents):
        return None
    left = sum([min(each.paid, his) for each in view.seats if each.folded])
    needed = options.to_call / (left + his * len(view.live))
    return PotOdds(needed, others_must_pay=any(each.paid < his for each in opponents))
