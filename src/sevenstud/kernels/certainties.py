"""Moves that are wrong whatever the opponents have face down.

On the last card, with any number of players, side pots and quartered lows, these are:

- a call that can win no pot, even if all who have yet to call should fold;
- a fold where a call gains whatever the others hold, and whether or not they call too;
- a check, last to act, with a hand that must win the whole pot from all who could call a bet.

From fifth street on, it is also wrong to fold a made low that nobody can match.

Each opponent is given the best or the worst of the unseen cards by himself. So where two of them
would need the very same card, a mistake can go unnoticed.
"""

import numpy as np

from sevenstud.kernels.arrays import Array
from sevenstud.kernels.compiling import kernel, part
from sevenstud.kernels.features.chips import yet_to_act
from sevenstud.kernels.lookups import BIT
from sevenstud.kernels.masks import (
    ALL_SUITS,
    DRAW_KEY,
    RANKS,
    SIZE,
    cards_held,
    draws_in,
    flush_value,
    in_suit,
    live_counts,
    ranks_drawn,
    ranks_key,
    up_cards,
    ways_to_hold,
    worths,
)
from sevenstud.kernels.move_numbers import ALL_IN, FOLD, RAISE, STAY
from sevenstud.kernels.simulator.state import HIGH, HILO, MASKED, SEAT_COUNT, State, has, paid_by
from sevenstud.rules import MAX_PLAYERS

# How the player in turn does against one opponent, in one way. With no low he "wins" the low
# unless the opponent has one, since the high hand then takes that half too.
_LOSES, _TIES, _WINS, _NEVER = range(4)
_FOLDS = 3  # among the things that an opponent may do, after the three results in the main way
_NINE, _NO_LOW = 1 << 8, 1 << 13  # as `_five_lowest` rates them


def find_mistakes(states: Array, asked: Array, holdings: Array | None = None) -> Array:
    """Return whether FOLD and STAY are certain mistakes, for each row and wherever it is `asked`.

    There is a row for each state, or for each of the `holdings` in a single state.
    """
    found = np.array(asked, order="C")
    _find(found, states, np.empty(0, np.int64) if holdings is None else BIT[holdings].sum(axis=1))
    return found


@kernel
def _find(found: Array, states: Array, down_cards: Array) -> None:
    worst, paid = np.empty((MAX_PLAYERS, 3), np.int64), np.empty(MAX_PLAYERS, np.int64)
    for row in range(len(found)):
        state = states[0 if len(down_cards) else row]
        held = cards_held(state, state.to_act, not len(down_cards))
        held |= down_cards[row] if len(down_cards) else 0
        if found[row, FOLD] and state.to_call and state.street < 7:
            found[row, FOLD] = _low_must_win(state, held)
        elif found[row, FOLD] and state.to_call:
            found[row, FOLD] = _calling_gains(state, held, worst, paid)
        if state.street < 7:
            found[row, STAY] = False
        elif found[row, STAY] and state.to_call:
            found[row, STAY] = _can_win_no_pot(state, held)
        elif found[row, STAY]:
            found[row, STAY] = _is_last_and_scoops(state, held, worst)


@part
def _opponents(state: State) -> int:
    return int(state.live & ~(1 << state.to_act))


@part
def _low_must_win(state: State, held: int) -> bool:
    """Whether he has a low already that nobody can match, whatever is hidden or to come."""
    own = _five_lowest(_low_ranks(held))
    if state.setup.variant == HIGH or own >= (_NINE if state.setup.variant == HILO else _NO_LOW):
        return False
    unseen = _low_ranks(~(up_cards(state) | held))
    for seat in range(state.setup.players):
        if has(_opponents(state), seat):
            best = _low_ranks(cards_held(state, seat, False))
            for _ in range(9 - state.street):  # his hole cards, and those to come
                lacking = unseen & ~best
                best |= lacking & -lacking
            if _five_lowest(best) <= own:
                return False
    return True


@part
def _low_ranks(cards: int) -> int:
    """Return a bit for each of their ranks, from the ace up to the king."""
    ranks = in_suit(cards, 0) | in_suit(cards, 1) | in_suit(cards, 2) | in_suit(cards, 3)
    return (ranks << 1 | ranks >> 12) & RANKS


@part
def _five_lowest(ranks: int) -> int:
    """The better low is the smaller number."""
    rest = ranks
    for _ in range(5):
        rest &= rest - 1
    return ranks ^ rest if SIZE[ranks] >= 5 else _NO_LOW


@part
def _worths_of(
    state: State, board: int, draw: int, seen: int, live: int, at_best: bool
) -> tuple[int, int]:
    """Rate an opponent's hand, with the suits of his down cards at their best or their worst."""
    suited = board | ranks_drawn(draw, live, not at_best) * ALL_SUITS & ~seen
    return worths(state.setup.variant, ranks_key(board) + DRAW_KEY[draw], flush_value(suited))


@part
def _result(own: int, his: int) -> int:
    return _TIES + (own > his) - (own < his)


@part
def _low_result(own: int, his: int) -> int:
    return _result(own, his) if his else _WINS


