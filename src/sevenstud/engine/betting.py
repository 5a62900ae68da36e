"""One round of betting: whose turn it is, and what a move does to the chips."""

from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar

from sevenstud.engine.actions import Action, Options
from sevenstud.engine.events import Moved, MoveKind
from sevenstud.engine.limits import Price, after_bring_in, after_raise, raise_totals
from sevenstud.engine.order import clockwise
from sevenstud.rules import Chips, FixedLimit, Rules, Seat

T = TypeVar("T")

# The same few values recur, and finding a frozen one is quicker than building it.
_options = lru_cache(maxsize=1024)(Options)
_moved = lru_cache(maxsize=4096)(Moved)


@dataclass(slots=True, unsafe_hash=True)
class Betting:
    stacks: tuple[Chips, ...]
    bets: tuple[Chips, ...]  # on this street
    live: tuple[Seat, ...]  # still in the hand, all-in or not
    waiting: tuple[Seat, ...]  # yet to act, in turn; empty between rounds
    faced: tuple[Chips | None, ...]  # the amount when each seat last acted on this street
    price: Price | None


def replaced(values: tuple[T, ...], seat: Seat, value: T) -> tuple[T, ...]:
    copy = list(values)
    copy[seat] = value
    return tuple(copy)


def without(seats: tuple[Seat, ...], seat: Seat) -> tuple[Seat, ...]:
    place = seats.index(seat)
    return seats[:place] + seats[place + 1 :]


def between_rounds(stacks: tuple[Chips, ...], live: tuple[Seat, ...]) -> Betting:
    return Betting(stacks, (0,) * len(stacks), live, (), (), None)


def with_chips(stacks: tuple[Chips, ...], live: tuple[Seat, ...]) -> tuple[Seat, ...]:
    return tuple([seat for seat in live if stacks[seat]]) if 0 in stacks else live


def open_round(idle: Betting, waiting: tuple[Seat, ...], price: Price) -> Betting:
    return Betting(idle.stacks, idle.bets, idle.live, waiting, (None,) * len(idle.stacks), price)


def cover(betting: Betting) -> Chips:
    """Return the street total that the deepest opponent of the player in turn can reach."""
    stacks, bets, seat = betting.stacks, betting.bets, betting.waiting[0]
    most = 0
    for other in betting.live:
        if other != seat and stacks[other] + bets[other] > most:
            most = stacks[other] + bets[other]
    return most


def options(rules: Rules, betting: Betting, may_fold: bool = True) -> Options:
    """Return the legal moves of the player in turn."""
    stacks, bets, price, seat = betting.stacks, betting.bets, betting.price, betting.waiting[0]
    assert price is not None
    must_open = price.street == 3 and not price.amount
    owed = rules.bring_in if must_open else price.amount - bets[seat]
    stack = stacks[seat]
    totals = raise_totals(rules, price, stack + bets[seat], cover(betting), betting.faced[seat])
    return _options(may_fold, must_open, owed if owed < stack else stack, totals)


def move(rules: Rules, betting: Betting, action: Action, to_call: Chips) -> tuple[Betting, Moved]:
    """Apply a legal action by the player in turn."""
    stacks, bets, live, price = betting.stacks, betting.bets, betting.live, betting.price
    assert price is not None
    seat, waiting = betting.waiting[0], betting.waiting[1:]
    kind: MoveKind = action.kind
    paid = to_call
    if action.to is not None:
        kind, paid = raise_kind(rules, price), action.to - bets[seat]
        price = after_raise(rules, price, action.to)
        waiting = clockwise(with_chips(stacks, live), seat)[1:]
    elif kind == "fold":
        paid = 0
        live = without(live, seat)
    elif kind == "bring_in":
        # He leaves the queue like anyone else, so a called bring-in ends the round (R6).
        price = after_bring_in(rules, price)
    if paid:
        stacks = replaced(stacks, seat, stacks[seat] - paid)
        bets = replaced(bets, seat, bets[seat] + paid)
    # The last player with chips has nobody to bet against, and nothing to fold to (R13).
    if len(waiting) == 1 and (
        len(live) == 1 or (bets[waiting[0]] == price.amount and len(with_chips(stacks, live)) == 1)
    ):
        waiting = ()
    faced = replaced(betting.faced, seat, price.amount) if waiting else ()
    moved = _moved(price.street, seat, kind, paid, bets[seat], not stacks[seat])
    return Betting(stacks, bets, live, waiting, faced, price), moved


def raise_kind(rules: Rules, price: Price) -> MoveKind:
    """Return what players call putting in more than the price."""
    if isinstance(rules, FixedLimit) and price.street == 3 and not price.bets:
        return "complete"
    return "raise" if price.amount else "bet"
