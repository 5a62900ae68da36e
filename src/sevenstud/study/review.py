"""Stepping through a recorded hand, with the odds at each moment."""

from dataclasses import dataclass
from functools import cache, partial

from sevenstud.cards import spell
from sevenstud.engine.events import Moved
from sevenstud.engine.hand import Hand, cards_of, starting_stacks_of
from sevenstud.engine.retracing import retrace
from sevenstud.errors import StudError
from sevenstud.history import Replay
from sevenstud.history.judge import UNKNOWN_STACK
from sevenstud.plumbing.pausing import pause
from sevenstud.rules import Seat
from sevenstud.study.chances import chances
from sevenstud.study.coach.pot_odds import pot_odds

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


def check_length(hand: Hand) -> None:
    if len(hand.events) > MAX_MOMENTS:
        raise StudError("too_long", f"A hand of over {MAX_MOMENTS} moves cannot be reviewed.")


def followed_to(replay: Replay) -> Hand:
    """Return how far a record goes. It may stop early or lack cards, but may have no fault."""
    has_fault = replay.cause and replay.cause.kind not in ("cut_off", "unknown_card")
    if not replay.hands or has_fault:
        raise StudError("not_verified", f"The hand is {replay.status}. {replay.reason}")
    check_length(last := replay.hands[-1])
    if last.rules.limit.no_limit and UNKNOWN_STACK in starting_stacks_of(last):
        raise StudError("unknown_stacks", "The stacks are not known, and no limit turns on them.")
    return last


def review(replay: Replay) -> list[Moment]:
    last = replay.hands[-1]
    check_length(last)
    cards = cards_of(last)
    equities = cache(partial(chances, variant=last.rules.variant))

    def moment(hand: Hand, move: Moved | None = None) -> Moment:
        pause()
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
        price = pot_odds(hand.view(hand.to_act))
        return Moment(hand, move, price.needed if price else None, as_known, true)

    moments = [
        moment(hand, event if isinstance(event, Moved) else None)
        for hand, event in retrace(last.view(None), cards)
        if hand.street and event
    ]
    # The last moment is the record's own, which also has the mucks after the last event.
    return [*moments, moment(last)] if last.street else []
