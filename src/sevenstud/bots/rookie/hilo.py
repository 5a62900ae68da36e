"""Hi-lo: start with hands that can scoop, and pay for half a pot only what half is worth."""

from sevenstud.bots.rookie import high
from sevenstud.bots.rookie.betting import BET_FROM, bet, is_worth_a_bet, play_for, with_respect
from sevenstud.bots.rookie.low_draws import (
    chance_of_best_low,
    chance_of_no_low,
    dead_outs,
    has_lock,
    low_ranks,
)
from sevenstud.bots.rookie.situation import Situation
from sevenstud.cards import Card
from sevenstud.engine.actions import Action
from sevenstud.lows import EIGHT, FIVE, KING, LOW_ACE, SIX, low_rank
from sevenstud.ranking import Category, strength

# Starting hands, on the scale of `BET_FROM` and `RAISE_FROM`.
ROLLED_UP = 0.95
ACES = 0.78
TOP_PAIR = 0.58  # nines to kings, with no higher card and no ace showing
SMALL_PAIR_WITH_LOW = 0.4
THREE_FLUSH_WITH_TWO_LOW = 0.42
ACE_WITH_LOW = 0.24
SECOND_BEST_PAIR = 0.22  # it plays for half, and is behind for that
TRASH = 0.12
# Three low cards, and what each way of also winning high adds to them.
THREE_LOW, THREE_TO_AN_EIGHT, SMOOTH = 0.48, 0.38, 0.06
WITH_ACE, WITH_STRAIGHT_DRAW, WITH_FLUSH_DRAW = 0.14, 0.12, 0.24
DEAD_OUT = 0.04  # off for each of `dead_outs`
LIVE_SUIT = 8  # of the ten other cards

# Low hands meet in hi-lo, so one often backs into the high. This is its chance against one
# opponent, by the cards to come, and what an ace or a pair adds and a pair showing leaves of it.
BACKS_INTO_HIGH = (0.0, 0.2, 0.3, 0.37, 0.42)
ACE_OR_PAIR, AGAINST_OPEN_PAIR = 0.08, 0.5
# The chance of winning a half at which it bets for that half alone.
LOW_LEADS_FROM, HIGH_LEADS_FROM = 0.45, 0.65
# What is left of a high hand below a straight, against a board of small cards close together.
STRAIGHT_THREAT = {3: 0.9, 4: 0.7}
# With the low locked it cannot lose, so this chance of the high is enough to raise on.
FREEROLL_FROM = 0.15


def choose(now: Situation) -> Action:
    if now.view.street == 3:
        return play_for(with_respect(_starting_hand(now), now), now)
    share = _share(now)
    if has_lock(now):
        return _with_the_low_locked(now, share)
    if _leads_for_a_half(now):
        return bet(now)
    return play_for(share, now, len(now.opponents))


def _leads_for_a_half(now: Situation) -> bool:
    """The best hand either way opens the betting, to charge those who are still drawing."""
    if now.raises or not now.to_come:
        return False
    is_early = now.to_come > 1
    low_cards = sum(rank <= EIGHT for rank in low_ranks(now.mine))
    if low_cards >= (4 if is_early else 5) and chance_of_best_low(now, EIGHT) >= LOW_LEADS_FROM:
        return True
    return is_early and _chance_of_high(now) >= HIGH_LEADS_FROM


def _with_the_low_locked(now: Situation, share: float) -> Action:
    """Never fold. Raise if a third player pays for it, or if it may yet win the high too."""
    callers = len(now.opponents)
    if now.raises > 1 and chance_of_best_low(now, EIGHT) < 1:
        # The raiser may have the same low, and a quarter of the pot loses on every bet.
        return bet(now) if is_worth_a_bet(share, now, callers) else now.options.stay
    is_freeroll = now.to_come > 0 or with_respect(_chance_of_high(now), now) >= FREEROLL_FROM
    return bet(now) if callers > 1 or is_freeroll or not now.raises else now.options.stay


