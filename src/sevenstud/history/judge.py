"""Playing a record through the engine, to see whether it holds.

Histories do not state their house rules, and sites differ, so these are all accepted:

- Any number of raises, a big bet on an open pair, and either way of breaking a tie between boards.
- Mucks, and shows in any order. A mucked hand gives up both halves, even if it had won one. One
  that is neither shown nor mucked leaves the record unverified, unless its cards are known.
- Any fair placing of odd chips and rake (see `fairness`), and a split into exact fractions.
- A rake that a cash hand does not state, if only winners are short, by up to a tenth of the pot.
- No door card for a player who folds on third street, or in a record that stops there. The recorded
  bring-in is then believed, unless the known cards rule it out. So is the order of play in a
  history with no deals. Any other unknown up card that decides who acts first leaves it unverified.
- A short bet or raise that is all-in, or is just what the deepest opponent can call.

If a player short of the ante wins and `ante_trimming_status` is not true, the hand is unverified,
because PHH then lets him win antes that he did not match.
"""

from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise
from typing import Literal, get_args

from sevenstud.engine.events import Moved
from sevenstud.engine.hand import Hand
from sevenstud.errors import StudError, UnknownCard
from sevenstud.history import house_rules
from sevenstud.history.causes import Cause, Kind, of_playing
from sevenstud.history.dealer import Dealer
from sevenstud.history.guessing import other_readings
from sevenstud.history.payout import checked_payout, with_cash_outs
from sevenstud.history.record import Record, Unread, limit_of
from sevenstud.rules import MAX_CHIPS, Chips, Limit, Rules, rules_from_dict

Status = Literal["verified", "unverified", "disputed", "skipped", "unreadable"]
STATUSES: tuple[Status, ...] = get_args(Status)
UNKNOWN_STACK = MAX_CHIPS


@dataclass(frozen=True, slots=True)
class Replay:
    """The verdict on a record.

    `record` has the rake, if the file left that to be worked out. `net` is each player's gain
    after rake and any cash-out, or None if the engine could not work it out.
    `hands` are the hand after the antes and after each deal, move, show and muck that was legal.
    """

    record: Record | Unread
    status: Status
    reason: str | None = None
    net: tuple[Decimal, ...] | None = None
    hands: tuple[Hand, ...] = field(default=(), repr=False)
    cause: Cause | None = field(default=None, repr=False, compare=False)


def replay(record: Record | Unread) -> Replay:
    """Work out a recorded hand's payout, and compare it with any that the record gives."""
    if isinstance(record, Unread):
        return Replay(record, record.status, record.reason, cause=record.cause)
    first = _with_either_tie(record)
    is_doubtful = first.cause and first.cause.kind in ("illegal_move", "bad_stakes")
    if is_doubtful and not record.are_stakes_stated and not record.contradiction:
        others = map(_with_either_tie, other_readings(record))
        return next((each for each in others if each.status == "verified"), first)
    return first


def moves_in(replay: Replay) -> list[tuple[Hand, Moved]]:
    """Return each move, with the hand as it was just before."""
    events = replay.hands[-1].events
    counts = [len(hand.events) for hand in replay.hands]
    return [
        (hand, move)
        for hand, (before, after) in zip(replay.hands, pairwise(counts), strict=False)
        if after > before and isinstance(move := events[before], Moved)
    ]


def _with_either_tie(record: Record) -> Replay:
    first = _replay(record, "position")
    if first.status != "disputed" or "board_tie" in record.house_rules:
        return first
    # Sites differ on who opens between equal boards, and no history says.
    second = _replay(record, "suit")
    return second if len(second.hands) > len(first.hands) else first


def _replay(record: Record, board_tie: str) -> Replay:
    try:
        stacks = [_chips(record, stack) for stack in record.starting_stacks]
        dealer = Dealer(record, Hand.start(_rules(record, board_tie), stacks))
    except StudError as error:
        return Replay(record, "disputed", error.message, cause=Cause("bad_stakes"))
    ante = max(record.antes)
    if any(a < min(ante, s) for a, s in zip(record.antes, record.starting_stacks, strict=True)):
        why = "The antes differ, which these rules do not cover."
        return Replay(record, "unverified", why, cause=Cause("uneven_antes"))

    def fault(status: Status, why: str, cause: Cause) -> Replay:
        return Replay(record, status, why, None, tuple(dealer.hands), cause)

    for step in record.steps:
        try:
            dealer.follow(step)
        except StudError as error:
            status: Status = "unverified" if isinstance(error, UnknownCard) else "disputed"
            why = f"At {step.place}: {error}" if step.place else error.message
            return fault(status, why, of_playing(error.code, step.place))
    if record.contradiction:
        why, place = record.contradiction
        return fault("disputed", why, Cause("contradiction", place))
    if gap := _what_is_missing(record, dealer.hand):
        return fault("unverified", gap[0], Cause(gap[1]))
    record, net, difference = checked_payout(record, dealer.hand)
    net, hands = with_cash_outs(record, net), tuple(dealer.hands)
    if difference:
        return Replay(record, "disputed", difference, net, hands, Cause("wrong_payout"))
    return Replay(record, "verified", None, net, hands)


def _what_is_missing(record: Record, hand: Hand) -> tuple[str, Kind] | None:
    if record.is_cut_off:
        return "The hand is cut off before its summary.", "cut_off"
    if not hand.result:
        if hand.options or hand.cards_due:
            return "The record stops before the hand is over.", "cut_off"
        return "A card that was never shown decides the pot.", "unknown_card"
    stacks, ante = record.starting_stacks, max(record.antes)
    winners = hand.result.pots[0].awards
    if record.short_ante_wins_all and any(stacks[award.seat] < ante for award in winners):
        return "A short ante wins, and ante_trimming_status is false.", "short_ante"
    return None


def _chips(record: Record, amount: Decimal) -> Chips:
    return UNKNOWN_STACK if amount.is_infinite() else record.unit.chips(amount)


def _rules(record: Record, board_tie: str) -> Rules:
    amounts = max(record.antes), record.bring_in, *(record.limits or ())
    names = "ante", "bring_in", "small_bet", "big_bet"
    chips = dict(zip(names, map(record.unit.chips, amounts), strict=False))
    house = house_rules.to_play_by({"board_tie": board_tie, **record.house_rules})
    return _rules_of(limit_of(record), variant=record.variant, **chips, **house)


@lru_cache(maxsize=256)  # A file has many hands at each of a few stakes.
def _rules_of(limit: Limit, **values: object) -> Rules:
    return rules_from_dict(limit, values)
