"""Counting outs to a low, for the rookie and for each board that it faces.

A low is known here by its top card, as in "he has a seven". Ranks are those of `low_rank`.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate
from math import comb, prod

from sevenstud.bots.rookie.situation import Opponent, Situation
from sevenstud.cards import Card, known
from sevenstud.engine.variants import variant_of
from sevenstud.lows import EIGHT, FIVE, KING, LOW_ACE, Low, low_rank

# How likely a bad card is to be in a low door card's hole, beside a good one, for each time that
# he has called and each time that he has bet. Anyone may be bluffing, so there is a floor.
BAD_AFTER_CALL, BAD_AFTER_BET, BAD_AT_LEAST = 0.6, 0.35, 0.1

Pool = Sequence[float]  # how many cards of each rank a card may be drawn from


def low_ranks(cards: Iterable[Card]) -> list[int]:
    """The different ranks, lowest first."""
    return sorted(set(map(low_rank, cards)))


def dead_outs(now: Situation) -> float:
    """How many more of the cards that would help its low are gone than is usual, if any."""
    wanted = set(range(EIGHT + 1)) - set(low_ranks(now.mine))
    others = [low_rank(card) for card in now.view.seen if card not in now.mine]
    usual = len(others) * len(wanted) / (KING + 1)
    return max(0, sum(rank in wanted for rank in others) - usual)


def chance_of_best_low(now: Situation, worst: int) -> float:
    """The chance of ending with the best low, topped by `worst` or better. A tie counts half."""
    mine, low = _my_draw(now), _my_low(now)
    rivals = [_his_draw(now, each) for each in now.opponents if not _is_locked_out(now, each)]
    chance = 0.0
    for top in range(FIVE, worst + 1):
        ahead = _smoothness(low, top)
        beats = [1 - his[top] + ahead * (his[top] - his[top - 1]) for his in rivals]
        chance += (mine[top] - mine[top - 1]) * prod(beats)
    return chance


def chance_of_no_low(now: Situation, worst: int) -> float:
    """The chance that nobody ends with five different ranks of `worst` or lower."""
    draws = [_my_draw(now), *[_his_draw(now, each) for each in now.opponents]]
    return prod(1 - draw[worst] for draw in draws)


def has_lock(now: Situation) -> bool:
    """Whether no hidden card and no card to come can beat its low. A wheel may still be tied."""
    low = _my_low(now)
    return low.is_made and all(low >= _best_possible(now, each) for each in now.opponents)


def _is_locked_out(now: Situation, opponent: Opponent) -> bool:
    low = _my_low(now)
    return low.is_made and low > _best_possible(now, opponent)


def _my_low(now: Situation) -> Low:
    return _read(now, now.mine)


def _read(now: Situation, cards: tuple[Card, ...]) -> Low:
    read = variant_of(now.view.rules).low
    assert read
    return read(cards)


def _showing(now: Situation, opponent: Opponent) -> tuple[Card, ...]:
    return known((*opponent.board, now.view.common))


def _best_possible(now: Situation, opponent: Opponent) -> Low:
    """His low if every card that he hides or has yet to get is perfect."""
    showing = _showing(now, opponent)
    held = low_ranks(showing)
    one_of_each = {low_rank(card): card for card in now.unseen}
    perfect = sorted(one_of_each, key=lambda rank: (rank in held, rank))[: 7 - len(showing)]
    return _read(now, (*showing, *[one_of_each[rank] for rank in perfect]))


def _smoothness(low: Low, top: int) -> float:
    """The share of the lows with this top card that its own beats: most for 8-4, few for 8-7."""
    *under, highest = low_ranks(low.best_five) or [LOW_ACE]
    if len(under) < 4 or highest != top:
        return 0.5
    better = sum(comb(rank, place) for place, rank in enumerate(under, 1))
    return 1 - (better + 0.5) / comb(top, 4)


def _live(now: Situation) -> Pool:
    counts = Counter(map(low_rank, now.unseen))
    return [counts[rank] for rank in range(KING + 1)]


def _my_draw(now: Situation) -> list[float]:
    return draw_to(low_ranks(now.mine), [_live(now)] * now.to_come)


def _his_draw(now: Situation, opponent: Opponent) -> list[float]:
    live, showing, door = _live(now), _showing(now, opponent), low_rank(opponent.board[0])
    bad = _bad_hole_cards(now, opponent)
    hole = [n * (bad if rank > EIGHT or rank == door else 1) for rank, n in enumerate(live)]
    return draw_to(low_ranks(showing), [hole, hole, *[live] * (5 - len(showing))])


def _bad_hole_cards(now: Situation, opponent: Opponent) -> float:
    """Whoever puts chips in by choice is given credit for low cards, unless he may be high."""
    if variant_of(now.view.rules).counts_high and low_rank(opponent.board[0]) > EIGHT:
        return 1.0
    calls = sum(move.kind == "call" for move in opponent.moves)
    bets = sum(move.is_raise for move in opponent.moves)
    return max(BAD_AT_LEAST, BAD_AFTER_CALL**calls * BAD_AFTER_BET**bets)


def draw_to(held: Sequence[int], pools: Sequence[Pool]) -> list[float]:
    """For each top card, the chance of that low or better after one card from each pool."""
    return list(accumulate([_fills(held, pools, top) for top in range(KING + 1)], max))


def _fills(held: Sequence[int], pools: Sequence[Pool], top: int) -> float:
    needed = 5 - sum(rank <= top for rank in held)
    if needed <= 0:
        return 1.0
    if needed > len(pools):
        return 0.0
    wanted = [rank for rank in range(top + 1) if rank not in held and pools[0][rank]]
    if needed > len(wanted):
        return 0.0
    caught = [1.0] + [0.0] * needed  # the chance of having caught so many
    for drawn, pool in enumerate(pools):
        # Each catch uses up a rank, and with it an average rank's outs.
        outs_a_rank = sum(pool[rank] for rank in wanted) / len(wanted)
        left = max(1, sum(pool) - drawn)
        for count in reversed(range(needed)):
            hit = caught[count] * min(1, outs_a_rank * (len(wanted) - count) / left)
            caught[count] -= hit
            caught[count + 1] += hit
    return caught[needed]