def _share(now: Situation) -> float:
    """Half for the low, half for the high, and the low's half too for the high if there is none."""
    for_high = with_respect(_chance_of_high(now), now)
    for_low = with_respect(chance_of_best_low(now, EIGHT), now)
    return (for_high * (1 + chance_of_no_low(now, EIGHT)) + for_low) / 2


def _chance_of_high(now: Situation) -> float:
    chance = high.later_hand(now)
    if strength(now.mine)[0] < Category.STRAIGHT:
        chance *= STRAIGHT_THREAT.get(max(map(_to_a_small_straight, now.boards)), 1)
    return max(chance, _backing_into_high(now))


def _backing_into_high(now: Situation) -> float:
    if not now.to_come:
        return 0.0
    ranks = low_ranks(now.mine)
    chance = BACKS_INTO_HIGH[now.to_come]
    chance += ACE_OR_PAIR * (LOW_ACE in ranks or len(ranks) < len(now.mine))
    chance *= AGAINST_OPEN_PAIR ** max(strength(board)[0] for board in now.boards)
    return chance / (chance + len(now.opponents) * (1 - chance))


def _to_a_small_straight(cards: tuple[Card, ...]) -> int:
    """The most of these cards that fit one straight, from the wheel up to eight high."""
    ranks = low_ranks(cards)
    return max(sum(top - 5 < rank <= top for rank in ranks) for top in range(FIVE, EIGHT + 1))


def _starting_hand(now: Situation) -> float:
    worth = _by_the_book(now)
    # Heads-up most hands are close and the antes are worth a fight, but not with someone who
    # was good enough to raise into a table.
    if len(now.opponents) == 1 and (not now.raises or len(now.view.seats) == 2):
        worth = max(worth, _share(now))
    doors = [low_rank(board[0]) for board in now.boards]
    # An ace threatens both halves, so it steals from a few players who show none.
    if (
        low_rank(now.door) == LOW_ACE
        and not now.raises
        and len(doors) <= 2
        and LOW_ACE not in doors
    ):
        return max(worth, BET_FROM)
    return worth


def _by_the_book(now: Situation) -> float:
    ranks = low_ranks(now.mine)
    lows = [rank for rank in ranks if rank <= EIGHT]
    if len(ranks) == 1:
        return ROLLED_UP
    if len(ranks) == 2:
        return _pair(now, lows)
    if len(lows) == 3:
        return _three_low(now, lows)
    if len(lows) == 2 and _is_live_three_flush(now):
        return THREE_FLUSH_WITH_TWO_LOW
    return ACE_WITH_LOW if len(lows) == 2 and LOW_ACE in lows else TRASH


def _pair(now: Situation, lows: list[int]) -> float:
    pair = sorted(map(low_rank, now.mine))[1]
    if pair == LOW_ACE:
        return ACES
    if pair <= EIGHT:
        if len(lows) < 2:
            return TRASH
        is_live = sum(low_rank(card) == pair for card in now.unseen) == 2
        return SMALL_PAIR_WITH_LOW if is_live or LOW_ACE in lows else SECOND_BEST_PAIR
    overcards = {LOW_ACE, *range(pair + 1, KING + 1)}
    is_top = overcards.isdisjoint(low_rank(board[0]) for board in now.boards)
    return TOP_PAIR if is_top else SECOND_BEST_PAIR


def _three_low(now: Situation, lows: list[int]) -> float:
    worth = THREE_TO_AN_EIGHT if lows[-1] == EIGHT else THREE_LOW
    worth += SMOOTH * (lows[-1] <= SIX)
    worth += WITH_ACE * (LOW_ACE in lows)
    worth += WITH_STRAIGHT_DRAW * (_to_a_small_straight(now.mine) == 3)
    worth += WITH_FLUSH_DRAW * _is_live_three_flush(now)
    return min(worth, ROLLED_UP) - DEAD_OUT * dead_outs(now)


def _is_live_three_flush(now: Situation) -> bool:
    suits = {card.suit for card in now.mine}
    return len(suits) == 1 and sum(card.suit in suits for card in now.unseen) >= LIVE_SUIT