@part
def _can_win_no_pot(state: State, held: int) -> bool:
    """His best hope is the last side pot, after everyone who has yet to call has folded."""
    main, low = worths(state.setup.variant, ranks_key(held), flush_value(held))
    seen, mine = up_cards(state) | held, paid_by(state, state.to_act) + state.to_call
    live, (first, last) = live_counts(seen), draws_in(state)
    has_main, has_low = True, low > 0
    for seat in range(state.setup.players):
        stays = not state.stacks[seat] or state.bets[-1, seat] == state.bets[-1].max()
        if has(_opponents(state), seat) and stays and paid_by(state, seat) >= mine:
            board, main_is_open, low_is_open = cards_held(state, seat, False), False, False
            for draw in range(first, last):
                if ways_to_hold(draw, live):
                    his_main, his_low = _worths_of(state, board, draw, seen, live, False)
                    main_is_open |= main >= his_main
                    low_is_open |= low >= his_low
                    if (main_is_open or not has_main) and (low_is_open or not has_low):
                        break
            has_main, has_low = has_main and main_is_open, has_low and low_is_open
    return not (has_main or has_low)


@part
def _is_last_and_scoops(state: State, held: int, worst: Array) -> bool:
    """Only those who could call a bet count."""
    if yet_to_act(state) or state.totals[RAISE] == state.totals[ALL_IN] == MASKED:
        return False
    for seat in range(state.setup.players):
        could_call = has(_opponents(state), seat) and state.stacks[seat] > 0
        if could_call and _find_worst(worst, state, held, seat, _WINS + _TIES):
            return False
    return True


@part
def _find_worst(worst: Array, state: State, held: int, seat: int, enough: int) -> bool:
    """Fill in the worst low result that can go with each main result, against one opponent.

    Stop, and return True, at two results that add up to no more than `enough`.
    """
    main, low = worths(state.setup.variant, ranks_key(held), flush_value(held))
    board, seen = cards_held(state, seat, False), up_cards(state) | held
    live, (first, last) = live_counts(seen), draws_in(state)
    worst[seat] = _NEVER
    for draw in range(first, last):
        if ways_to_hold(draw, live):
            his_main, his_low = _worths_of(state, board, draw, seen, live, True)
            result, low_result = _result(main, his_main), _low_result(low, his_low)
            low_result = low_result if low else min(low_result, _WINS * (result != _LOSES))
            worst[seat, result] = min(worst[seat, result], low_result)
            if result + low_result <= enough:
                return True
    return False


@part
def _calling_gains(state: State, held: int, worst: Array, paid: Array) -> bool:
    """Try each opponent's worst results, and a fold if he has yet to call."""
    opponents, mine = _opponents(state), paid_by(state, state.to_act) + state.to_call
    for seat in range(state.setup.players):
        if has(opponents, seat):
            is_scooped = _find_worst(worst, state, held, seat, 2 * _LOSES)
            if is_scooped and state.setup.starting[seat] >= mine:
                return False
    has_low = worths(state.setup.variant, ranks_key(held), 0)[1] > 0
    for number in range(4 ** SEAT_COUNT[opponents]):
        choices = _choose(number, state, worst, paid)
        if choices >= 0 and _won(state, choices, worst, paid, has_low) <= state.to_call:
            return False
    return True


@part
def _choose(number: int, state: State, worst: Array, paid: Array) -> int:
    """Give each opponent two bits of `number`, and fill in what each seat would pay against the
    player in turn. Return two bits for each seat, or -1 if someone cannot do that."""
    choices, mine = 0, paid_by(state, state.to_act) + state.to_call
    for seat in range(state.setup.players):
        choice, paid[seat] = _FOLDS, min(paid_by(state, seat), mine)
        if has(_opponents(state), seat):
            choice, number = number & 3, number >> 2
            called = min(state.setup.starting[seat], mine)
            if choice == _FOLDS and paid[seat] == called:  # He has nothing left to fold to.
                return -1
            if choice != _FOLDS and worst[seat, choice] == _NEVER:
                return -1
            paid[seat] = paid[seat] if choice == _FOLDS else called
        choices |= choice << 2 * seat
    paid[state.to_act] = mine
    return choices


@part
def _won(state: State, choices: int, worst: Array, paid: Array, has_low: bool) -> float:
    """Add up his share of each layer of the pot, from one player's total to the next."""
    won, floor = 0.0, 0
    while floor < paid[state.to_act]:
        level, payers = paid[state.to_act], 0
        sharing = sharing_low = 1.0
        for seat in range(state.setup.players):
            if paid[seat] > floor:
                level, payers = min(level, paid[seat]), payers + 1
                result = choices >> 2 * seat & 3
                if result != _FOLDS:
                    sharing += _sharers(result)
                    sharing_low += _sharers(worst[seat, result])
        if not has_low:
            sharing_low = max(sharing_low, sharing)
        won += (level - floor) * payers * (1 / sharing + 1 / sharing_low) / 2
        floor = level
    return won


@part
def _sharers(result: int) -> float:
    return np.inf if result == _LOSES else 1.0 * (result == _TIES)
