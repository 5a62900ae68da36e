"""Stepping through a recorded hand, with the odds at each moment."""

from dataclasses import dataclass
from functools import cache, partial

from sevenstud.cards import spell
from sevenstud.engine.events import Moved
from sevenstud.engine.hand import Hand, cards_of
from sevenstud.engine.retracing import retrace
from sevenstud.errors import StudError
from sevenstud.history import Replay
from sevenstud.rules import Seat
from sevenstud.study.chances import chances

MAX_MOMENTS = 400


@dataclass(frozen=True, slots=True)
class Moment:
    """The table before a move or a deal, with every card that the record ever reveals.

    `as_known` is each live player's equity given what he could see, if we know his cards.
    `true` is their equity given all their cards, and is empty unless we know them all.
    """

    hand: Hand
    move: Moved | None
    pot_odds: float | None
    as_known: dict[Seat, float]
    true: dict[Seat, float]


def review(replay: Replay) -> list[Moment]:
    last = replay.hands[-1]
    if len(last.events) > MAX_MOMENTS:
        raise StudError("too_long", f"A hand of over {MAX_MOMENTS} moves cannot be reviewed.")
    cards = cards_of(last)
    equities = cache(partial(chances, variant=last.rules.variant))

    def moment(hand: Hand, move: Moved | None = None) -> Moment:
        view = hand.view(None)
        public = [seat.cards for seat in view.seats]
        whole = [own[: len(seen)] for own, seen in zip(cards, public, strict=True)]
        revealed = [seat for seat in hand.live if None not in whole[seat]]
        common = spell([view.common]) if view.common else ""
        as_known, true = {}, {}
        if not hand.result and len(hand.live) > 1:
            for seat in revealed:
                his = (*public[:seat], whole[seat], *public[seat + 1 :])
                as_known[seat] = equities(his, hand.live, common)[seat]
            if len(revealed) == len(hand.live):
                true = equities(tuple(whole), hand.live, common)
        return Moment(hand, move, _pot_odds(hand), as_known, true)

    moments = [
        moment(hand, event if isinstance(event, Moved) else None)
        for hand, event in retrace(last.view(None), cards)
        if hand.street and event
    ]
    # The last moment is the record's own, which also has the mucks after the last event.
    return [*moments, moment(last)] if last.street else []


def _pot_odds(hand: Hand) -> float | None:
    """The equity that a call needs, out of the chips that the caller could win."""
    options, seat = hand.options, hand.to_act
    if not options or seat is None or not options.to_call or not options.may_fold:
        return None
    seats = hand.view(None).seats
    his = seats[seat].paid + options.to_call
    return options.to_call / (options.to_call + sum(min(other.paid, his) for other in seats))
