"""Reading an opponent: which hole cards fit the way that he has played?

Each holding gets a *prospect*, its chance against the best board that he faces. A plain model of a
player turns prospects into the chances of his moves, and Bayes' rule turns those into weights.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import NamedTuple

import numpy as np

from sevenstud.bots.shark.style import Style
from sevenstud.cards import Card
from sevenstud.engine.events import Dealt, Moved
from sevenstud.engine.faces import LAST, board_on
from sevenstud.engine.hand import is_capped
from sevenstud.engine.retracing import retrace
from sevenstud.engine.view import View
from sevenstud.kernels.arrays import Array
from sevenstud.kernels.holdings import Holdings
from sevenstud.kernels.lookups import BIT, KEY, cards_outside, key_and_mask
from sevenstud.kernels.rollouts import prospects
from sevenstud.ranking import strength
from sevenstud.rules import Seat

# How often each of three kinds of wild player raises, and checks or calls: one who always raises,
# one who tosses a coin, and one who only calls.
WILD_RAISES = np.array([0.9, 0.4, 0.03])
WILD_STAYS = np.array([0.08, 0.4, 0.92])
OVERBET = 1.2  # a bet of more than this many pots says as much as a raise
THIRD_STREET_SPREAD = 0.6  # prospects lie closer together then than later
NEAR_CERTAIN = 0.95  # a prospect with which anyone would raise again
FINISHES = 40  # ways to finish each holding, in working out its prospect
RIVERS = 2  # last cards tried with each pair of hole cards, on seventh street

_LOW, _HIGH = np.triu_indices(52, 1)
_PAIR_KEYS, _PAIR_MASKS = KEY[_LOW] + KEY[_HIGH], BIT[_LOW] | BIT[_HIGH]


class Pressure(NamedTuple):
    """What a player was up against."""

    street: int
    odds: float  # the share of the pot after his call that he would have put in
    bets: int  # so far on this street
    opponents: int
    is_capped: bool = False


@dataclass(frozen=True, slots=True)
class Read:
    """An opponent's weighted range, with each holding's prospect now, and the chance that he is
    wild if he has it."""

    holdings: Holdings
    prospects: Array
    wild: Array


def chance_to_stay(prospect: Array, at: Pressure, style: Style) -> Array:
    margin = {3: style.third_margin, 7: style.seventh_margin}.get(at.street, style.middle_margin)
    return _step(prospect, at.odds + margin + style.crowd_margin * (at.opponents - 1), style.blur)


def chance_to_raise(prospect: Array, at: Pressure, style: Style) -> Array:
    point = 1 - (1 - style.bets_from) * (1 - style.raise_step) ** at.bets
    point += style.crowd_margin * (at.opponents - 1)
    if at.street == 3:
        point = 0.5 + (point - 0.5) * THIRD_STREET_SPREAD
    bluffs = style.bluffs / (1 + 2 * at.bets)
    value_bets = (1 - bluffs) * (1 - style.traps)
    return bluffs + value_bets * _step(prospect, min(point, NEAR_CERTAIN), style.blur)


def _step(prospect: Array, point: float, blur: float) -> Array:
    return np.asarray(1 / (1 + np.exp((point - prospect) / blur)))


def read_opponents(view: View, style: Style, rng: Random) -> dict[Seat, Read]:
    """Read each opponent who is still in."""
    decisions = list(_decisions(view))
    opponents = [seat for seat in view.live if seat != view.seat]
    return {seat: _read(view, seat, decisions, style, rng) for seat in opponents}


def _read(
    view: View, seat: Seat, decisions: list[tuple[Moved, Pressure]], style: Style, rng: Random
) -> Read:
    seen = key_and_mask(view.seen)[1]
    pairs = np.flatnonzero(_PAIR_MASKS & seen == 0)
    board = view.seats[seat].board + ((view.common,) if view.common else ())
    keys, masks = _PAIR_KEYS[pairs], _PAIR_MASKS[pairs]
    if view.seats[seat].cards[LAST]:
        unseen = cards_outside(seen)
        picks = np.frombuffer(rng.randbytes(2 * RIVERS * len(pairs)), "<u2") % len(unseen)
        pairs, rivers = np.repeat(pairs, RIVERS), unseen[picks]
        fits = _PAIR_MASKS[pairs] & BIT[rivers] == 0
        pairs, rivers = pairs[fits], rivers[fits]
        keys, masks = _PAIR_KEYS[pairs] + KEY[rivers], _PAIR_MASKS[pairs] | BIT[rivers]
    board_key, board_mask = key_and_mask(board)
    keys, masks = keys + board_key, masks | board_mask
    ordinary, wild = np.full(len(pairs), 1 - style.wild), np.full(3, style.wild / 3)

    by_street = {}
    for street, own, rival, exposed in _streets(view, seat):
        if street < 7:
            by_street[street] = _pair_prospects(own, rival, exposed)[pairs]
        else:
            by_street[street] = prospects(Holdings(keys, masks, ordinary, 0), rival, exposed, 1, 0)
    for move, at in decisions:
        if move.seat != seat:
            continue
        prospect = by_street[at.street]
        raises = chance_to_raise(prospect, at, style)
        if move.is_raise:
            ordinary *= raises
            wild *= WILD_RAISES
        elif move.kind != "bring_in":
            ordinary *= chance_to_stay(prospect, at, style) if move.paid else 1
            # A call says nothing of a wish to raise once the betting is capped.
            if not at.is_capped:
                ordinary *= 1 - raises
                wild *= WILD_STAYS
    weights = ordinary + wild.sum()
    holdings = Holdings(keys, masks, weights / weights.max(), 7 - view.street)
    return Read(holdings, by_street[view.street], wild.sum() / weights)


def _streets(
    view: View, seat: Seat
) -> Iterator[tuple[int, tuple[Card, ...], tuple[Card, ...], int]]:
    """Yield each street with the seat's board, the best board against it, and the exposed cards."""
    exposed = 0
    for event in view.events:
        if isinstance(event, Dealt):
            common = (event.common,) if event.common else ()
            boards = {s: board_on(event.street, view.seats[s].cards) + common for s in event.seats}
            exposed |= key_and_mask([card for board in boards.values() for card in board])[1]
            own = boards.pop(seat)
            # Those who went on to fold were seldom the ones that he was playing against.
            rival = max((boards[s] for s in view.live if s != seat), key=strength)
            yield event.street, own, rival, exposed


