"""The features that come from the chips and the betting. Amounts are ratios, held within the
range that training covers."""

from math import log, log1p

from sevenstud.kernels.compiling import part
from sevenstud.kernels.features.layout import Row
from sevenstud.kernels.move_numbers import ALL_IN, BIG_RAISE, FOLD, MOVES, RAISE, STAY
from sevenstud.kernels.simulator.state import (
    CALLS,
    CHECKS,
    MASKED,
    NO_CAP,
    RAISES,
    SEAT_COUNT,
    State,
    has,
    paid_by,
)

_MOST_MOVES = 3  # of one kind, that are told apart
_DEEP = 12  # big bets, beyond which a stack no longer matters in fixed limit
_LARGEST_BET = 5  # pots. A larger one gains next to nothing, and risks a great deal on an error.


@part
def stake_of(state: State) -> int:
    """Return the big bet, or in no limit an amount that stands to the antes much as it would."""
    setup = state.setup
    return int(2 * (setup.ante + setup.bring_in) if setup.no_limit else setup.big_bet)


@part
def winnable(state: State) -> int:
    """Return the part of the pot that the player in turn has the chips to win."""
    most, pot = state.setup.starting[state.to_act], 0
    for seat in range(state.setup.players):
        pot += min(paid_by(state, seat), most)
    return pot


@part
def behind_after_call(state: State) -> int:
    """Return how much more could still go in from the player in turn, and be matched."""
    seat, deepest = state.to_act, 0
    for other in range(state.setup.players):
        if other != seat and has(state.live, other):
            deepest = max(deepest, state.setup.starting[other])
    most = min(state.setup.starting[seat], deepest)
    return int(max(0, most - paid_by(state, seat) - state.to_call))


@part
def added_by(state: State, move: int) -> int:
    """Return how much a move adds to a call, that can be matched."""
    return int(min(max(state.totals[move] - state.totals[STAY], 0), behind_after_call(state)))


@part
def is_sensible(state: State, move: int) -> bool:
    """Whether it is legal, and neither a fold where a check is free nor a needlessly huge bet."""
    if state.totals[move] == MASKED:
        return False
    if move == ALL_IN and state.totals[RAISE] != MASKED:
        return bool(added_by(state, move) <= _LARGEST_BET * (winnable(state) + state.to_call))
    return bool(move != FOLD or state.to_call)


@part
def has_acted(state: State, seat: int) -> bool:
    counts, row = state.counts, state.street - 3
    return bool(counts[row, seat, CHECKS] | counts[row, seat, CALLS] | counts[row, seat, RAISES])


@part
def yet_to_act(state: State) -> int:
    """Return the opponents who will have a turn on this street, even if nobody raises."""
    seats, row = 0, state.street - 3
    for seat in range(state.setup.players):
        owes = state.bets[row, seat] < state.totals[STAY] or not has_acted(state, seat)
        if seat != state.to_act and has(state.live, seat) and state.stacks[seat] and owes:
            seats |= 1 << seat
    return seats


@part
def raises_by(state: State, seat: int, since: int) -> int:
    """Return how often a player has bet or raised, from one street on."""
    raises = 0
    for row in range(since - 3, state.street - 2):
        raises += state.counts[row, seat, RAISES]
    return raises


