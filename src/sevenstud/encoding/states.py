"""Rules and views as the simulator's states."""

from collections.abc import Sequence

import numpy as np

from sevenstud.encoding.moves import moves
from sevenstud.engine.actions import Action
from sevenstud.engine.betting import with_chips
from sevenstud.engine.events import Moved
from sevenstud.engine.hand import betting_of
from sevenstud.engine.retracing import retrace
from sevenstud.engine.view import View, seat_in_turn
from sevenstud.kernels.arrays import Array
from sevenstud.kernels.simulator.state import (
    CALLS,
    CHECKS,
    MASKED,
    MOST_COUNTED,
    NO_CAP,
    NOBODY,
    NOT_YET,
    RAISES,
    SETUP,
    STATE,
    UNKNOWN,
)
from sevenstud.rules import VARIANT_NAMES, Chips, FixedLimit, Rules, Seat


def setup_of(rules: Rules, stacks: Sequence[Chips]) -> Array:
    """Return an array of one `SETUP`."""
    setup = np.zeros(1, SETUP)
    setup["starting"][0, : len(stacks)] = stacks
    setup["players"] = len(stacks)
    setup["ante"], setup["bring_in"] = rules.ante, rules.bring_in
    setup["variant"] = VARIANT_NAMES.index(rules.variant)
    setup["tie_by_suit"] = rules.board_tie == "suit"
    if isinstance(rules, FixedLimit):
        setup["small_bet"], setup["big_bet"] = rules.small_bet, rules.big_bet
        setup["cap"], setup["open_pair"] = rules.cap or NO_CAP, rules.open_pair
    else:
        setup["small_bet"] = setup["big_bet"] = rules.bring_in
        setup["no_limit"] = True
    return setup


def state_of(view: View) -> Array:
    """Return an array of one `STATE` with what the player in turn knows. It cannot be stepped."""
    seat, options = seat_in_turn(view), view.options
    assert options
    states = np.zeros(1, STATE)
    states["setup"] = setup_of(view.rules, view.starting_stacks)
    state = states[0]
    state["street"], state["to_act"] = view.street, seat
    state["live"] = _mask(view.live)
    state["pot"], state["to_call"] = view.pot, options.to_call
    state["common"] = UNKNOWN if view.common is None else view.common
    state["cards"] = UNKNOWN
    for number, player in enumerate(view.seats):
        state["stacks"][number] = player.stack
        cards = [UNKNOWN if card is None else card for card in player.cards]
        state["cards"][number, : len(cards)] = cards
    state["totals"] = MASKED
    for number, move in enumerate(moves(view)):
        if move:
            state["totals"][number] = total_after(view, move)
    _note_moves(state, view)
    return states


def playable_state_of(view: View) -> Array:
    """Add where the round stands to `state_of`. It can be played on once it has hidden cards."""
    states = state_of(view)
    *_, (hand, _) = retrace(view)
    state, betting = states[0], betting_of(hand)
    price = betting.price
    assert price
    state["dealt"] = sum([len(seat.cards) for seat in view.seats])
    state["with_chips"] = _mask(with_chips(betting.stacks, betting.live))
    state["waiting"] = _mask(betting.waiting)
    faced = [NOT_YET if amount is None else amount for amount in betting.faced]
    state["faced"][: len(faced)] = faced
    state["amount"], state["full_bet"], state["full_bets"] = (
        price.amount,
        price.full_bet,
        price.bets,
    )
    state["step"], state["big_step"] = price.steps[0], price.steps[-1]
    return states


def total_after(view: View, move: Action) -> Chips:
    """Return what the player in turn will have put in on this street."""
    assert view.options and view.seat is not None
    bet = view.seats[view.seat].bet
    return bet if move.kind == "fold" else move.to or bet + view.options.to_call


def _mask(seats: Sequence[Seat]) -> int:
    return sum([1 << seat for seat in seats])


def _note_moves(state: np.void, view: View) -> None:
    first, bets, counts = state["first"], state["bets"], state["counts"]
    first[:] = state["aggressor"] = NOBODY
    for event in view.events:
        if not isinstance(event, Moved):
            continue
        row, seat = event.street - 3, event.seat
        if first[row] == NOBODY:
            first[row] = seat
        if event.kind == "fold":
            continue
        kind = RAISES if event.is_raise else CHECKS if event.kind == "check" else CALLS
        counts[row, seat, kind] += counts[row, seat, kind] < MOST_COUNTED
        bets[row, seat] = event.total
        if event.is_raise:
            state["aggressor"] = seat
    if first[view.street - 3] == NOBODY:
        first[view.street - 3] = view.to_act
