"""Razz: start with three low cards, and go on while the draw beats the boards."""

from sevenstud.bots.rookie.betting import (
    BET_FROM,
    bet,
    call_or_fold,
    play_for,
    price_of_a_call,
    with_respect,
)
from sevenstud.bots.rookie.low_draws import (
    chance_of_best_low,
    chance_of_no_low,
    dead_outs,
    has_lock,
    low_ranks,
)
from sevenstud.bots.rookie.situation import Situation
from sevenstud.engine.actions import Action
from sevenstud.lows import EIGHT, FIVE, KING, NINE, SEVEN, SIX, low_rank

# What three different cards are worth, by the highest of them.
THREE_TO = {FIVE: 0.84, SIX: 0.78, SEVEN: 0.7, EIGHT: 0.62, NINE: 0.46}
DEAD_OUT = 0.06  # off for each of `dead_outs`
BETTER_DOOR = 0.03  # off an eight or a nine for each door card that may be drawing lower
SURELY_BEST = 0.78  # three cards under every door card
TRASH = 0.12
# A bet on the end is seldom a draw that missed, so the chance is raised to this power.
LAST_BET_RESPECT = 1.5


def choose(now: Situation) -> Action:
    if now.view.street == 3:
        return play_for(with_respect(_starting_hand(now), now), now)
    if has_lock(now):
        return bet(now)
    chance = with_respect(_chance(now), now)
    if now.raises and not now.to_come:
        chance **= LAST_BET_RESPECT
        if now.raises > 1:
            # He has seen its raise and is not afraid, and it can be beaten.
            return call_or_fold(chance, price_of_a_call(now), now)
    return play_for(chance, now, len(now.opponents))


def _starting_hand(now: Situation) -> float:
    ranks, doors = low_ranks(now.mine), [low_rank(board[0]) for board in now.boards]
    top, unpaired = ranks[-1], len(ranks) == 3
    if unpaired and top < min(doors):
        return SURELY_BEST
    if unpaired and top <= NINE:
        worth = THREE_TO[max(top, FIVE)] - DEAD_OUT * dead_outs(now)
        if top >= EIGHT:
            worth -= BETTER_DOOR * sum(door < top for door in doors)
    elif len(doors) == 1 and (not now.raises or doors[0] > EIGHT or _good_cards(now, SEVEN) > 1):
        # A pair or a big card plays only heads-up, and against a low card's raise only if the
        # other two cards are good.
        worth = _chance(now)
    else:
        worth = TRASH
    return max(worth, BET_FROM) if _can_steal(now, doors) else worth


def _can_steal(now: Situation, doors: list[int]) -> bool:
    """The only low card showing takes the antes. With two good cards, it risks one low behind."""
    door = low_rank(now.door)
    limped = any(move.kind == "call" for each in now.opponents for move in each.moves)
    if now.raises or limped or door > EIGHT or door >= min(doors):
        return False
    return sum(other <= EIGHT for other in doors) <= (1 if _good_cards(now, EIGHT) > 1 else 0)


def _good_cards(now: Situation, worst: int) -> int:
    return sum(rank <= worst for rank in low_ranks(now.mine))


def _chance(now: Situation) -> float:
    # If everyone pairs up, someone still wins.
    all_paired = chance_of_no_low(now, KING) / (len(now.opponents) + 1)
    return chance_of_best_low(now, KING) + all_paired