@part
def describe_price(row: Row, state: State, rival: int) -> None:
    setup, stake, to_call = state.setup, stake_of(state), state.to_call
    pot = winnable(state) + to_call
    row.street[state.street - 3] = row.variant[setup.variant] = 1
    row.no_limit = setup.no_limit
    row.ante, row.bring_in = min(setup.ante / stake, 0.6), setup.bring_in / stake
    row.small_bet = 0.5 if setup.no_limit else max(setup.small_bet / stake, 0.2)
    row.pot = log(min(max(pot / stake, 0.1), 300))
    row.side_pot = 1 - pot / (state.pot + to_call)
    row.odds[0], row.odds[1] = to_call / pot, to_call > 0
    for move in range(MOVES - 1, RAISE - 1, -1):
        if state.totals[move] != MASKED:
            row.may_raise = 1
            row.raise_size = log1p(min((state.totals[move] - state.totals[STAY]) / pot, 4))
    row.may_raise_big = state.totals[BIG_RAISE] != MASKED and not setup.no_limit
    row.open_pair = setup.open_pair and state.street == 3
    raises = moves = 0
    for seat in range(setup.players):
        raises += raises_by(state, seat, state.street)
        moves += has_acted(state, seat)
    raises += state.street == 3 and moves > 0 and setup.bring_in == setup.small_bet
    for place in range(2):
        row.raises_left[place] = setup.cap == NO_CAP or setup.cap - raises > place + 1
    row.must_open = state.street == 3 and not moves
    deep = 200.0 * pot if setup.no_limit else _DEEP * stake
    behind = min(behind_after_call(state), deep)
    row.behind_in_pots[0], row.behind_in_pots[1] = (
        log1p(min(behind / pot, 60)),
        min(behind / pot, 2),
    )
    row.behind_in_bets[0], row.behind_in_bets[1] = min(behind / stake, 6), min(behind / stake, 1.5)
    row.own_stack = min((state.stacks[state.to_act] - to_call) / pot, 1)
    row.rivals_stack = log1p(min(min(state.stacks[rival], behind) / pot, 60))


@part
def describe_sizes(row: Row, state: State) -> None:
    pot, to_call, count = winnable(state) + state.to_call, state.to_call, 0
    for move in range(RAISE, MOVES):
        if is_sensible(state, move):
            row.offered[move - RAISE], row.most = 1, _log_share(added_by(state, move), pot)
            row.least = row.least if count else row.most
            count += 1
    if to_call:
        row.faced = _log_share(to_call, max(pot - 2 * to_call, state.setup.bring_in))
        row.overbet[0] = max(row.faced, 0)
    pot_before = state.pot + state.setup.bring_in
    for seat in range(state.setup.players):
        pot_before -= state.bets[state.street - 3, seat]
    row.overbet[1] = max(_log_share(state.totals[STAY], pot_before), 0)


@part
def _log_share(chips: int, pot: int) -> float:
    return log(min(max(chips / pot, 0.01), 10_000))


@part
def describe_seats(row: Row, state: State, rival: int, second: int) -> None:
    seat, players, now = state.to_act, state.setup.players, state.street - 3
    waiting, first = yet_to_act(state), state.first[now]
    row.dealt_in = log(players - 1)
    row.opponents[0], row.opponents[1] = SEAT_COUNT[state.live] - 2, second >= 0
    row.yet_to_act[0], row.yet_to_act[1] = SEAT_COUNT[waiting], waiting != 0
    for other in range(players):
        if other != seat and has(state.live, other):
            row.all_in += not state.stacks[other]
            row.callers += state.counts[now, other, CALLS] > 0 and not has(waiting, other)
    row.rival_is_behind = (rival - first) % players > (seat - first) % players
    row.rival_has_acted = has_acted(state, rival)
    row.rival_all_in = not state.stacks[rival]
    row.rival_is_aggressor, row.is_aggressor = state.aggressor == rival, state.aggressor == seat
    if second >= 0:
        row.second_raises[0] = min(raises_by(state, second, state.street), _MOST_MOVES)
        row.second_raises[1] = min(raises_by(state, second, 3), _MOST_MOVES)
        for street in range(now + 1):
            row.second_calls += state.counts[street, second, CALLS] > 0
        row.second_has_acted = has_acted(state, second)


@part
def describe_street(row: Row, state: State, street: int, rival: int) -> None:
    if street < 3:
        return
    seat, then = state.to_act, street - 3
    for kind in range(3):
        row.own[kind] = min(state.counts[then, seat, kind], _MOST_MOVES)
        row.rivals[kind] = min(state.counts[then, rival, kind], _MOST_MOVES)
    raises = most = 0
    pot_before = state.pot + state.setup.bring_in * (street == 3)
    for other in range(state.setup.players):
        raises += state.counts[then, other, RAISES] * (other not in (seat, rival))
        most = max(most, min(state.bets[then, other], state.setup.starting[seat]))
        for later in range(then, state.street - 2):
            pot_before -= state.bets[later, other]
    row.others_raises = min(raises, _MOST_MOVES)
    row.was_first = (state.first[then] == seat) - (state.first[then] == rival)
    row.size = log1p(min(most / max(pot_before, 1), 60))
