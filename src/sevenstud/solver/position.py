"""Where a solution starts: what the whole table knows, with two players left on a late street."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from sevenstud.engine.hand import Hand
from sevenstud.engine.retracing import retrace
from sevenstud.engine.streets import STREETS
from sevenstud.engine.variants import Half, variant_of
from sevenstud.engine.view import View, check_is_view, lacks_a_board, showing
from sevenstud.errors import StudError, UnknownCard
from sevenstud.kernels.arrays import Array
from sevenstud.kernels.evaluator import rate_rows
from sevenstud.kernels.lookups import KEY, VALUES
from sevenstud.kernels.lows import low_values, qualifying_values
from sevenstud.rules import Chips, Seat

FIRST_STREET = 6


@dataclass(frozen=True, slots=True)
class Position:
    """Nobody's down cards are known in the `hand` or the `view`, which is a spectator's."""

    hand: Hand
    view: View
    unseen: Array

    @staticmethod
    def of(view: View) -> "Position":
        check_solvable(view)
        *_, (hand, _) = retrace(view)
        public = hand.view(None)
        return Position(hand, public, np.setdiff1d(np.arange(52), public.seen))

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self.view.live

    def opponent(self, seat: Seat) -> Seat:
        return sum(self.seats) - seat

    def down_cards(self, street: int) -> int:
        """How many each player has. The deck never runs short for two, so a common card is one
        that has come already."""
        return 3 if street == 7 and self.view.common is None else 2

    @property
    def flush_suits(self) -> tuple[int, ...]:
        """The suits in which either player could end with a flush that counts."""
        if not variant_of(self.view.rules).counts_high:
            return ()
        boards = [Counter(card.suit for card in showing(self.view, seat)) for seat in self.seats]
        least = 5 - self.down_cards(7)
        return tuple([suit for suit in range(4) if any(each[suit] >= least for each in boards)])

    def strengths(self, seat: Seat, holdings: Array) -> Array:
        """Return how each of these last holdings stands, for each half of the pot or the whole."""
        up = showing(self.view, seat)
        hands = np.empty((len(holdings), 7), np.uint8)
        hands[:, : len(up)], hands[:, len(up) :] = up, holdings
        variant = variant_of(self.view.rules)
        worths: dict[Half, Array] = {}
        if variant.counts_high:
            worths["high"] = np.empty(len(hands), np.int16)
            rate_rows(hands.reshape(-1), worths["high"])
        if variant.low:
            worths["low"] = low_values(sum(KEY[holdings.T]) + KEY[list(up)].sum())
        if variant.has_halves:
            # With no low, the high hands play for this half too: so they rank below every low.
            lows = qualifying_values(worths["low"])
            worths["low"] = np.where(lows > 0, VALUES + lows, worths["high"])
        return np.array(list(worths.values()), np.int16)


def check_solvable(view: View) -> None:
    check_is_view(view)
    if view.to_act is None:
        message = "Nobody is to act here. Solve from a decision on sixth or seventh street."
        raise StudError("nobody_to_act", message)
    if view.street < FIRST_STREET:
        raise StudError(
            "too_early",
            f"Cannot solve {STREETS[view.street]} street: too many up cards are still to come. "
            "Solve from sixth or seventh street, or ask the coach for an estimate.",
        )
    if len(view.live) > 2:
        raise StudError(
            "player_count",
            f"Cannot solve for {len(view.live)} players. "
            "Solve from where only two are left, or ask the coach for an estimate.",
        )
    if lacks_a_board(view):
        raise UnknownCard(
            "unknown_card",
            "Cannot solve: an up card of a player who is still in is unknown. "
            "Fill in all four of each one's up cards.",
        )


def pot_in_play(view: View) -> Chips:
    """Return the pot, less any part of a bet that the other player has not the chips to call."""
    most = min([view.starting_stacks[seat] for seat in view.live])
    return sum([min(seat.paid, most) for seat in view.seats])


def is_solvable(view: View) -> bool:
    try:
        check_solvable(view)
    except StudError:
        return False
    return True