@lru_cache(maxsize=256)
def _pair_prospects(board: tuple[Card, ...], rival: tuple[Card, ...], exposed: int) -> Array:
    """Rate all 1,326 pairs of hole cards. It takes only public cards, so a hand reuses it."""
    key, mask = key_and_mask(board)
    rated = np.zeros(len(_PAIR_KEYS))
    live = _PAIR_MASKS & exposed == 0
    holdings = Holdings(_PAIR_KEYS[live] + key, _PAIR_MASKS[live] | mask, rated, 5 - len(board))
    rated[live] = prospects(holdings, rival, exposed, FINISHES, seed=exposed)
    return rated


def _decisions(view: View) -> Iterator[tuple[Moved, Pressure]]:
    chips = sum(view.starting_stacks)
    price = bets = 0
    for hand, event in retrace(view):
        if not isinstance(event, Moved):
            price = bets = 0
            continue
        pot = chips - sum(hand.stacks)
        owed = min(event.paid, max(0, price - (event.total - event.paid)))
        is_huge = event.is_raise and event.paid - owed > OVERBET * (pot + owed) > 0
        odds = owed / (pot + owed) if owed else 0
        opponents = len(hand.live) - 1
        yield event, Pressure(event.street, odds, bets + is_huge, opponents, is_capped(hand))
        price, bets = max(price, event.total), bets + event.is_raise
