"""Sample deals for the coach: hidden cards are drawn from the ranges, and later ones at random."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from sevenstud.bots.unseen_boards import draw_boards, unseen_places
from sevenstud.encoding.holdings import WeightedHoldings
from sevenstud.encoding.states import playable_state_of
from sevenstud.engine.faces import face_down_places
from sevenstud.engine.view import View
from sevenstud.kernels.arrays import Array
from sevenstud.kernels.simulator.state import STREETS, UNKNOWN, pick
from sevenstud.rules import Seat

TURNS = 4  # of one player on one street, that each have their own luck
_REDRAWS = 8  # of each opponent's cards, on average
_MOST_TRIES = 400


@dataclass(frozen=True, slots=True)
class Deals:
    """By deal: the simulator's state, its plan, and the luck with which the players will mix."""

    states: Array
    plans: Array
    luck: Array  # by seat, street and turn


def draw_deals(
    view: View, ranges: Mapping[Seat, WeightedHoldings], count: int, seed: int = 0
) -> Deals:
    """The luck comes from what the viewer sees, so one question has one answer."""
    start = playable_state_of(view)
    rng = np.random.default_rng([seed, view.pot, *view.seen])
    states = pick(start, np.zeros(count, int))
    states["shuffle"] = rng.integers(2**63, size=count)
    unseen = np.setdiff1d(np.arange(52), view.seen)
    order = rng.random((count, 52))
    order[:, list(view.seen)] = np.inf  # Those that are taken go to the back.
    for seat, cards in zip(
        ranges, _hidden_cards(list(ranges.values()), unseen, count, rng), strict=True
    ):
        states["cards"][:, seat, face_down_places(len(view.seats[seat].cards))] = cards
        np.put_along_axis(order, cards, np.inf, axis=1)
    if places := unseen_places(view):
        states["cards"][:, *np.transpose(places)] = draw_boards(view, places, order)
        order = rng.random(order.shape) + np.isinf(order)

    plans, decks = states["cards"].copy(), order.argsort(axis=1)
    to_come = [(seat, place) for place in range(view.street, 7) for seat in view.live]
    for top, (seat, place) in enumerate(to_come):
        plans[:, seat, place] = decks[:, top] if top < 52 - start["dealt"][0] else UNKNOWN
    return Deals(states, plans, rng.random((count, len(view.seats), STREETS, TURNS), np.float32))


def _hidden_cards(
    ranges: list[WeightedHoldings], unseen: Array, count: int, rng: np.random.Generator
) -> list[Array]:
    """Deal at random, and then redraw each holding from its range wherever it clashes with none.

    That tends to the joint spread (Gibbs sampling). Drawing all at once until none clash would
    almost never end at a full table's last card.
    """
    width = ranges[0].cards.shape[1]
    shuffled = rng.permuted(np.tile(unseen, (count, 1)), axis=1)
    held = np.split(shuffled[:, : width * len(ranges)], len(ranges), axis=1)
    masks = [(1 << cards).sum(axis=1) for cards in held]
    pools = [rng.choice(len(each.cards), 4 * count, p=each.weights) for each in ranges]
    range_masks = [np.bitwise_or.reduce(1 << each.cards.T.copy()) for each in ranges]
    redrawn = np.zeros(len(ranges))
    for _ in range(_MOST_TRIES if len(ranges) > 1 else 1):
        for number, each in enumerate(ranges):
            rows = rng.choice(pools[number], count, replace=False, shuffle=False)
            cards, mask = each.cards.take(rows, axis=0), range_masks[number][rows]
            fits = mask & (sum(masks) - masks[number]) == 0
            np.copyto(held[number], cards, where=fits[:, None])
            np.copyto(masks[number], mask, where=fits)
            redrawn[number] += fits.mean()
        if redrawn.min() >= _REDRAWS:
            break
    return held
